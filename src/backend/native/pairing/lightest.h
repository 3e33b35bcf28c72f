/* Finds each part's lightest entries: by a transform of all of them, or by pairing its quarters. */
#pragma once

#include "backend/native/pairing/sieve.h"

#include "backend/native/pairing/part.h"

/* In the planner's units, for so many entries. */
double listing_work_of(const struct part *part, double entries);

/* Each part keeps at most so many. `share` is the progress that this stands for. Even if it is
 * stopped, the bound rises to the least weights of the parts that are done. */
enum outcome keep_lightest(struct quartet *quartet, struct coset *coset, const size_t most[PARTS],
                           double share);

/* Shows the sieve every entry of the part that is below its cutoff. The quarters have weights. */
enum outcome sift_quarters(struct sieve *sieve, const struct part *part, struct coset *coset);
