/* Information-set decoding. An information set is as many terms as the nullity, with independent
 * signatures, so that their bits fix the whole solution. The solutions that pay for few of them
 * are few, and can be listed. */
#pragma once

#include "backend/native/shared/packed.h"
#include "base/random.h"
#include "base/threads.h"

struct decoder {
    struct coset *coset;
    struct packed packed; /* each pattern has exactly one term of the set, and the start none */
    word *tile;           /* the patterns again */
    word *sums[MOST_THREADS];
    uint32_t *shuffled;
    struct random random;
    double words; /* for estimates */
    double share; /* of the search that is done */
};

bool decoder_init(struct decoder *decoder, struct coset *coset);

/* Takes the first independent terms of the list, which must hold a whole set. False if it was
 * stopped. */
bool decoder_use_set(struct decoder *decoder, const uint32_t *terms, uint32_t count);

/* Offers every solution that pays for exactly so many terms of the set. False if it was stopped. */
bool decoder_list(struct decoder *decoder, uint32_t paid);

/* Looks for a good incumbent on random sets, for about so much work. */
void decoder_probe(struct decoder *decoder, double work);

/* The planner's units. */
double set_work(const struct coset *coset, double words);
double listing_work(const struct decoder *decoder, uint32_t paid);
