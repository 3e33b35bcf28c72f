/* Greedy: enumerating a sum merges the groups that differ by it, so take the sum that merges most.
 * Only differences from the first group are tried, only the best of those stay on a shortlist, and
 * merges are counted in a sample. A poor choice costs time, never exactness. */
#include "backend/native/groups.h"

#include "base/sort.h"
#include "base/table.h"
#include "gf2/span.h"

enum { SAMPLE = 256, SHORTLIST = 64, MOST_TERMS = 1 << 16 };

struct grouper {
    struct coset *coset;
    struct span enumerated;
    word *remainders; /* by group: its signatures, modulo the enumerated sums */
    uint32_t count;
    struct table known;    /* the remainders */
    struct keyed *choices; /* minus the merges, and the sum */
    uint32_t choice_count;
};

double grouping_work(const struct coset *coset)
{
    double sample = MIN(coset->terms, SAMPLE);
    return 12 * sample * (coset->terms + 0.5 * SHORTLIST * coset->nullity);
}

static void regroup(struct grouper *grouper)
{
    uint32_t count = 0;
    table_clear(&grouper->known);
    for (uint32_t group = 0; group < grouper->count; group++) {
        word *next = &grouper->remainders[count];
        *next = span_remainder(&grouper->enumerated, grouper->remainders[group]);
        count += table_intern(&grouper->known, &grouper->coset->arena, next, sizeof *next, count) ==
                 count;
    }
    grouper->count = count;
}

static int64_t count_merges(const struct grouper *grouper, word sum)
{
    word difference = span_remainder(&grouper->enumerated, sum);
    int64_t merges = 0;
    for (uint32_t group = 0; difference && group < MIN(grouper->count, SAMPLE); group++) {
        word partner = grouper->remainders[group] ^ difference;
        merges += table_find(&grouper->known, &partner, sizeof partner) != NONE;
    }
    return merges;
}

static void rank_choices(struct grouper *grouper)
{
    for (uint32_t i = 0; i < grouper->choice_count; i++)
        grouper->choices[i].key = -count_merges(grouper, grouper->choices[i].index);
    sort_keyed(grouper->choices, grouper->choice_count);
    grouper->choice_count = MIN(grouper->choice_count, SHORTLIST);
}

/* There are at least two groups. */
static word best_sum(struct grouper *grouper)
{
    rank_choices(grouper);
    if (grouper->choice_count == 0 || grouper->choices[0].key == 0) {
        grouper->choice_count = grouper->count - 1;
        for (uint32_t group = 1; group < grouper->count; group++)
            grouper->choices[group - 1].index = grouper->remainders[0] ^ grouper->remainders[group];
        rank_choices(grouper);
    }
    return grouper->choices[0].index;
}

/* Takes the enumerated bits from the differences within the groups, so that most terms have few.
 * `leaders` gets each group's first signature. */
static struct span describe_terms(struct groups *groups, const struct grouper *grouper,
                                  word *leaders)
{
    const struct coset *coset = grouper->coset;
    struct span span = {0};
    for (uint32_t term = 0; term < coset->terms; term++) {
        word signature = signature_of(coset, term);
        word remainder = span_remainder(&grouper->enumerated, signature);
        uint32_t group = groups->group_of[term] =
            table_find(&grouper->known, &remainder, sizeof remainder);
        if (group == groups->count)
            leaders[groups->count++] = signature;
        span_add(&span, signature ^ leaders[group]);
        groups->signatures[term] = span_coordinates(&span, signature ^ leaders[group]);
    }
    groups->bits = span.rank;
    return span;
}

/* Each leader that depends on the enumerated bits and on earlier leaders is one parity. */
static void describe_parities(struct groups *groups, struct span *span, const word *leaders)
{
    uint32_t group_at[WORD_BITS];
    for (uint32_t group = 0; group < groups->count; group++) {
        if (span_add(span, leaders[group])) {
            group_at[span->rank - 1] = group;
            continue;
        }
        assert(groups->parities < MOST_PARITIES);
        word sum = span_coordinates(span, leaders[group]), tie = bit(groups->parities);
        groups->demands[groups->parities++] = sum & low_bits(groups->bits);
        groups->ties[group] ^= tie;
        FOR_ONES (i, &sum, span->rank)
            if (i >= groups->bits)
                groups->ties[group_at[i]] ^= tie;
    }
}

bool find_groups(struct groups *groups, struct coset *coset, uint32_t most_bits)
{
    struct arena *arena = &coset->arena;
    if (coset->terms > MOST_TERMS)
        return false;
    struct grouper grouper = {
        .coset = coset,
        .remainders = arena_copy(arena, coset->signatures->words, coset->terms, sizeof(word)),
        .count = coset->terms,
        .choices = NEW(arena, struct keyed, coset->terms),
    };
    *groups = (struct groups){.group_of = NEW(arena, uint32_t, coset->terms),
                              .signatures = NEW(arena, word, coset->terms),
                              .ties = NEW(arena, word, coset->terms)};
    word *leaders = NEW(arena, word, coset->terms);
    if (arena->failed)
        return false;
    regroup(&grouper);
    while (!arena->failed &&
           grouper.count + grouper.enumerated.rank > coset->nullity + MOST_PARITIES) {
        if (grouper.enumerated.rank == most_bits)
            return false;
        span_add(&grouper.enumerated, best_sum(&grouper));
        regroup(&grouper);
    }
    if (arena->failed)
        return false;
    struct span span = describe_terms(groups, &grouper, leaders);
    describe_parities(groups, &span, leaders);
    return true;
}
