/* pairing: splits the terms into four parts, which pays when each has about half the rank.
 *
 * Each part is transformed alone and keeps its entries below a cutoff. Call the cutoff less an
 * entry's weight its margin. A solution weighs the sum of the cutoffs less its four margins.
 *
 * - If two of its margins are positive, its best two entries are both kept. With m1 >= m2 these,
 *   the four margins add up to at most m1 + 3 m2, so only pairs of top entries need a look.
 * - If not, they add up to at most the best margin of any part.
 *
 * When the incumbent is as good as the second case allows, it is optimal. Otherwise keep more.
 * This holds for any four parts; their ranks decide only the speed. */
#include "backend/native/method.h"
#include "backend/native/pairing/part.h"
#include "backend/native/shared/scan.h"

#include <math.h>

enum { MOST_PART_RANK = 48, MOST_KEPT_BITS = 23, FIRST_EXTRA_BITS = 3, MORE_KEPT_BITS = 2 };

/* Each part of a random optimum is about one in 2^(nullity / 4) of that part's entries. */
static double rarity(const struct coset *coset, const struct part *part)
{
    return fmin(coset->nullity / (double)PARTS, part->span.rank);
}

/* Candidates are weighed a tile at a time. The fewer entries fit together, the emptier it is. */
static double pair_work(const struct coset *coset, const struct part *first,
                        const struct part *second)
{
    struct span joint = first->span;
    span_add_all(&joint, &second->span);
    double candidates = exp2(coset->nullity - rarity(coset, first) - rarity(coset, second));
    double fitting = exp2(joint.rank - first->span.rank - rarity(coset, second));
    return candidates * (0.2 + 10 / fmax(fitting, 1));
}

static enum outcome plan_pairing(struct coset *coset, struct plan *plan)
{
    plan->work = 1e5 + 20.0 * coset->terms * coset->nullity;
    if (begin_plan(coset, plan, WORD_BITS, plan->work) == REFUSED)
        return REFUSED;
    struct part *parts = plan->state = NEW(&coset->arena, struct part, PARTS);
    if (!parts || !parts_init(parts, coset, fmin(plan->rival / 4, MOST_WORK_TO_FIND_PARTS)))
        return OUT_OF_MEMORY;
    for (uint32_t p = 0; p < PARTS; p++) {
        if (parts[p].span.rank > MOST_PART_RANK)
            return decline(plan, "the terms do not fall into parts of low rank");
        plan->work += transform_work(parts[p].count, parts[p].total, parts[p].span.rank) +
                      3000 * exp2(parts[p].span.rank - rarity(coset, &parts[p]));
        for (uint32_t q = 0; q < p; q++)
            plan->work += pair_work(coset, &parts[p], &parts[q]);
    }
    return FINISHED;
}

static uint32_t kept_bits(const struct coset *coset, const struct part *part, uint32_t extra_bits)
{
    return MIN(part->span.rank - (uint32_t)rarity(coset, part) + extra_bits, MOST_KEPT_BITS);
}

static enum outcome run_round(struct coset *coset, struct part *parts, uint32_t extra_bits,
                              double work)
{
    int64_t cutoffs = 0, margins = 0, best_margin = 0;
    enum outcome outcome = FINISHED;
    for (uint32_t p = 0; outcome == FINISHED && p < PARTS; p++)
        outcome =
            part_keep_lightest(&parts[p], coset, bit(kept_bits(coset, &parts[p], extra_bits)), p);
    if (outcome != FINISHED)
        return outcome;
    parts_sort(parts, coset);
    for (uint32_t p = 0; p < PARTS; p++) {
        cutoffs += parts[p].cutoff;
        margins += part_best_margin(&parts[p]);
        best_margin = MAX(best_margin, part_best_margin(&parts[p]));
    }
    coset_raise_bound(coset, cutoffs - margins);
    coset_new_order(coset);
    outcome = search_pairs(coset, parts, work);
    if (outcome == FINISHED)
        coset_raise_bound(coset, cutoffs - best_margin);
    return outcome;
}

static bool could_keep_more(const struct coset *coset, const struct part *parts,
                            uint32_t extra_bits)
{
    for (uint32_t p = 0; p < PARTS; p++)
        if (kept_bits(coset, &parts[p], extra_bits) < MIN(parts[p].span.rank, MOST_KEPT_BITS))
            return true;
    return false;
}

/* Each round keeps four times as much. Many ties can make the rounds endless, since a part keeps
 * all entries of one weight or none. */
static enum outcome run_pairing(struct coset *coset, const struct plan *plan)
{
    for (uint32_t extra_bits = FIRST_EXTRA_BITS;
         ldexp(plan->work, (int)(extra_bits - FIRST_EXTRA_BITS)) <= plan->rival;
         extra_bits += MORE_KEPT_BITS) {
        enum outcome outcome = run_round(coset, plan->state, extra_bits, plan->work);
        if (outcome != FINISHED || search_is_proved(coset->search))
            return outcome;
        if (!could_keep_more(coset, plan->state, extra_bits))
            break;
    }
    return REFUSED;
}

const struct method pairing_method = {
    FAST("pairing", "pair the best entries of four parts"),
    .work_unit = WORK_CANDIDATES,
    .plan = plan_pairing,
    .run = run_pairing,
};
