/* As many picks are basic as moats are tight, and only that square is written out:
 *
 *                  | 1       surplus of each tight moat    | a pick on its way in
 *     objective    | cost    duals                         | reduced cost
 *     basic picks  | values  the inverse of their crossings |
 *     a moat on    | its surplus, in the same variables    |
 *     its way in   |
 *
 * So seats count from 1. A pivot borders the square with the row and the column that it needs,
 * exchanges two variables, and drops what is then outside. */
#include "backend/native/local/simplex.h"

#include <math.h>

#define ZERO 1e-11
#define LEAST_PIVOT 1e-7
#define FUZZ_OF_COST 1e-12

bool simplex_init(struct simplex *simplex, struct arena *arena, uint32_t terms)
{
    size_t side = MIN(terms, MOST_SEATS) + 2, picks = MIN(terms, MOST_PICKS);
    size_t stride = side | 8; /* rows a power of two apart would share their cache lines */
    *simplex = (struct simplex){.stride = stride,
                                .dictionary = NEW(arena, double, side *stride),
                                .pick_at = NEW(arena, uint32_t, side),
                                .moat_at = NEW(arena, uint32_t, side),
                                .reduced = NEW(arena, double, picks),
                                .slopes = NEW(arena, double, picks),
                                .support = bits_new(arena, picks)};
    return !arena->failed;
}

static double *row_of(const struct simplex *simplex, uint32_t seat)
{
    return simplex->dictionary + seat * simplex->stride;
}

static const word *crossings_of(const struct simplex *simplex, uint32_t moat)
{
    return matrix_row(&simplex->lp->crossings, moat);
}

static void add_multiple(double *restrict to, const double *restrict from, double factor,
                         size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] += factor * from[i];
}

static void add_across(const struct simplex *simplex, uint32_t moat, double amount, double *by_pick)
{
    const word *crossings = crossings_of(simplex, moat);
    size_t words = words_for(simplex->lp->picks.count);
    for (size_t w = 0; w < words; w++, by_pick += WORD_BITS)
        for (word ones = crossings[w]; ones; ones &= ones - 1)
            by_pick[lowest_one(ones)] += amount;
}

/* Takes a row's multiples of the tight moats off each pick that crosses them. */
static void subtract_tight_moats(struct simplex *simplex, const double *row, double *by_pick)
{
    for (uint32_t seat = 1; seat <= simplex->seats; seat++)
        if (fabs(row[seat]) > ZERO)
            add_across(simplex, simplex->moat_at[seat], -row[seat], by_pick);
}

/* How a row's variable follows each pick. `moat` is NONE unless the row is that moat's surplus. */
static void find_slopes(struct simplex *simplex, uint32_t row, uint32_t moat)
{
    memset(simplex->slopes, 0, simplex->lp->picks.count * sizeof *simplex->slopes);
    if (moat != NONE)
        add_across(simplex, moat, 1, simplex->slopes);
    subtract_tight_moats(simplex, row_of(simplex, row), simplex->slopes);
}

static void write_column(struct simplex *simplex, uint32_t pick)
{
    uint32_t crossed[MOST_SEATS + 1], count = 0, border = simplex->seats + 1;
    for (uint32_t seat = 1; seat < border; seat++) {
        crossed[count] = seat;
        count += bits_get(crossings_of(simplex, simplex->moat_at[seat]), pick);
    }
    for (uint32_t seat = 1; seat < border; seat++) {
        double *row = row_of(simplex, seat), sum = 0;
        for (uint32_t i = 0; i < count; i++)
            sum -= row[crossed[i]];
        row[border] = sum;
    }
    row_of(simplex, 0)[border] = simplex->reduced[pick];
}

/* Adds the rest of the surplus's row to `row`, unless that is NULL. */
static double surplus_of(const struct simplex *simplex, uint32_t moat, double *row)
{
    const word *crossings = crossings_of(simplex, moat);
    double surplus = -1;
    for (size_t w = 0; w < words_for(simplex->lp->picks.count); w++) {
        for (word ones = crossings[w] & simplex->support[w]; ones; ones &= ones - 1) {
            const double *basic =
                row_of(simplex, simplex->lp->picks.items[w * WORD_BITS + lowest_one(ones)].seat);
            surplus += basic[0];
            if (row)
                add_multiple(row + 1, basic + 1, 1, simplex->seats);
        }
    }
    return surplus;
}

static void exchange(struct simplex *simplex, uint32_t row, uint32_t column, uint32_t rows,
                     uint32_t columns)
{
    double *pivot = row_of(simplex, row), inverse = 1 / pivot[column];
    for (uint32_t i = 0; i < columns; i++)
        pivot[i] *= -inverse;
    pivot[column] = inverse;
    for (uint32_t i = 0; i < rows; i++) {
        double *other = row_of(simplex, i), factor = other[column];
        if (i == row)
            continue;
        other[column] = 0;
        if (fabs(factor) > ZERO)
            add_multiple(other, pivot, factor, columns);
    }
}

