/* trellis: dynamic programming along a sweep.
 *
 * A state is the parities, so far, of the open equations. The table holds the least weight with
 * which the terms so far reach each state while meeting every closed equation. The terms to come
 * see the past only through the state, so the least weight at the end is the optimum.
 *
 * A state lies in the table at state ^ origin. Closing an equation moves the origin to the half of
 * the table that meets it, and copies nothing. The low slots are lanes, the others pick vectors. */
#include "backend/native/coset.h"
#include "backend/native/sweep.h"

#define MOST_STATES 8e9 /* each takes a bit for every byte of its lane */

enum { CACHED_TABLE_BITS = 21 };

struct stage {
    uint32_t origin;
    uint32_t wanted; /* the closing equations' right-hand sides */
    struct relaxation relaxation;
};

struct trellis {
    struct coset *coset;
    const struct sweep *sweep;
    struct stage *stages;
    uint32_t lane_width, lane_bits;
    uint32_t origin; /* after the last step */
    uint8_t *table;
};

/* Lanes are narrow enough if the optimum fits, which is likely if a few terms do. */
static uint32_t first_lane_width(const struct coset *coset)
{
    int64_t heaviest = 0;
    for (uint32_t term = 0; term < coset->terms; term++)
        heaviest = MAX(heaviest, coset->weights[term]);
    uint32_t width = 0;
    while (width + 1 < LANE_WIDTHS && (word)heaviest > low_bits(8U << width) / 8)
        width++;
    return width;
}

static bool fits(const struct sweep *sweep, uint32_t lane_width)
{
    return lane_width < LANE_WIDTHS && sweep->states * (double)bit(lane_width) <= MOST_STATES;
}

struct plan trellis_plan(struct coset *coset, double rival)
{
    (void)rival;
    const struct sweep *sweep = coset->search->sweep;
    uint32_t lane_width = first_lane_width(coset);
    if (!sweep || !fits(sweep, lane_width))
        return refusal("no order of the moves keeps few enough equations open");
    double bytes = sweep->states * (double)bit(lane_width);
    bool is_cached = sweep->width + lane_width <= CACHED_TABLE_BITS;
    return (struct plan){.work = 60.0 * coset->terms + (is_cached ? 0.04 : 0.12) * bytes};
}

/* The sweep's equations need not be the model's, so their right-hand sides come from a solution. */
static void find_wanted(struct trellis *trellis)
{
    uint32_t state = 0;
    for (uint32_t i = 0; i < trellis->coset->terms; i++) {
        const struct sweep_step *step = &trellis->sweep->steps[i];
        state ^= bits_get(trellis->coset->start, step->term) ? step->toggles : 0;
        trellis->stages[i].wanted = state & step->closes;
        state &= ~step->closes;
    }
}

static struct relaxation describe(const struct trellis *trellis, const struct sweep_step *step,
                                  const struct stage *stage)
{
    uint32_t lane_bits = trellis->lane_bits, lanes = (uint32_t)low_bits(lane_bits);
    uint32_t opens = step->opens >> lane_bits, closes = step->closes >> lane_bits;
    struct relaxation relaxation = {
        .mode = RELAX_ONE,
        .table = trellis->table,
        .fixed = (stage->origin ^ stage->wanted) >> lane_bits,
        .free = step->live >> lane_bits & ~closes,
        .partner = step->toggles >> lane_bits,
        .lane_partner = step->toggles & lanes,
        .new_lanes = step->opens & lanes,
        .lane_origin = stage->origin & lanes,
        .weight = (word)trellis->coset->weights[step->term],
    };
    if (opens && popcount(step->opens) == 1 && !(opens & closes)) {
        relaxation.mode = RELAX_SPAWN;
        relaxation.fixed ^= opens;
        relaxation.free ^= opens;
    } else if (relaxation.partner && !closes) {
        relaxation.mode = RELAX_BOTH;
        relaxation.free ^= 1U << (bit_length(relaxation.partner) - 1);
    }
    return relaxation;
}

static size_t decision_bytes(const struct trellis *trellis, const struct relaxation *relaxation)
{
    size_t vectors = relaxation->mode == RELAX_SPAWN ? 0 : relaxation->mode == RELAX_ONE ? 1 : 2;
    return (vectors << popcount(relaxation->free)) * trellis->coset->kernels->vector_bytes / 8;
}

static bool lay_out(struct trellis *trellis, struct arena *arena)
{
    const struct coset *coset = trellis->coset;
    trellis->lane_bits = lowest_one(coset->kernels->vector_bytes) - trellis->lane_width;
    trellis->table = arena_alloc_vectors(
        arena, bit(MAX(trellis->sweep->width, trellis->lane_bits) + trellis->lane_width));
    trellis->origin = 0;
    size_t bytes = 0;
    for (uint32_t i = 0; i < coset->terms; i++) {
        struct stage *stage = &trellis->stages[i];
        stage->origin = trellis->origin;
        stage->relaxation = describe(trellis, &trellis->sweep->steps[i], stage);
        bytes += decision_bytes(trellis, &stage->relaxation);
        trellis->origin ^= stage->wanted;
    }
    uint8_t *decisions = arena_alloc_vectors(arena, bytes);
    for (uint32_t i = 0; decisions && i < coset->terms; i++) {
        trellis->stages[i].relaxation.decisions = decisions;
        decisions += decision_bytes(trellis, &trellis->stages[i].relaxation);
    }
    return !arena->failed;
}

