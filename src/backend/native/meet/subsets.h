/* Small sets of terms, and a table of them by their syndromes: the equations that they change. */
#pragma once

#include "backend/native/shared/coset.h"
#include "base/sort.h"

enum { MOST_IN_A_SUBSET = 32 };

/* The terms by rising weight. One more follows them, which stands for the right-hand side. */
struct lineup {
    struct coset *coset;
    uint32_t count, index_bits;
    struct keyed *terms;     /* the key is the weight */
    int64_t *lightest;       /* by size: the least that so many terms weigh */
    struct matrix syndromes; /* a row for each */
    word *keys;              /* a random linear digest of each row */
};

struct subset {
    uint32_t size;
    uint32_t members[MOST_IN_A_SUBSET + 1]; /* places in the lineup */
    word key;
    int64_t weight;
};

/* For each syndrome of at most `depth` terms, the lightest such set that has it. */
struct subset_table {
    struct arena arena;
    const struct lineup *lineup;
    uint32_t depth, slot_bits;
    word *slots;  /* members, each plus 1, in fields of index_bits; 0 if empty */
    word *filter; /* a bit for each beginning of a key, small enough to stay in the cache */
};

enum { EXTRA_FILTER_BITS = 3 };

static inline void subset_push(struct subset *subset, const struct lineup *lineup, uint32_t member)
{
    ASSERT(subset->size <= MOST_IN_A_SUBSET);
    subset->members[subset->size++] = member;
    subset->key ^= lineup->keys[member];
    subset->weight += lineup->terms[member].key;
}

static inline void subset_pop(struct subset *subset, const struct lineup *lineup)
{
    uint32_t member = subset->members[--subset->size];
    subset->key ^= lineup->keys[member];
    subset->weight -= lineup->terms[member].key;
}

static inline uint32_t filter_bit(const struct subset_table *table, word key)
{
    return (uint32_t)(key >> (WORD_BITS - table->slot_bits - EXTRA_FILTER_BITS));
}

/* The number of sets of exactly so many terms. */
double count_subsets(const struct lineup *lineup, uint32_t size);

/* Whether a table of this depth would stay within its memory. */
bool subset_table_fits(const struct lineup *lineup, uint32_t depth);

/* Free its arena however this ends. */
enum outcome subset_table_fill(struct subset_table *table, uint32_t depth);

/* Whether the table has a set with the same syndrome. If so, that is `*match`. */
bool subset_table_find(const struct subset_table *table, const struct subset *subset,
                       struct subset *match);
