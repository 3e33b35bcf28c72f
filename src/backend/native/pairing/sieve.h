/* Keeps the lightest of the entries that it is shown, and all or none of one weight. */
#pragma once

#include "backend/native/shared/kernel/kernel.h"
#include "base/sort.h"

struct sieve {
    _Alignas(WIDEST_VECTOR) struct keyed *entries; /* a cache line to itself */
    size_t count, most;                            /* there is room for twice the most */
    int64_t cutoff;
};

/* Lowers the cutoff to the highest that lets at most `most` entries through. */
void sieve_tighten(struct sieve *sieve);

static inline void sieve_add(struct sieve *sieve, word entry, int64_t weight)
{
    ASSERT(weight < sieve->cutoff && sieve->count < 2 * sieve->most);
    sieve->entries[sieve->count++] = (struct keyed){weight, entry};
    if (sieve->count == 2 * sieve->most)
        sieve_tighten(sieve);
}
