/* walsh: weight(y) = (total - sum of f(t) (-1)^(s(t) . y)) / 2, where f is a term's signed weight
 * and s its signature. That sum is a Walsh-Hadamard transform, which weighs each solution in a few
 * additions however many terms there are. It is exact because it weighs them all. */
#include "backend/native/scan.h"

struct plan walsh_plan(struct coset *coset, double rival)
{
    (void)rival;
    return (struct plan){.work = transform_work(coset->terms, coset->total, coset->nullity),
                         .refusal = nullity_refusal(coset, MOST_SCAN_BITS)};
}

static void offer(struct scanner *scanner, unsigned worker, word y, int64_t weight)
{
    (void)worker;
    if (weight <= coset_ceiling(scanner->coset, y))
        coset_offer_choice(scanner->coset, y, y);
}

void walsh_run(struct coset *coset, const struct plan *plan)
{
    struct scanner scanner = {
        .coset = coset,
        .scan = {coset->terms, coset->signatures->words, .scores = coset->scores},
        .bits = coset->nullity,
        .threads = coset_threads(coset, plan->work),
        .share = 1,
        .ceiling = incumbent_ceiling,
        .found = offer,
    };
    if (scanner_run(&scanner))
        coset_raise_bound(coset, coset->weight);
}
