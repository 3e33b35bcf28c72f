/* Adds each circuit in turn, with the chance exp(-rise / temperature) if that raises the weight. */
#include "backend/native/salvage/anneal.h"

#include "base/clock.h"
#include "base/random.h"

#include <math.h>

enum { ALLOWANCE_BITS = 10, ALLOWANCES = 1 << ALLOWANCE_BITS, TRIALS_A_TEMPERATURE = 1 << 16 };

/* In units of the mean weight. A lattice freezes between these. */
#define HOTTEST 0.6
#define COLDEST 0.28

struct melt {
    const struct sparse *circuits, *circuits_of;
    int64_t *changes; /* by term: what flipping it adds to the weight */
    int64_t *rises;   /* by circuit: the same */
    word *terms, *best;
    int64_t weight, least;
    struct random random;
};

struct furnace {
    struct coset *coset;
    struct melt *melts;
    double began, logarithms[ALLOWANCES]; /* of evenly spread chances, negated */
};

static void flip_term(struct melt *melt, uint32_t term)
{
    int64_t change = melt->changes[term];
    melt->changes[term] = -change;
    melt->weight += change;
    bits_flip(melt->terms, term);
    FOR_ENTRIES (circuit, melt->circuits_of, term)
        melt->rises[circuit] -= 2 * change;
}

static void sweep(struct melt *melt, const int64_t *allowances)
{
    const struct sparse *circuits = melt->circuits;
    uint64_t noise = random_next(&melt->random);
    for (uint32_t circuit = 0; circuit < circuits->lines; circuit++) {
        noise = noise * 6364136223846793005U + 1; /* Knuth's multiplier */
        if (melt->rises[circuit] < allowances[noise >> (WORD_BITS - ALLOWANCE_BITS)])
            FOR_ENTRIES (term, circuits, circuit)
                flip_term(melt, term);
    }
    if (melt->weight < melt->least) {
        melt->least = melt->weight;
        bits_copy(melt->best, melt->terms, circuits->width);
    }
}

static bool bit_of_vector(const void *terms, uint32_t term)
{
    return bits_get(terms, term);
}

static bool cool(void *context, uint64_t task, unsigned worker)
{
    (void)worker;
    const struct furnace *furnace = context;
    struct coset *coset = furnace->coset;
    struct watch *watch = coset->search->watch;
    struct melt melt = furnace->melts[task];
    double mean = (double)coset->total / coset->terms;
    do {
        double now = clock_seconds();
        double done =
            now < watch->deadline ? (now - furnace->began) / (watch->deadline - furnace->began) : 1;
        double temperature = mean * (HOTTEST + (COLDEST - HOTTEST) * done);
        int64_t allowances[ALLOWANCES];
        for (size_t i = 0; i < ALLOWANCES; i++)
            allowances[i] = (int64_t)(temperature * furnace->logarithms[i]) + (i % 4 != 0);
        for (size_t trials = 0; trials < TRIALS_A_TEMPERATURE; trials += melt.circuits->lines)
            sweep(&melt, allowances);
    } while (!watch_stopped(watch));
    coset_offer(coset, 0, bit_of_vector, melt.best);
    return true;
}

/* A quiet pattern of an odd number of terms, or NONE. Even circuits never add up to it, as the
 * hexagons of a colour code never make a logical error. So half the melts start beyond it. */
static uint32_t odd_pattern(const struct coset *coset)
{
    const struct matrix *signatures = coset->signatures;
    for (uint32_t w = 0; signatures && w < signatures->stride; w++) {
        word odd = 0;
        for (uint32_t term = 0; term < coset->terms; term++)
            odd ^= matrix_row(signatures, term)[w];
        if (odd)
            return w * WORD_BITS + lowest_one(odd);
    }
    return NONE;
}

/* It starts from the incumbent, plus the pattern unless that is NONE. */
static void melt_init(struct melt *melt, struct coset *coset, uint32_t pattern)
{
    struct arena *arena = &coset->arena;
    melt->changes = arena_copy(arena, coset->weights, coset->terms, sizeof *coset->weights);
    melt->rises = NEW(arena, int64_t, melt->circuits->lines);
    melt->terms = bits_new(arena, coset->terms);
    melt->best = bits_clone(arena, coset->best, coset->terms);
    melt->least = coset->weight;
    for (uint32_t term = 0; !arena->failed && term < coset->terms; term++) {
        FOR_ENTRIES (circuit, melt->circuits_of, term)
            melt->rises[circuit] += coset->weights[term];
        if (bits_get(coset->best, term) !=
            (pattern != NONE && matrix_get(coset->signatures, term, pattern)))
            flip_term(melt, term);
    }
}

bool anneal(struct coset *coset, const struct sparse *circuits)
{
    struct sparse circuits_of;
    struct furnace furnace = {coset, .melts = NEW(&coset->arena, struct melt, coset->threads)};
    if (!furnace.melts || !sparse_transpose(&circuits_of, &coset->arena, circuits))
        return false;
    for (size_t i = 0; i < ALLOWANCES; i++)
        furnace.logarithms[i] = -log(((double)i + 0.5) / ALLOWANCES);
    for (unsigned i = 0; i < coset->threads; i++) {
        furnace.melts[i] = (struct melt){circuits, &circuits_of, .random = {i}};
        melt_init(&furnace.melts[i], coset, i % 2 ? odd_pattern(coset) : NONE);
    }
    furnace.began = clock_seconds();
    return !coset->arena.failed && threads_run(coset->threads, coset->threads, cool, &furnace);
}
