/* Greedy: always finish the open equation that opens the fewest others. The front then grows like
 * a crystal, along its shortest faces. Several starts are tried, for as long as that costs little
 * beside the best trellis so far. */
#include "backend/native/trellis/ordering.h"

#include "backend/native/trellis/shorten.h"
#include "base/random.h"
#include "base/sort.h"

#include <math.h>

enum { FEWEST_TRIES = 3, MOST_TRIES = 64, LARGEST_SHORTENED = 4096 };

/* A try may look at each entry so often. Only a long equation among many short ones needs more. */
enum { LOOKS_AN_ENTRY = 256, FREE_LOOKS = 1 << 24, LOOKS_BETWEEN_CHECKS = 1 << 20 };
#define STATES_WORTH_AN_ENTRY 500.0

struct orderer {
    const struct component *component;
    struct ordering ordering;
    uint32_t placed_count;
    word *placed;
    uint32_t *left;  /* by equation: its terms that are not yet placed */
    uint32_t *slot;  /* by open equation */
    uint32_t *stamp; /* by equation: the last count that included it */
    uint32_t counts;
    uint32_t open[MOST_SLOTS], open_count; /* oldest first */
    uint32_t live;
    struct watch *watch;
    uint64_t looks, next_check;
};

static bool is_unopened(const struct orderer *orderer, uint32_t equation)
{
    return orderer->left[equation] == sparse_length(&orderer->component->rows, equation);
}

/* The equations that the term would open, and that this count has not met yet. */
static uint32_t count_fresh(struct orderer *orderer, uint32_t term)
{
    uint32_t fresh = 0;
    orderer->looks++;
    if (bits_get(orderer->placed, term))
        return 0;
    FOR_ENTRIES (equation, &orderer->component->columns, term) {
        fresh += is_unopened(orderer, equation) && orderer->stamp[equation] != orderer->counts;
        orderer->stamp[equation] = orderer->counts;
    }
    return fresh;
}

static uint32_t cheapest_equation(struct orderer *orderer)
{
    uint32_t best = NONE, fewest = NONE;
    for (uint32_t i = 0; i < orderer->open_count && fewest; i++) {
        uint32_t fresh = 0;
        orderer->counts++;
        FOR_ENTRIES (term, &orderer->component->rows, orderer->open[i])
            if ((fresh += count_fresh(orderer, term)) >= fewest)
                break;
        if (fresh < fewest) {
            fewest = fresh;
            best = orderer->open[i];
        }
    }
    return best;
}

/* The terms before `*first` are known to be placed or to open something. */
static uint32_t cheapest_term(struct orderer *orderer, uint32_t equation, uint32_t *first)
{
    const uint32_t *terms = sparse_line(&orderer->component->rows, equation);
    uint32_t length = sparse_length(&orderer->component->rows, equation);
    for (; *first < length; ++*first) {
        orderer->counts++;
        if (!count_fresh(orderer, terms[*first]) && !bits_get(orderer->placed, terms[*first]))
            return terms[*first];
    }
    *first = 0; /* what is opened now may make earlier terms free */
    uint32_t best = NONE, fewest = NONE;
    for (uint32_t i = 0; i < length; i++) {
        orderer->counts++;
        uint32_t fresh =
            bits_get(orderer->placed, terms[i]) ? NONE : count_fresh(orderer, terms[i]);
        if (fresh < fewest) {
            fewest = fresh;
            best = terms[i];
        }
    }
    return best;
}

/* A small component is prepared whatever the clock says, so that it always gets an answer. */
static bool must_stop(const struct orderer *orderer)
{
    enum { FEWEST_ENTRIES_TO_STOP = 1 << 14 };
    return sparse_ones(&orderer->component->rows) >= FEWEST_ENTRIES_TO_STOP &&
           watch_stopped(orderer->watch);
}

static bool may_go_on(struct orderer *orderer)
{
    if (orderer->looks < orderer->next_check)
        return true;
    orderer->next_check = orderer->looks + LOOKS_BETWEEN_CHECKS;
    return orderer->looks <
               (uint64_t)LOOKS_AN_ENTRY * sparse_ones(&orderer->component->rows) + FREE_LOOKS &&
           !must_stop(orderer);
}

/* False if the slots run out. */
static bool place(struct orderer *orderer, uint32_t term)
{
    struct ordering *ordering = &orderer->ordering;
    struct ordered_term step = {.term = term};
    ASSERT(!bits_get(orderer->placed, term));
    FOR_ENTRIES (equation, &orderer->component->columns, term) {
        if (is_unopened(orderer, equation)) {
            if (orderer->open_count == MOST_SLOTS)
                return false;
            orderer->open[orderer->open_count++] = equation;
            orderer->slot[equation] = lowest_one(~(word)(orderer->live | step.opens));
            step.opens |= 1U << orderer->slot[equation];
        }
        step.toggles |= 1U << orderer->slot[equation];
        if (--orderer->left[equation] == 0)
            step.closes |= 1U << orderer->slot[equation];
    }
    step.live = orderer->live | step.opens;
    orderer->live = step.live & ~step.closes;
    ordering->width = MAX(ordering->width, orderer->open_count);
    ordering->states += (double)bit(orderer->open_count);
    ordering->steps[orderer->placed_count++] = step;
    bits_flip(orderer->placed, term);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < orderer->open_count; i++)
        if (orderer->left[orderer->open[i]])
            orderer->open[kept++] = orderer->open[i];
    orderer->open_count = kept;
    return true;
}

