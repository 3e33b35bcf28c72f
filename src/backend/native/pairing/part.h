/* One of the four parts of the terms that `pairing` works with, and its lightest entries. An entry
 * is one way that the part can look in a solution: the values of its basis signatures. */
#pragma once

#include "backend/native/shared/coset.h"
#include "base/sort.h"
#include "tables/parts.h"

struct part {
    uint32_t *terms, count;
    int64_t total;
    struct span span; /* of its signatures */

    /* Exactly the entries that weigh less than the cutoff, lightest first. The key is the weight
     * and the index is the entry. */
    struct keyed *entries;
    size_t kept;
    int64_t cutoff;
};

/* Shares out the terms and finds the parts' ranks. It may spend so much work on better parts. */
bool parts_init(struct part parts[PARTS], struct coset *coset, double budget);

/* Transforms the part alone, and keeps at most `most` entries. `index` places it in the progress.
 */
enum outcome part_keep_lightest(struct part *part, struct coset *coset, size_t most,
                                uint32_t index);

/* Puts the entries in order, once all parts have theirs. */
void parts_sort(struct part parts[PARTS], const struct coset *coset);

/* How far below the cutoff the lightest entry is. */
static inline int64_t part_best_margin(const struct part *part)
{
    return part->kept ? part->cutoff - part->entries[0].key : 0;
}

/* Both parts' entries are kept in every solution that this finds; see pairing.c. */
enum outcome search_pairs(struct coset *coset, const struct part parts[PARTS], double work);
