/* SplitMix64 (Steele, Lea and Flood). Whole numbers only, so that a seed means the same on every
 * machine. */
#pragma once

#include "base/common.h"

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random)
{
    uint64_t mixed = random->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

/* Tells sequences of numbers apart, though not against malice. */
static inline uint64_t digest_add(uint64_t digest, uint64_t value)
{
    return random_next(&(struct random){random_next(&(struct random){digest}) ^ value});
}

/* The bias is below 2^-32. */
static inline uint32_t random_below(struct random *random, uint32_t limit)
{
    ASSERT(limit);
    return (uint32_t)(random_next(random) % limit);
}

static inline void random_shuffle(struct random *random, uint32_t *items, uint32_t count)
{
    for (; count > 1; count--) {
        uint32_t chosen = random_below(random, count), item = items[chosen];
        items[chosen] = items[count - 1];
        items[count - 1] = item;
    }
}
