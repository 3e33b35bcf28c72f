/* The optimum of a problem that is too large for a sample, by means that share nothing with
 * flipopt: schoolbook elimination, and a walk over all solutions. */
#pragma once

#include "support/sample.h"

/* NO_SOLUTION if there is none. The nullity is at most 24. */
int64_t walked_optimum(const flipopt_problem *problem);