static void seat_pick(struct simplex *simplex, uint32_t pick, uint32_t seat)
{
    simplex->lp->picks.items[pick].seat = seat;
    bits_set(simplex->support, pick, seat != NONE);
    if (seat != NONE)
        simplex->pick_at[seat] = pick;
}

static void seat_moat(struct simplex *simplex, uint32_t moat, uint32_t seat)
{
    simplex->lp->moats.items[moat].seat = seat;
    if (seat != NONE)
        simplex->moat_at[seat] = moat;
}

/* A pick, or a moat's surplus. */
struct variable {
    bool is_pick;
    uint32_t index;
};

/* The slopes are those of the variable that leaves. A moat's row and a pick's column are written.
 */
static void pivot(struct simplex *simplex, struct variable leaving, struct variable entering)
{
    struct covering *lp = simplex->lp;
    uint32_t border = simplex->seats + 1, rows = border + !leaving.is_pick;
    uint32_t columns = border + entering.is_pick;
    uint32_t row = leaving.is_pick ? lp->picks.items[leaving.index].seat : border;
    uint32_t column = entering.is_pick ? border : lp->moats.items[entering.index].seat;
    double step = row_of(simplex, 0)[column] / row_of(simplex, row)[column];
    add_multiple(simplex->reduced, simplex->slopes, -step, lp->picks.count);
    exchange(simplex, row, column, rows, columns);

    if (leaving.is_pick)
        seat_pick(simplex, leaving.index, NONE);
    if (entering.is_pick)
        seat_pick(simplex, entering.index, row);
    else
        seat_moat(simplex, entering.index, NONE);
    if (!leaving.is_pick)
        seat_moat(simplex, leaving.index, column);
    if (leaving.is_pick && column < --columns) {
        for (uint32_t i = 0; i < rows; i++)
            row_of(simplex, i)[column] = row_of(simplex, i)[columns];
        seat_moat(simplex, simplex->moat_at[columns], column);
    }
    if (!entering.is_pick && row < --rows) {
        memcpy(row_of(simplex, row), row_of(simplex, rows), columns * sizeof(double));
        seat_pick(simplex, simplex->pick_at[rows], row);
    }
    ASSERT(rows == columns);
    simplex->seats = rows - 1;
    lp->pivots++;
    lp->work += 50 + (double)lp->picks.count * (2 + 0.1 * rows) + 0.2 * rows * rows;
}

/* The least ratio, and of ratios that are nearly equal the largest pivot. */
struct ratio_test {
    double least, pivot;
    struct variable winner;
};

static void enter_ratio(struct ratio_test *test, double room, double slope,
                        struct variable variable)
{
    if (!(room < (test->least + FUZZ_OF_COST) * slope) || slope < LEAST_PIVOT)
        return;
    double ratio = MAX(room, 0) / slope;
    if (ratio < test->least - FUZZ_OF_COST || slope > test->pivot)
        *test = (struct ratio_test){ratio, slope, variable};
}

/* Lifts a variable that is below 0. */
static bool dual_step(struct simplex *simplex, struct variable leaving)
{
    struct covering *lp = simplex->lp;
    uint32_t border = simplex->seats + 1;
    uint32_t seat = leaving.is_pick ? lp->picks.items[leaving.index].seat : border;
    double *row = row_of(simplex, seat);
    const double *duals = row_of(simplex, 0), *slopes = simplex->slopes;
    if (!leaving.is_pick) {
        memset(row, 0, border * sizeof *row);
        row[0] = surplus_of(simplex, leaving.index, row);
    }
    find_slopes(simplex, seat, leaving.is_pick ? NONE : leaving.index);
    struct ratio_test test = {.least = 1e30};
    for (uint32_t i = 1; i < border; i++)
        enter_ratio(&test, duals[i], row[i], (struct variable){false, simplex->moat_at[i]});
    for (uint32_t i = 0, count = (uint32_t)lp->picks.count; i < count; i++)
        if (MAX(simplex->reduced[i], 0) < (test.least + FUZZ_OF_COST) * slopes[i] &&
            !bits_get(simplex->support, i))
            enter_ratio(&test, simplex->reduced[i], slopes[i], (struct variable){true, i});
    lp->is_outgrown = border > MOST_SEATS;
    if (test.pivot == 0 || lp->is_outgrown)
        return false;
    if (test.winner.is_pick) {
        write_column(simplex, test.winner.index);
        row[border] = test.pivot;
    }
    pivot(simplex, leaving, test.winner);
    return true;
}

