/* low-weight: Brouwer and Zimmermann's method, on a coset.
 *
 * The terms' weights are shared out among information sets: a heavy term gives a share to several,
 * and a set that runs short is filled up with shares of 0. Once every solution that pays for at
 * most r terms of a set has been listed, any other pays that set at least its r + 1 least shares.
 * The sum of that over the sets bounds all that is unseen, and it rises until it meets the
 * incumbent. So a light optimum is proved quickly, whatever the nullity. */
#include "backend/native/decoder.h"
#include "base/sort.h"

#include <math.h>

enum { MOST_NULLITY = 4096, MOST_SETS = 1024, MOST_SHARES_A_TERM = 16 };
#define MOST_PROBE_WORK 1e8

struct set {
    uint32_t *terms;
    int64_t *shares; /* falling */
    uint32_t listed; /* solutions that pay for fewer terms than this */
};

struct low_weight {
    struct decoder decoder;
    LIST(struct set) sets;
};

/* The shares that no set has yet, as minus the share and the term. */
struct pool {
    struct keyed *shares;
    size_t count;
    struct matrix basis; /* of the set being made, in echelon form */
    uint32_t *leads;
};

/* Heaviest first, so that each set's shares are alike, and otherwise at random: neighbours tend to
 * be dependent. */
static bool fill_pool(struct pool *pool, struct decoder *decoder)
{
    struct coset *coset = decoder->coset;
    struct arena *arena = &coset->arena;
    LIST(struct keyed) shares = {0};
    if (!RESERVE(arena, shares, coset->terms + 1))
        return false;
    for (uint32_t term = 0; term < coset->terms; term++)
        shares.items[term] = (struct keyed){coset->weights[term], term};
    sort_keyed(shares.items, coset->terms);
    int64_t median = coset->terms ? MAX(shares.items[coset->terms / 2].key, 1) : 1;

    random_shuffle(&decoder->random, decoder->shuffled, coset->terms);
    for (uint32_t i = 0; i < coset->terms; i++) {
        int64_t weight = coset->weights[decoder->shuffled[i]];
        int64_t copies = MIN(MAX(weight / median, 1), MOST_SHARES_A_TERM);
        for (int64_t copy = 0; copy < copies; copy++)
            PUSH(arena, shares, (struct keyed){-(weight / copies), i});
    }
    sort_keyed(shares.items, shares.count);
    for (size_t i = 0; i < shares.count; i++)
        shares.items[i].index = decoder->shuffled[shares.items[i].index];
    *pool = (struct pool){.shares = shares.items,
                          .count = shares.count,
                          .leads = NEW(arena, uint32_t, coset->nullity)};
    return matrix_init(&pool->basis, arena, coset->nullity, coset->nullity) && !arena->failed;
}

static bool extends_basis(struct pool *pool, uint32_t rank, const word *signature)
{
    const struct matrix *basis = &pool->basis;
    word *row = memcpy(matrix_row(basis, rank), signature, basis->stride * sizeof(word));
    for (uint32_t earlier = 0; earlier < rank; earlier++)
        if (bits_get(row, pool->leads[earlier]))
            words_xor(row, matrix_row(basis, earlier), basis->stride);
    pool->leads[rank] = bits_next(row, 0, basis->columns);
    return pool->leads[rank] < basis->columns;
}

/* Returns how many of the set's terms came from the pool. */
static uint32_t draw_set(struct set *set, struct pool *pool, const struct coset *coset)
{
    uint32_t rank = 0;
    size_t kept = 0;
    for (size_t i = 0; i < pool->count; i++) {
        uint32_t term = (uint32_t)pool->shares[i].index;
        if (rank < coset->nullity &&
            extends_basis(pool, rank, matrix_row(coset->signatures, term))) {
            set->shares[rank] = -pool->shares[i].key;
            set->terms[rank++] = term;
        } else {
            pool->shares[kept++] = pool->shares[i];
        }
    }
    pool->count = kept;
    uint32_t drawn = rank;
    for (uint32_t term = 0; term < coset->terms && rank < coset->nullity; term++)
        if (extends_basis(pool, rank, matrix_row(coset->signatures, term)))
            set->terms[rank++] = term;
    return drawn;
}

