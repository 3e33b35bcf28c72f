/* gray: visits every solution, each one quiet pattern away from the last. It is exact because it
 * skips nothing. */
#include "backend/native/packed.h"
#include "base/threads.h"

#include <math.h>

enum { TASK_BITS = 16, MOST_NULLITY = 62 };

struct gray {
    struct coset *coset;
    struct packed packed;
    word *vectors[MOST_THREADS];
    word tasks;
};

struct plan gray_plan(struct coset *coset, double rival)
{
    (void)rival;
    return (struct plan){.work = ldexp(2 + 0.5 * packed_words(coset), (int)coset->nullity),
                         .refusal = nullity_refusal(coset, MOST_NULLITY)};
}

static bool walk_stretch(void *context, uint64_t task, unsigned worker)
{
    struct gray *gray = context;
    struct coset *coset = gray->coset;
    const struct matrix *patterns = &gray->packed.patterns;
    word *current = gray->vectors[worker];
    word first = task << TASK_BITS, end = first + bit(MIN(coset->nullity, TASK_BITS));
    if (task && !coset_goes_on(coset, (double)task / (double)gray->tasks))
        return false;
    memcpy(current, gray->packed.start, patterns->stride * sizeof(word));
    coset->kernels->add_rows(current, patterns, gray_code(first));
    for (word step = first;;) {
        step = coset->kernels->walk(gray->packed.scale, patterns, current, step, end,
                                    coset_ceiling(coset, step));
        if (step < end)
            packed_offer(coset, step, &gray->packed, current);
        if (++step >= end)
            break;
        words_xor(current, matrix_row(patterns, lowest_one(step)), patterns->stride);
    }
    coset->candidates += end - first;
    return true;
}

void gray_run(struct coset *coset, const struct plan *plan)
{
    struct gray gray = {.coset = coset,
                        .tasks = bit(coset->nullity - MIN(coset->nullity, TASK_BITS))};
    unsigned threads = coset_threads(coset, plan->work);
    if (!pack(&gray.packed, &coset->arena, coset, coset->signatures, NULL, coset->terms))
        return;
    for (unsigned worker = 0; worker < threads; worker++)
        gray.vectors[worker] =
            arena_alloc_vectors(&coset->arena, gray.packed.patterns.stride * sizeof(word));
    if (!coset->arena.failed && threads_run(threads, gray.tasks, walk_stretch, &gray))
        coset_raise_bound(coset, coset->weight);
}