/* Brings in a variable of negative reduced cost. */
static bool primal_step(struct simplex *simplex, struct variable entering)
{
    uint32_t column =
        entering.is_pick ? simplex->seats + 1 : simplex->lp->moats.items[entering.index].seat;
    struct ratio_test test = {.least = 1e30};
    if (entering.is_pick)
        write_column(simplex, entering.index);
    for (uint32_t seat = 1; seat <= simplex->seats; seat++)
        enter_ratio(&test, row_of(simplex, seat)[0], -row_of(simplex, seat)[column],
                    (struct variable){true, simplex->pick_at[seat]});
    if (test.pivot == 0)
        return false;
    find_slopes(simplex, simplex->lp->picks.items[test.winner.index].seat, NONE);
    pivot(simplex, test.winner, entering);
    return true;
}

static bool find_cheapening(const struct simplex *simplex, struct variable *best)
{
    double least = -100 * FUZZ_OF_COST;
    const double *duals = row_of(simplex, 0);
    *best = (struct variable){.index = NONE};
    for (uint32_t i = 0; i < simplex->lp->picks.count; i++) {
        if (simplex->reduced[i] < least && !bits_get(simplex->support, i)) {
            least = simplex->reduced[i];
            *best = (struct variable){true, i};
        }
    }
    for (uint32_t seat = 1; seat <= simplex->seats; seat++) {
        if (duals[seat] < least) {
            least = duals[seat];
            *best = (struct variable){false, simplex->moat_at[seat]};
        }
    }
    return best->index != NONE;
}

/* The negative value that is largest for the length of its row: the steepest edge. */
static bool find_negative(const struct simplex *simplex, struct variable *best)
{
    double steepest = 0;
    for (uint32_t seat = 1; seat <= simplex->seats; seat++) {
        const double *row = row_of(simplex, seat);
        double length = 0;
        if (row[0] > -FUZZ_OF_X)
            continue;
        for (uint32_t i = 1; i <= simplex->seats; i++)
            length += row[i] * row[i];
        if (row[0] * row[0] > steepest * length) {
            steepest = row[0] * row[0] / length;
            *best = (struct variable){true, simplex->pick_at[seat]};
        }
    }
    return steepest > 0;
}

/* Goes round the moats from the last that was found. */
static bool find_uncrossed(const struct simplex *simplex, uint32_t *next, struct variable *found)
{
    uint32_t count = (uint32_t)simplex->lp->moats.count;
    for (uint32_t tried = 0; tried < count; tried++) {
        uint32_t moat = *next;
        *next = moat + 1 < count ? moat + 1 : 0;
        if (simplex->lp->moats.items[moat].seat == NONE &&
            surplus_of(simplex, moat, NULL) < -10 * FUZZ_OF_X) {
            *found = (struct variable){false, moat};
            return true;
        }
    }
    return false;
}

/* Picks and moats have moved since the last call, and costs may have changed. */
static void resume(struct simplex *simplex)
{
    struct covering *lp = simplex->lp;
    double *duals = row_of(simplex, 0);
    simplex->seats = 0;
    bits_clear(simplex->support, lp->picks.count);
    for (uint32_t i = 0; i < lp->moats.count; i++) {
        seat_moat(simplex, i, lp->moats.items[i].seat);
        simplex->seats += lp->moats.items[i].seat != NONE;
    }
    memset(duals, 0, (simplex->seats + 1) * sizeof *duals);
    for (uint32_t i = 0; i < lp->picks.count; i++) {
        struct pick pick = lp->picks.items[i];
        simplex->reduced[i] = pick.cost;
        if (pick.seat != NONE) {
            seat_pick(simplex, i, pick.seat);
            add_multiple(duals, row_of(simplex, pick.seat), pick.cost, simplex->seats + 1);
        }
    }
    subtract_tight_moats(simplex, duals, simplex->reduced);
    lp->work += (double)lp->picks.count * (5 + 0.2 * simplex->seats);
}

/* New picks and changed costs come first, since the values are still at least 0 then. */
static bool optimize_program(struct simplex *simplex)
{
    struct covering *lp = simplex->lp;
    uint64_t last_pivot = lp->pivots + 100 + 10 * lp->moats.count; /* or it may be cycling */
    struct variable variable;
    while (find_cheapening(simplex, &variable))
        if (lp->pivots > last_pivot || must_give_way(lp) || !primal_step(simplex, variable))
            return false;
    for (uint32_t next = 0;
         find_negative(simplex, &variable) || find_uncrossed(simplex, &next, &variable);)
        if (lp->pivots > last_pivot || must_give_way(lp) || !dual_step(simplex, variable))
            return false;
    return true;
}

bool simplex_solve(struct simplex *simplex, struct covering *lp)
{
    simplex->lp = lp;
    resume(simplex);
    bool is_optimal = optimize_program(simplex);
    for (size_t i = 0; i < lp->picks.count; i++) {
        struct pick *pick = &lp->picks.items[i];
        pick->value = pick->seat == NONE ? 0 : row_of(simplex, pick->seat)[0];
    }
    for (size_t i = 0; i < lp->moats.count; i++) {
        struct held_moat *held = &lp->moats.items[i];
        held->dual = held->seat == NONE ? 0 : row_of(simplex, 0)[held->seat];
    }
    return is_optimal;
}