static void restart(struct orderer *orderer)
{
    const struct component *component = orderer->component;
    orderer->ordering.states = 0;
    orderer->ordering.width = orderer->placed_count = orderer->open_count = orderer->live = 0;
    orderer->looks = 0;
    orderer->next_check = LOOKS_BETWEEN_CHECKS;
    bits_clear(orderer->placed, component->terms);
    for (uint32_t equation = 0; equation < component->rows.lines; equation++)
        orderer->left[equation] = sparse_length(&component->rows, equation);
}

/* False if the ordering grows too wide, takes too long, or reaches `most_states`. */
static bool order_from(struct orderer *orderer, uint32_t first_term, double most_states)
{
    const struct component *component = orderer->component;
    restart(orderer);
    for (uint32_t i = 0; i < component->terms; i++) {
        uint32_t term = (first_term + i) % component->terms;
        if (!bits_get(orderer->placed, term) && !place(orderer, term))
            return false;
        while (orderer->open_count && orderer->ordering.states < most_states)
            for (uint32_t equation = cheapest_equation(orderer), first = 0;
                 orderer->left[equation];)
                if (!may_go_on(orderer) ||
                    !place(orderer, cheapest_term(orderer, equation, &first)))
                    return false;
        if (orderer->ordering.states >= most_states)
            return false;
    }
    return true;
}

/* Terms in few equations lie at the corners and edges, where an ordering should start. */
static void order_starts(struct keyed *starts, const struct component *component)
{
    struct random random = {0};
    for (uint32_t term = 0; term < component->terms; term++)
        starts[term] = (struct keyed){(int64_t)sparse_length(&component->columns, term) << 16 |
                                          random_below(&random, 1 << 16),
                                      term};
    sort_keyed(starts, component->terms);
}

static bool orderer_init(struct orderer *orderer, struct arena *scratch,
                         const struct component *component)
{
    uint32_t equations = component->rows.lines;
    *orderer =
        (struct orderer){.component = component,
                         .ordering = {.steps = NEW(scratch, struct ordered_term, component->terms)},
                         .placed = bits_new(scratch, component->terms),
                         .left = NEW(scratch, uint32_t, equations),
                         .slot = NEW(scratch, uint32_t, equations),
                         .stamp = NEW(scratch, uint32_t, equations)};
    return !scratch->failed;
}

static void keep(struct ordering *best, const struct orderer *orderer)
{
    memcpy(best->steps, orderer->ordering.steps, orderer->component->terms * sizeof *best->steps);
    best->width = orderer->ordering.width;
    best->states = orderer->ordering.states;
}

/* `best` starts with the most states that are worth having. */
static bool try_greedy_orders(struct ordering *best, bool *was_stopped, struct arena *scratch,
                              const struct component *component, struct watch *watch)
{
    struct orderer orderer;
    struct keyed *starts = NEW(scratch, struct keyed, component->terms + 1);
    if (!orderer_init(&orderer, scratch, component))
        return false;
    orderer.watch = watch;
    order_starts(starts, component);
    double worth_a_try = STATES_WORTH_AN_ENTRY * sparse_ones(&component->rows);
    for (uint32_t tries = 0; tries < MIN(component->terms + 1, MOST_TRIES) && !*was_stopped;
         tries++) {
        if (best->width != NONE ? tries * worth_a_try >= best->states : tries >= FEWEST_TRIES)
            break;
        if (order_from(&orderer, (uint32_t)starts[tries].index, best->states))
            keep(best, &orderer);
        *was_stopped = must_stop(&orderer);
    }
    return true;
}

static bool try_own_order(struct ordering *best, struct arena *scratch,
                          const struct component *component)
{
    struct component shortened = {.terms = component->terms};
    struct orderer orderer;
    if (!shorten_equations(&shortened.rows, scratch, &component->rows) ||
        !sparse_transpose(&shortened.columns, scratch, &shortened.rows) ||
        !orderer_init(&orderer, scratch, &shortened))
        return false;
    restart(&orderer);
    for (uint32_t term = 0; term < component->terms; term++)
        if (!place(&orderer, term))
            return true;
    if (orderer.ordering.states < best->states)
        keep(best, &orderer);
    return true;
}

bool find_ordering(const struct ordering **ordering, bool *was_stopped, struct arena *arena,
                   const struct component *component, double most_states, struct watch *watch)
{
    struct arena scratch = {0};
    struct ordering best = {NEW(arena, struct ordered_term, component->terms), NONE, most_states};
    *was_stopped = false;
    bool ok = best.steps && try_greedy_orders(&best, was_stopped, &scratch, component, watch);
    if (ok && isinf(most_states) &&
        MAX(component->terms, component->rows.lines) <= LARGEST_SHORTENED)
        ok = try_own_order(&best, &scratch, component);
    arena_free(&scratch);
    *ordering = best.width != NONE ? arena_copy(arena, &best, 1, sizeof best) : NULL;
    if (!*ordering)
        arena_release(arena, best.steps);
    return ok && !arena->failed;
}
