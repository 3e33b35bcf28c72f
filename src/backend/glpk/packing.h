/* A small integer program with too many rows to write down: the greatest sum of values times
 * amounts, where the rows come as they are found to be violated. */
#pragma once

#include "backend/search.h"

struct packing {
    uint32_t columns;
    const int64_t *values, *most; /* by column; the least amount is 0 */
    void *context;

    /* Fills in a row that the point violates, as factors . amounts <= limit; or returns false. */
    bool (*find_row)(void *context, const double *point, double *factors, double *limit);
    void (*take)(void *context, const double *point); /* a whole one that violates no row */

    int64_t best, bound; /* only more than the former is wanted; none has more than the latter */
    int64_t enough;      /* stop once this much is found */
    uint64_t most_nodes; /* or 0 */
};

enum outcome solve_packing(struct packing *packing, struct watch *watch, flipopt_error *error);
