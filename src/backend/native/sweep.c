/* Greedy: always finish the open equation that opens the fewest others. The front then grows like
 * a crystal, along its shortest faces. Several starts are tried, for as long as that costs little
 * beside the best trellis so far. */
#include "backend/native/sweep.h"

#include "backend/native/spans.h"
#include "base/random.h"
#include "base/sort.h"

#include <math.h>

enum { FEWEST_TRIES = 3, MOST_TRIES = 64, LARGEST_SHORTENED = 4096 };
#define STATES_WORTH_AN_ENTRY 500.0

struct sweeper {
    const struct component *component;
    struct sweep sweep;
    uint32_t placed_count;
    word *placed;
    uint32_t *left;  /* by equation: its terms that are not yet placed */
    uint32_t *slot;  /* by open equation */
    uint32_t *stamp; /* by equation: the last count that included it */
    uint32_t counts;
    uint32_t open[MOST_SLOTS], open_count; /* oldest first */
    uint32_t live;
};

static bool is_unopened(const struct sweeper *sweeper, uint32_t equation)
{
    return sweeper->left[equation] == sparse_length(&sweeper->component->rows, equation);
}

/* The equations that the term would open, and that this count has not met yet. */
static uint32_t count_fresh(struct sweeper *sweeper, uint32_t term)
{
    uint32_t fresh = 0;
    FOR_ENTRIES (equation, &sweeper->component->columns, term) {
        fresh += is_unopened(sweeper, equation) && sweeper->stamp[equation] != sweeper->counts;
        sweeper->stamp[equation] = sweeper->counts;
    }
    return fresh;
}

static uint32_t cheapest_equation(struct sweeper *sweeper)
{
    uint32_t best = NONE, fewest = NONE;
    for (uint32_t i = 0; i < sweeper->open_count && fewest; i++) {
        uint32_t fresh = 0;
        sweeper->counts++;
        FOR_ENTRIES (term, &sweeper->component->rows, sweeper->open[i])
            fresh += bits_get(sweeper->placed, term) ? 0 : count_fresh(sweeper, term);
        if (fresh < fewest) {
            fewest = fresh;
            best = sweeper->open[i];
        }
    }
    return best;
}

static uint32_t cheapest_term(struct sweeper *sweeper, uint32_t equation)
{
    uint32_t best = NONE, fewest = NONE;
    FOR_ENTRIES (term, &sweeper->component->rows, equation) {
        sweeper->counts++;
        uint32_t fresh = bits_get(sweeper->placed, term) ? NONE : count_fresh(sweeper, term);
        if (fresh < fewest) {
            fewest = fresh;
            best = term;
        }
    }
    return best;
}

/* False if the slots run out. */
static bool place(struct sweeper *sweeper, uint32_t term)
{
    struct sweep *sweep = &sweeper->sweep;
    struct sweep_step step = {.term = term};
    FOR_ENTRIES (equation, &sweeper->component->columns, term) {
        if (is_unopened(sweeper, equation)) {
            if (sweeper->open_count == MOST_SLOTS)
                return false;
            sweeper->open[sweeper->open_count++] = equation;
            sweeper->slot[equation] = lowest_one(~(word)(sweeper->live | step.opens));
            step.opens |= 1U << sweeper->slot[equation];
        }
        step.toggles |= 1U << sweeper->slot[equation];
        if (--sweeper->left[equation] == 0)
            step.closes |= 1U << sweeper->slot[equation];
    }
    step.live = sweeper->live | step.opens;
    sweeper->live = step.live & ~step.closes;
    sweep->width = MAX(sweep->width, sweeper->open_count);
    sweep->states += (double)bit(sweeper->open_count);
    sweep->steps[sweeper->placed_count++] = step;
    bits_flip(sweeper->placed, term);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < sweeper->open_count; i++)
        if (sweeper->left[sweeper->open[i]])
            sweeper->open[kept++] = sweeper->open[i];
    sweeper->open_count = kept;
    return true;
}

static void restart(struct sweeper *sweeper)
{
    const struct component *component = sweeper->component;
    sweeper->sweep.states = 0;
    sweeper->sweep.width = sweeper->placed_count = sweeper->open_count = sweeper->live = 0;
    bits_clear(sweeper->placed, component->terms);
    for (uint32_t equation = 0; equation < component->rows.lines; equation++)
        sweeper->left[equation] = sparse_length(&component->rows, equation);
}

