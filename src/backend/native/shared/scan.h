/* Runs a scanning kernel over all 2^bits choices, on all threads. */
#pragma once

#include "backend/native/shared/coset.h"

enum { MOST_SCAN_BITS = 62 };

struct scanner {
    struct coset *coset;
    struct scan scan; /* what the workers' scans have in common */
    uint32_t bits;
    unsigned threads;
    double share_before, share; /* of the whole search */

    /* The greatest weight of the scanned terms that is of interest, from this y on. */
    int64_t (*ceiling)(struct scanner *scanner, unsigned worker, word y);
    /* Under groups, `weight` is only a bound. */
    void (*found)(struct scanner *scanner, unsigned worker, word y, int64_t weight);
    void *context;
    bool is_abandoned; /* set by `found`, on one thread, to start no further task */
};

enum outcome scanner_run(struct scanner *scanner);

/* The `ceiling` for a scan of whole solutions whose places are their y. */
int64_t incumbent_ceiling(struct scanner *scanner, unsigned worker, word y);

/* The planner's units for a transform of terms whose weights add up to `total`. */
double transform_work(uint32_t terms, int64_t total, uint32_t bits);

/* Lanes of 1 << (the result) bytes hold the scores of weights that add up to `total`. */
uint32_t lane_width_for(int64_t total);
