#include "backend/native/shared/kernel/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNELS avx2_kernels
#define VECTOR_BYTES 32
#define TARGET __attribute__((target("avx2,popcnt")))

typedef word vector __attribute__((vector_size(VECTOR_BYTES), may_alias));

TARGET static inline word byte_signs(vector v)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)v);
}

TARGET static inline vector swap_bytes(vector v, uint32_t distance, vector partners)
{
    __m256i within_halves = _mm256_shuffle_epi8((__m256i)v, (__m256i)partners);
    return (vector)(distance & 16 ? _mm256_permute4x64_epi64(within_halves, 0x4E) : within_halves);
}

/* Looks each nibble up, and adds the bytes of each word. */
TARGET static inline vector count_ones(vector v)
{
    const word nibbles = 0x0F0F0F0F0F0F0F0F, low = 0x0302020102010100, high = 0x0403030203020201;
    const __m256i ones = (__m256i)(vector){low, high, low, high};
    __m256i bytes = _mm256_add_epi8(_mm256_shuffle_epi8(ones, (__m256i)(v & nibbles)),
                                    _mm256_shuffle_epi8(ones, (__m256i)(v >> 4 & nibbles)));
    return (vector)_mm256_sad_epu8(bytes, _mm256_setzero_si256());
}

#include "backend/native/shared/kernel/kernels.inc"
#else
const struct kernels avx2_kernels = {0};
#endif