static bool draw_sets(struct low_weight *method)
{
    struct coset *coset = method->decoder.coset;
    struct arena *arena = &coset->arena;
    struct pool pool;
    if (!fill_pool(&pool, &method->decoder))
        return false;
    do {
        struct set set = {NEW(arena, uint32_t, coset->nullity), NEW(arena, int64_t, coset->nullity),
                          0};
        if (arena->failed || draw_set(&set, &pool, coset) < (coset->nullity + 1) / 2)
            break;
        PUSH(arena, method->sets, set);
    } while (method->sets.count < MOST_SETS && coset->nullity &&
             !watch_stopped(coset->search->watch));
    return !arena->failed;
}

static double probe_work(double search_work)
{
    return fmin(search_work / 16, MOST_PROBE_WORK);
}

/* Lists what the set still lacks up to `paid`. False if it was stopped. */
static bool list_set(struct decoder *decoder, const struct set *set, uint32_t paid)
{
    if (!decoder_use_set(decoder, set->terms, decoder->coset->nullity))
        return false;
    for (uint32_t next = set->listed; next <= paid; next++)
        if (!decoder_list(decoder, next))
            return false;
    return true;
}

/* Takes the sets in turn, with one more paid term each round, until the bound meets the incumbent,
 * and returns the work. Without a plan it lists nothing, and so estimates. */
static double work_through_sets(struct low_weight *method, const struct plan *plan)
{
    struct decoder *decoder = &method->decoder;
    struct coset *coset = decoder->coset;
    int64_t bound = 0;
    double work = 0;
    for (size_t i = 0; i < method->sets.count; i++)
        method->sets.items[i].listed = 0;
    for (uint32_t paid = 0; paid <= coset->nullity; paid++) {
        if (plan && paid > 2)
            decoder_probe(decoder, listing_work(decoder, paid) / 8);
        for (size_t i = 0; i < method->sets.count; i++) {
            struct set *set = &method->sets.items[i];
            bool exhausts = paid == coset->nullity;
            int64_t gain = exhausts ? coset->total + 1 : set->shares[coset->nullity - 1 - paid];
            if (!gain)
                continue;
            decoder->share = plan ? work / plan->work : 0;
            if (plan && !list_set(decoder, set, paid))
                return work;
            for (work += set_work(coset, decoder->words); set->listed <= paid; set->listed++)
                work += listing_work(decoder, set->listed);
            bound += gain;
            if (plan)
                coset_raise_bound(coset, bound);
            if (bound > coset->weight - coset->step || (!plan && work > 1e200))
                return work;
        }
    }
    return work;
}

/* The work depends on the optimum, so the plan first looks for a good incumbent. */
struct plan low_weight_plan(struct coset *coset, double rival)
{
    const char *why_not = nullity_refusal(coset, MOST_NULLITY);
    double setup =
        8 * (set_work(coset, packed_words(coset)) + 5.0 * coset->terms * (20 + coset->nullity));
    if (why_not || setup > rival)
        return why_not ? refusal(why_not) : not_worth_planning();
    struct low_weight *method = NEW(&coset->arena, struct low_weight, 1);
    if (!method || !decoder_init(&method->decoder, coset) || !draw_sets(method))
        return (struct plan){0};
    /* Probing stops paying once it costs as much as the proof. */
    for (double spent = 0;;) {
        double work = work_through_sets(method, NULL), more = fmax(spent, setup / 8);
        if (spent >= probe_work(fmin(rival, 8 * work)) || watch_stopped(coset->search->watch))
            return (struct plan){.work = work + 1, .state = method};
        decoder_probe(&method->decoder, more);
        spent += more;
    }
}

void low_weight_run(struct coset *coset, const struct plan *plan)
{
    (void)coset;
    work_through_sets(plan->state, plan);
}
