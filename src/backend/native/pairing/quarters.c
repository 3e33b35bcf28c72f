/* A part's light entries, by the argument of pairing.c one level down. The quarters have whole
 * tables, so any cutoffs will do for them, and two look-ups weigh a pair. */
#include "backend/native/pairing/lightest.h"
#include "backend/native/pairing/pair.h"

enum { FIRSTS_BETWEEN_LOOKS = 256 };

/* A second entry's shares in the third and the fourth. */
struct shares {
    uint32_t third, fourth;
};

struct sifting {
    struct sieve *sieve;
    struct coset *coset;
    struct quartet quarters;
    int64_t cutoffs;
    struct pair pair;
    struct shares *shares;
    uint64_t candidates;
};

static int64_t least_margin(const struct sifting *sifting)
{
    return sifting->cutoffs - sifting->sieve->cutoff + 1;
}

/* Margins count from the mean. Entries that cannot be one of a best pair are left out. */
static bool list_quarters(struct sifting *sifting, struct arena *arena)
{
    struct part *parts = sifting->quarters.parts;
    int64_t best = 0;
    for (struct part *own = parts; own < parts + PARTS; own++) {
        own->cutoff = own->total / 2;
        for (word entry = 0; entry < bit(own->rank); entry++)
            best = MAX(best, own->cutoff - own->weights[entry]);
    }
    sifting->cutoffs = sum_of_cutoffs(&sifting->quarters);
    for (struct part *own = parts; own < parts + PARTS; own++) {
        LIST(struct keyed) entries = {0};
        for (word entry = 0; entry < bit(own->rank); entry++)
            if (most_margin(best, own->cutoff - own->weights[entry]) >= least_margin(sifting))
                PUSH(arena, entries, (struct keyed){own->weights[entry], entry});
        own->entries = entries.items;
        own->kept = entries.count;
        sort_many_keyed(own->entries, own->kept, arena);
    }
    return !arena->failed;
}

static void take(struct sifting *sifting, const struct keyed *first, const struct keyed *second,
                 word completion, struct shares entries)
{
    const struct pair *pair = &sifting->pair;
    int64_t margins[PARTS] = {first->key, second->key, pair->parts[THIRD]->weights[entries.third],
                              pair->parts[FOURTH]->weights[entries.fourth]};
    int64_t weight = 0;
    for (enum role role = FIRST; role <= FOURTH; role++) {
        weight += margins[role];
        margins[role] = pair->parts[role]->cutoff - margins[role];
    }
    if (weight < sifting->sieve->cutoff && is_best_pair(pair, margins))
        sieve_add(sifting->sieve, seen_in(&pair->whole, first->index, second->index, completion),
                  weight);
}

static struct shares shares_of(const struct pair *pair, word first, word second, word completion)
{
    return (struct shares){(uint32_t)seen_in(&pair->entry[THIRD], first, second, completion),
                           (uint32_t)seen_in(&pair->entry[FOURTH], first, second, completion)};
}

static void sift_seconds(struct sifting *sifting, const struct keyed *first, struct run seconds,
                         word completion)
{
    const struct pair *pair = &sifting->pair;
    const uint16_t *thirds = pair->parts[THIRD]->weights, *fourths = pair->parts[FOURTH]->weights;
    const struct shares *shares = sifting->shares;
    struct shares own = shares_of(pair, first->index, 0, completion);
    int64_t rest = sifting->sieve->cutoff - first->key;
    for (size_t i = 0; i < seconds.count; i++) {
        struct shares entries = {own.third ^ shares[i].third, own.fourth ^ shares[i].fourth};
        if (seconds.entries[i].key + thirds[entries.third] + fourths[entries.fourth] < rest)
            take(sifting, first, &seconds.entries[i], completion, entries);
    }
    sifting->candidates += seconds.count;
}

static bool sift_group(struct sifting *sifting, struct group group)
{
    const struct pair *pair = &sifting->pair;
    struct run firsts = group.runs[FIRST], seconds = group.runs[SECOND];
    for (size_t i = 0; i < seconds.count; i++)
        sifting->shares[i] = shares_of(pair, 0, seconds.entries[i].index, 0);
    for (size_t i = 0; i < firsts.count && seconds.count; i++) {
        while (seconds.count &&
               most_margin(margin_of(pair->parts[FIRST], &firsts.entries[i]),
                           margin_of(pair->parts[SECOND], &seconds.entries[seconds.count - 1])) <
                   least_margin(sifting))
            seconds.count--;
        for (word completion = 0; completion < bit(pair->open_bits); completion++) {
            if ((i + completion) % FIRSTS_BETWEEN_LOOKS == 0 &&
                watch_stopped(sifting->coset->search->watch))
                return false;
            sift_seconds(sifting, &firsts.entries[i], seconds, completion);
        }
    }
    return true;
}

static enum outcome sift_pair(struct sifting *sifting, size_t index, uint32_t rank)
{
    struct arena arena = {0};
    struct groups groups;
    bool ok = pair_init(&sifting->pair, &arena, &sifting->quarters, index, rank) &&
              list_groups(&groups, &arena, &sifting->pair) &&
              (sifting->shares = NEW(&arena, struct shares, sifting->pair.parts[SECOND]->kept));
    bool goes_on = ok;
    for (size_t i = 0; goes_on && i < groups.list.count; i++)
        goes_on = sift_group(sifting, groups.list.items[i]);
    arena_free(&arena);
    return ok ? finished_if(goes_on) : OUT_OF_MEMORY;
}

enum outcome sift_quarters(struct sieve *sieve, const struct part *part, struct coset *coset)
{
    struct arena arena = {0};
    struct sifting sifting = {sieve, coset, *part->quarters, .candidates = 0};
    enum outcome outcome = list_quarters(&sifting, &arena) ? FINISHED : OUT_OF_MEMORY;
    for (size_t i = 0; outcome == FINISHED && i < PAIRS; i++)
        outcome = sift_pair(&sifting, i, part->rank);
    coset->candidates += sifting.candidates;
    arena_free(&arena);
    return outcome;
}
