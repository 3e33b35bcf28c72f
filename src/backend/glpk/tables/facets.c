#include "backend/glpk/tables/facets.h"

#include "base/random.h"

#include <inttypes.h>

enum { MOST_TRIPLE_RANK = 18 };
#define LEAST_VIOLATION (WHOLE_SHARE / 20)

/* Each basis vector that depends on those before it gives one triple. */
static void find_triples(struct triples *triples, const struct tables *tables, uint32_t left_out)
{
    struct span joint = {0};
    uint32_t part_of[WORD_BITS], bit_of[WORD_BITS];
    for (uint32_t p = 0; p < PARTS; p++) {
        const struct span *span = &tables->parts[p].span;
        for (uint32_t i = 0; p != left_out && i < span->rank; i++) {
            if (span_add(&joint, span->basis[i])) {
                part_of[joint.rank - 1] = p;
                bit_of[joint.rank - 1] = i;
            } else if (triples->rank[left_out] < MOST_TRIPLE_RANK) {
                word *triple = triples->basis[left_out][triples->rank[left_out]++];
                word others = span_coordinates(&joint, span->basis[i]);
                triple[p] = bit(i);
                FOR_ONES (j, &others, joint.rank)
                    triple[part_of[j]] |= bit(bit_of[j]);
            }
        }
    }
}

void triples_init(struct triples *triples, const struct tables *tables)
{
    memset(triples, 0, sizeof *triples);
    for (uint32_t p = 0; p < PARTS; p++)
        find_triples(triples, tables, p);
}

/* The only facet of a triple that can be violated takes the likelier value of each signature, and
 * if those add up to 0, the other value of the one that is least sure. */
static void settle_facet(struct facet *facet, int64_t *const means[PARTS], uint32_t left_out)
{
    uint32_t least_sure = NONE;
    int64_t least = INT64_MAX;
    facet->values = 0;
    facet->violation = -WHOLE_SHARE;
    for (uint32_t p = 0; p < PARTS; p++) {
        int64_t mean = means[p][facet->sums[p]];
        if (p == left_out)
            continue;
        facet->values |= (word)(mean < 0) << p;
        facet->violation += imaxabs(mean);
        least_sure = imaxabs(mean) < least ? p : least_sure;
        least = MIN(least, imaxabs(mean));
    }
    if (!parity(facet->values)) {
        facet->values ^= bit(least_sure);
        facet->violation -= 2 * least;
    }
    facet->values |= bit(left_out);
}

static size_t keep_if_deep(struct facet *facets, size_t count, size_t most, struct facet facet)
{
    if (count == most && facet.violation <= facets[most - 1].violation)
        return count;
    size_t at = MIN(count, most - 1);
    for (; at && facets[at - 1].violation < facet.violation; at--)
        facets[at] = facets[at - 1];
    facets[at] = facet;
    return MIN(count + 1, most);
}

size_t find_facets(const struct triples *triples, const struct tables *tables,
                   int64_t *const mixtures[PARTS], struct facet *facets, size_t most)
{
    enum { TIE_BREAK = 256 };
    struct random random = {0};
    size_t count = 0;
    for (uint32_t p = 0; p < PARTS; p++)
        walsh_transform(mixtures[p], tables->parts[p].span.rank);
    for (uint32_t left_out = 0; left_out < PARTS; left_out++) {
        struct facet facet = {.values = 0};
        for (word step = 1; step < bit(triples->rank[left_out]); step++) {
            int64_t sureness = -2 * WHOLE_SHARE; /* the part that is left out adds one whole */
            for (uint32_t p = 0; p < PARTS; p++) {
                facet.sums[p] ^= triples->basis[left_out][lowest_one(step)][p];
                sureness += imaxabs(mixtures[p][facet.sums[p]]);
            }
            if (sureness < LEAST_VIOLATION)
                continue;
            settle_facet(&facet, mixtures, left_out);
            /* Equally deep facets that lie close in the walk are much alike. */
            facet.violation += random_below(&random, TIE_BREAK);
            if (facet.violation >= LEAST_VIOLATION)
                count = keep_if_deep(facets, count, most, facet);
        }
    }
    return count;
}
