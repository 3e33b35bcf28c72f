#include "backend/native/shared/kernel/kernel.h"

#ifdef __x86_64__
#ifdef EMULATED_AVX512 /* so that its tests run on any x86-64 */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define TARGET
#else
#include <immintrin.h>
#define TARGET __attribute__((target("avx512bw,avx512dq,avx512vbmi,avx512vpopcntdq,popcnt")))
#endif

#define KERNELS avx512_kernels
#define VECTOR_BYTES 64

typedef word vector __attribute__((vector_size(VECTOR_BYTES), may_alias));

TARGET static inline word byte_signs(vector v)
{
    return _mm512_movepi8_mask((__m512i)v);
}

TARGET static inline vector swap_bytes(vector v, uint32_t distance, vector partners)
{
    (void)distance;
    return (vector)_mm512_permutexvar_epi8((__m512i)partners, (__m512i)v);
}

TARGET static inline vector count_ones(vector v)
{
    return (vector)_mm512_popcnt_epi64((__m512i)v);
}

#include "backend/native/shared/kernel/kernels.inc"
#else
const struct kernels avx512_kernels = {0};
#endif
