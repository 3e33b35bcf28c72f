#include "backend/native/pairing/sieve.h"

static size_t count_below(const struct sieve *sieve, int64_t cutoff)
{
    size_t count = 0;
    for (size_t i = 0; i < sieve->count; i++)
        count += sieve->entries[i].key < cutoff;
    return count;
}

void sieve_tighten(struct sieve *sieve)
{
    int64_t low = sieve->cutoff, high = low; /* it seldom falls far, so gallop down from the top */
    for (int64_t stride = 1; count_below(sieve, low) > sieve->most; stride *= 2) {
        high = low - 1;
        low = MAX(low - stride, 0);
    }
    while (low < high) {
        int64_t middle = high - (high - low) / 2;
        if (count_below(sieve, middle) <= sieve->most)
            low = middle;
        else
            high = middle - 1;
    }
    size_t kept = 0;
    for (size_t i = 0; i < sieve->count; i++)
        if (sieve->entries[i].key < low)
            sieve->entries[kept++] = sieve->entries[i];
    sieve->count = kept;
    sieve->cutoff = low;
}
