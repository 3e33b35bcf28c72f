/* 16-byte vectors, which every x86-64 and AArch64 machine has. */
#include "backend/native/shared/kernel/kernel.h"

#define KERNELS portable_kernels
#define VECTOR_BYTES 16
#define TARGET

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the kernels number bytes from the low end");

typedef word vector __attribute__((vector_size(VECTOR_BYTES), may_alias));

static inline word byte_signs(vector v)
{
    const word signs = 0x8080808080808080, gather = 0x0002040810204081;
    return (v[0] & signs) * gather >> 56 | (v[1] & signs) * gather >> 56 << 8;
}

static inline vector swap_fields(vector v, word low_fields, unsigned bits)
{
    return (v & low_fields) << bits | (v >> bits & low_fields);
}

static inline vector swap_bytes(vector v, uint32_t distance, vector partners)
{
    (void)partners;
    if (distance & 1)
        v = swap_fields(v, 0x00FF00FF00FF00FF, 8);
    if (distance & 2)
        v = swap_fields(v, 0x0000FFFF0000FFFF, 16);
    if (distance & 4)
        v = swap_fields(v, 0x00000000FFFFFFFF, 32);
    return distance & 8 ? (vector){v[1], v[0]} : v;
}

static inline vector count_ones(vector v)
{
    v -= v >> 1 & 0x5555555555555555;
    v = (v & 0x3333333333333333) + (v >> 2 & 0x3333333333333333);
    v = (v + (v >> 4)) & 0x0F0F0F0F0F0F0F0F;
    v += v >> 8;
    v += v >> 16;
    return (v + (v >> 32)) & 0x7F;
}

#include "backend/native/shared/kernel/kernels.inc"
