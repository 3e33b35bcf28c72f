/* Solutions laid out so that popcounts weigh them:
 *
 *     | terms with bit 2 of the weight | ... bit 1 | ... bit 0 | terms of weight 0 |
 *
 * Each plane fills whole words, and a term stands in the plane of every bit of its weight. The last
 * plane is not weighed. */
#pragma once

#include "backend/native/shared/coset.h"

struct packed {
    struct scale scale;
    struct matrix patterns; /* one quiet pattern a row */
    word *start;
    uint32_t *position; /* by term: one of its bits */
};

/* Packs the `count` terms that are listed, or all if the list is NULL. Pattern j is column j of
 * `signatures`, whose rows go by term. */
bool pack(struct packed *packed, struct arena *arena, const struct coset *coset,
          const struct matrix *signatures, const uint32_t *terms, uint32_t count);

/* About how many words all terms take. */
double packed_words(const struct coset *coset);

int64_t packed_weight(const struct packed *packed, const word *vector);

/* Offers a solution in which all terms are packed. */
void packed_offer(struct coset *coset, uint64_t place, const struct packed *packed,
                  const word *vector);

/* Room for so many vectors, for the kernel search_tile. */
word *tile_new(struct arena *arena, struct scale scale, size_t vectors);
void tile_store(word *tile, struct scale scale, size_t index, const word *vector);