/* False if the sweep grows too wide, or reaches `most_states`. */
static bool sweep_from(struct sweeper *sweeper, uint32_t first_term, double most_states)
{
    const struct component *component = sweeper->component;
    restart(sweeper);
    for (uint32_t i = 0; i < component->terms; i++) {
        uint32_t term = (first_term + i) % component->terms;
        if (!bits_get(sweeper->placed, term) && !place(sweeper, term))
            return false;
        while (sweeper->open_count && sweeper->sweep.states < most_states)
            for (uint32_t equation = cheapest_equation(sweeper); sweeper->left[equation];)
                if (!place(sweeper, cheapest_term(sweeper, equation)))
                    return false;
        if (sweeper->sweep.states >= most_states)
            return false;
    }
    return true;
}

/* Terms in few equations lie at the corners and edges, where a sweep should start. */
static void order_starts(struct keyed *starts, const struct component *component)
{
    struct random random = {0};
    for (uint32_t term = 0; term < component->terms; term++)
        starts[term] = (struct keyed){(int64_t)sparse_length(&component->columns, term) << 16 |
                                          random_below(&random, 1 << 16),
                                      term};
    sort_keyed(starts, component->terms);
}

static bool sweeper_init(struct sweeper *sweeper, struct arena *scratch,
                         const struct component *component)
{
    uint32_t equations = component->rows.lines;
    *sweeper =
        (struct sweeper){.component = component,
                         .sweep = {.steps = NEW(scratch, struct sweep_step, component->terms)},
                         .placed = bits_new(scratch, component->terms),
                         .left = NEW(scratch, uint32_t, equations),
                         .slot = NEW(scratch, uint32_t, equations),
                         .stamp = NEW(scratch, uint32_t, equations)};
    return !scratch->failed;
}

static void keep(struct sweep *best, const struct sweeper *sweeper)
{
    memcpy(best->steps, sweeper->sweep.steps, sweeper->component->terms * sizeof *best->steps);
    best->width = sweeper->sweep.width;
    best->states = sweeper->sweep.states;
}

/* `best` starts with the most states that are worth having. */
static bool try_greedy_orders(struct sweep *best, struct arena *scratch,
                              const struct component *component)
{
    struct sweeper sweeper;
    struct keyed *starts = NEW(scratch, struct keyed, component->terms + 1);
    if (!sweeper_init(&sweeper, scratch, component))
        return false;
    order_starts(starts, component);
    double worth_a_try = STATES_WORTH_AN_ENTRY * sparse_ones(&component->rows);
    for (uint32_t tries = 0; tries < MIN(component->terms + 1, MOST_TRIES); tries++) {
        if (best->width != NONE ? tries * worth_a_try >= best->states : tries >= FEWEST_TRIES)
            break;
        if (sweep_from(&sweeper, (uint32_t)starts[tries].index, best->states))
            keep(best, &sweeper);
    }
    return true;
}

static bool try_own_order(struct sweep *best, struct arena *scratch,
                          const struct component *component)
{
    struct component shortened = {.terms = component->terms};
    struct sweeper sweeper;
    if (!shorten_spans(&shortened.rows, scratch, &component->rows) ||
        !sparse_transpose(&shortened.columns, scratch, &shortened.rows) ||
        !sweeper_init(&sweeper, scratch, &shortened))
        return false;
    restart(&sweeper);
    for (uint32_t term = 0; term < component->terms; term++)
        if (!place(&sweeper, term))
            return true;
    if (sweeper.sweep.states < best->states)
        keep(best, &sweeper);
    return true;
}

bool find_sweep(const struct sweep **sweep, struct arena *arena, const struct component *component,
                double most_states)
{
    struct arena scratch = {0};
    struct sweep best = {NEW(arena, struct sweep_step, component->terms), NONE, most_states};
    bool ok = best.steps && try_greedy_orders(&best, &scratch, component);
    if (ok && isinf(most_states) &&
        MAX(component->terms, component->rows.lines) <= LARGEST_SHORTENED)
        ok = try_own_order(&best, &scratch, component);
    arena_free(&scratch);
    *sweep = best.width != NONE ? arena_copy(arena, &best, 1, sizeof best) : NULL;
    if (!*sweep)
        arena_release(arena, best.steps);
    return ok && !arena->failed;
}
