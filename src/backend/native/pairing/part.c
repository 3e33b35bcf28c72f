#include "backend/native/pairing/part.h"

#include "backend/native/shared/scan.h"
#include "base/threads.h"

enum { MOST_SIEVES = 16 }; /* each is as large as the whole result */

/* One worker's lightest entries so far. */
struct sieve {
    _Alignas(WIDEST_VECTOR) struct keyed *entries; /* a cache line to itself */
    size_t count;
    int64_t cutoff;
};

struct sieves {
    size_t most;
    struct sieve workers[MOST_SIEVES];
};

bool parts_init(struct part parts[PARTS], struct coset *coset, double budget)
{
    const struct component *component = coset->search->model->component;
    bool may_improve = is_dense(component) && !coset->search->options->keeps_seeds;
    struct parts found;
    for (uint32_t p = 0; p < PARTS; p++)
        parts[p].terms = NEW(&coset->arena, uint32_t, coset->terms);
    if (coset->arena.failed || !guess_parts(&found, &coset->arena, component) ||
        (may_improve && !improve_parts(&found, component, budget)))
        return false;
    for (uint32_t term = 0; term < coset->terms; term++) {
        struct part *part = &parts[found.part_of[term]];
        part->terms[part->count++] = term;
        part->total += coset->weights[term];
        span_add(&part->span, signature_of(coset, term));
    }
    return true;
}

static size_t count_below(const struct sieve *sieve, int64_t cutoff)
{
    size_t count = 0;
    for (size_t i = 0; i < sieve->count; i++)
        count += sieve->entries[i].key < cutoff;
    return count;
}

/* Lowers the cutoff to the highest that lets at most `most` entries through. */
static void tighten(struct sieve *sieve, size_t most)
{
    int64_t low = sieve->cutoff, high = low; /* it seldom falls far, so gallop down from the top */
    for (int64_t stride = 1; count_below(sieve, low) > most; stride *= 2) {
        high = low - 1;
        low = MAX(low - stride, 0);
    }
    while (low < high) {
        int64_t middle = high - (high - low) / 2;
        if (count_below(sieve, middle) <= most)
            low = middle;
        else
            high = middle - 1;
    }
    size_t kept = 0;
    for (size_t i = 0; i < sieve->count; i++)
        if (sieve->entries[i].key < low)
            sieve->entries[kept++] = sieve->entries[i];
    sieve->count = kept;
    sieve->cutoff = low;
}

static int64_t sieve_ceiling(struct scanner *scanner, unsigned worker, word y)
{
    (void)y;
    return ((struct sieves *)scanner->context)->workers[worker].cutoff - 1;
}

static void sift(struct scanner *scanner, unsigned worker, word y, int64_t weight)
{
    struct sieves *sieves = scanner->context;
    struct sieve *sieve = &sieves->workers[worker];
    ASSERT(weight < sieve->cutoff && sieve->count < 2 * sieves->most);
    sieve->entries[sieve->count++] = (struct keyed){weight, y};
    if (sieve->count == 2 * sieves->most)
        tighten(sieve, sieves->most);
}

/* The result is what one worker alone would have kept. */
static void merge_sieves(struct part *part, struct sieves *sieves, unsigned threads)
{
    struct sieve *all = &sieves->workers[0]; /* the others' entries lie behind its own */
    for (unsigned worker = 1; worker < threads; worker++) {
        const struct sieve *sieve = &sieves->workers[worker];
        memmove(all->entries + all->count, sieve->entries, sieve->count * sizeof *sieve->entries);
        all->count += sieve->count;
        all->cutoff = MIN(all->cutoff, sieve->cutoff);
    }
    tighten(all, sieves->most);
    part->kept = all->count;
    part->cutoff = all->cutoff;
}

static bool sort_part(void *parts, uint64_t index, unsigned worker)
{
    (void)worker;
    struct part *part = (struct part *)parts + index;
    sort_keyed(part->entries, part->kept);
    if (part->kept == bit(part->span.rank))
        part->cutoff = part->entries[part->kept - 1].key + 1;
    return true;
}

void parts_sort(struct part parts[PARTS], const struct coset *coset)
{
    threads_run(coset_threads(coset, 100.0 * (double)parts[0].kept), PARTS, sort_part, parts);
}

enum outcome part_keep_lightest(struct part *part, struct coset *coset, size_t most, uint32_t index)
{
    struct arena *arena = &coset->arena;
    struct sieves sieves = {.most = MIN(most, bit(part->span.rank))};
    double work = transform_work(part->count, part->total, part->span.rank);
    unsigned threads = MIN(coset_threads(coset, work), MOST_SIEVES);
    word *signatures = NEW(arena, word, part->count);
    int64_t *scores = NEW(arena, int64_t, part->count);
    arena_release(arena, part->entries);
    part->entries = arena_resize(arena, NULL, 2 * sieves.most * threads, sizeof *part->entries);
    if (arena->failed)
        return OUT_OF_MEMORY;
    for (uint32_t i = 0; i < part->count; i++) {
        signatures[i] = span_coordinates(&part->span, signature_of(coset, part->terms[i]));
        scores[i] = coset->scores[part->terms[i]];
    }
    for (unsigned worker = 0; worker < threads; worker++)
        sieves.workers[worker] =
            (struct sieve){part->entries + 2 * sieves.most * worker, 0, part->total + 1};
    struct scanner scanner = {
        .coset = coset,
        .scan = {part->count, signatures, .scores = scores},
        .bits = part->span.rank,
        .threads = threads,
        .share_before = 0.5 * index / PARTS,
        .share = 0.5 / PARTS,
        .ceiling = sieve_ceiling,
        .found = sift,
        .context = &sieves,
    };
    enum outcome outcome = scanner_run(&scanner);
    if (outcome != FINISHED)
        return outcome;
    merge_sieves(part, &sieves, threads);
    part->entries = arena_resize(arena, part->entries, part->kept, sizeof *part->entries);
    return arena->failed ? OUT_OF_MEMORY : FINISHED;
}
