/* One of several runs that share out an input. Of many cases, each shard takes its own. A case that
 * stands alone goes to all of them, and they share its search. */
#pragma once

#include "base/common.h"

enum { MOST_CUT_MOVES = 20, MOST_SHARDS = 1 << MOST_CUT_MOVES, PART_FORMAT_VERSION = 1 };

struct shard {
    uint32_t index, count; /* the index is from 0; the count is 0 if there are no shards */
};

/* The shard's view of one case. */
struct shard_case {
    struct shard shard;
    bool stands_alone;
    uint64_t digest; /* of all that decides the answer */
};

/* The moves that cut a search: each way to force or forbid them is a cube, and the cubes go round
 * the shards. */
struct shard_share {
    uint32_t cut[MOST_CUT_MOVES], cut_count; /* none if the search is not shared */
    int64_t bound;                           /* no solution in the shard's cubes costs less */
};

static inline uint32_t shard_of_case(uint32_t number, uint32_t shard_count)
{
    return (number - 1) % shard_count;
}
