/* For the many servers whose AVX-512 can neither move bytes across a vector nor count ones. */
#include "backend/native/shared/kernel/kernel.h"

#ifdef __x86_64__
#ifdef EMULATED_AVX512 /* so that its tests run on any x86-64 */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define TARGET
#else
#include <immintrin.h>
#define TARGET __attribute__((target("avx512f,avx512bw,popcnt")))
#endif

#define KERNELS avx512bw_kernels
#define VECTOR_BYTES 64

typedef word vector __attribute__((vector_size(VECTOR_BYTES), may_alias));

TARGET static inline word byte_signs(vector v)
{
    return _mm512_movepi8_mask((__m512i)v);
}

/* Bytes move within each quarter, and then whole quarters do. */
TARGET static inline vector swap_bytes(vector v, uint32_t distance, vector partners)
{
    vector words = (vector){0, 1, 2, 3, 4, 5, 6, 7} ^ (distance / sizeof(word) & 6);
    return (vector)_mm512_permutexvar_epi64((__m512i)words,
                                            _mm512_shuffle_epi8((__m512i)v, (__m512i)partners));
}

/* Looks each nibble up, and adds the bytes of each word. */
TARGET static inline vector count_ones(vector v)
{
    const word nibbles = 0x0F0F0F0F0F0F0F0F, low = 0x0302020102010100, high = 0x0403030203020201;
    const __m512i ones = (__m512i)(vector){low, high, low, high, low, high, low, high};
    __m512i bytes = _mm512_add_epi8(_mm512_shuffle_epi8(ones, (__m512i)(v & nibbles)),
                                    _mm512_shuffle_epi8(ones, (__m512i)(v >> 4 & nibbles)));
    return (vector)_mm512_sad_epu8(bytes, _mm512_setzero_si512());
}

#include "backend/native/shared/kernel/kernels.inc"
#else
const struct kernels avx512bw_kernels = {0};
#endif