/* No term so far reaches a state in which a new equation is odd. */
static void mark_new_vectors_unreached(const struct trellis *trellis, const struct sweep_step *step,
                                       uint32_t origin)
{
    size_t bytes = trellis->coset->kernels->vector_bytes;
    uint32_t opens = step->opens >> trellis->lane_bits;
    if (!opens)
        return;
    FOR_SUBSETS (state, step->live >> trellis->lane_bits)
        if (state & opens)
            memset(trellis->table + (state ^ origin >> trellis->lane_bits) * bytes, 0xFF, bytes);
}

/* False if it was stopped. */
static bool go_forward(struct trellis *trellis)
{
    enum { STATES_BETWEEN_LOOKS = 1 << 22 };
    struct coset *coset = trellis->coset;
    uint64_t states = 0, next_look = STATES_BETWEEN_LOOKS;
    memset(trellis->table, 0, coset->kernels->vector_bytes);
    for (uint32_t i = 0; i < coset->terms; i++) {
        const struct sweep_step *step = &trellis->sweep->steps[i];
        const struct stage *stage = &trellis->stages[i];
        if (stage->relaxation.mode != RELAX_SPAWN)
            mark_new_vectors_unreached(trellis, step, stage->origin);
        coset->kernels->relax[trellis->lane_width](&stage->relaxation);
        coset->search->work.counts[WORK_STATES] += bit(popcount(step->live));
        states += bit(popcount(step->live));
        if (states < next_look)
            continue;
        next_look = states + STATES_BETWEEN_LOOKS;
        if (!coset_goes_on(coset, (double)states / trellis->sweep->states))
            return false;
    }
    return true;
}

/* Finds the state's decision by retracing the kernel's order of visits. */
static bool was_cheaper(const struct trellis *trellis, const struct stage *stage, uint32_t state)
{
    const struct relaxation *relaxation = &stage->relaxation;
    uint32_t index = state ^ stage->origin,
             subset = index >> trellis->lane_bits ^ relaxation->fixed;
    bool is_partner = subset & ~relaxation->free;
    word mask = relaxation->free, visit = 0, visited_bits = 0;
    subset ^= is_partner ? relaxation->partner : 0;
    FOR_ONES (i, &mask, MOST_SLOTS)
        visit |= (word)(subset >> i & 1) << visited_bits++;
    if (relaxation->mode == RELAX_BOTH)
        visit = 2 * visit + is_partner;
    word byte = (visit << trellis->lane_bits | (index & low_bits(trellis->lane_bits)))
                << trellis->lane_width;
    return relaxation->decisions[byte / 8] >> byte % 8 & 1;
}

static bool bit_of_vector(const void *bits, uint32_t term)
{
    return bits_get(bits, term);
}

static void go_back(struct trellis *trellis, word *solution)
{
    uint32_t state = 0;
    for (uint32_t i = trellis->coset->terms; i--;) {
        const struct sweep_step *step = &trellis->sweep->steps[i];
        state |= trellis->stages[i].wanted;
        bool paid =
            step->opens ? state & step->opens : was_cheaper(trellis, &trellis->stages[i], state);
        bits_set(solution, step->term, paid);
        state ^= paid ? step->toggles : 0;
    }
    coset_offer(trellis->coset, 0, bit_of_vector, solution);
}

/* Returns whether to try again with wider lanes. */
static bool overflows(struct trellis *trellis, struct arena *arena, word *solution)
{
    if (!lay_out(trellis, arena) || !go_forward(trellis))
        return false;
    word least = 0;
    memcpy(&least, trellis->table + ((size_t)trellis->origin << trellis->lane_width),
           bit(trellis->lane_width));
    bool overflowed = least == low_bits(8U << trellis->lane_width);
    if (!overflowed)
        go_back(trellis, solution);
    coset_raise_bound(trellis->coset, (int64_t)least);
    return overflowed;
}

void trellis_run(struct coset *coset, const struct plan *plan)
{
    (void)plan;
    struct trellis trellis = {.coset = coset,
                              .sweep = coset->search->sweep,
                              .stages = NEW(&coset->arena, struct stage, coset->terms),
                              .lane_width = first_lane_width(coset)};
    word *solution = bits_new(&coset->arena, coset->terms);
    if (coset->arena.failed)
        return;
    find_wanted(&trellis);
    for (bool again = true; again && fits(trellis.sweep, trellis.lane_width);
         trellis.lane_width++) {
        struct arena scratch = {0};
        again = overflows(&trellis, &scratch, solution);
        coset->arena.failed |= scratch.failed;
        arena_free(&scratch);
    }
}
