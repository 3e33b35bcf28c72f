#include "base/powers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { LIMB = 1000000000, LIMB_DIGITS = 9, BITS_A_LIMB = 29 };

void powers_multiply(struct powers *powers, uint32_t base, int64_t exponent)
{
    ASSERT(base <= LARGEST_BASE);
    for (uint32_t prime = 2; base > 1; prime++)
        for (; base % prime == 0; base /= prime)
            powers->exponents[prime] += exponent;
}

static double bits_in(const struct powers *powers)
{
    double bits = 0;
    for (uint32_t prime = 2; prime <= LARGEST_BASE; prime++)
        bits += (double)powers->exponents[prime] * log2(prime);
    return bits;
}

/* Returns the new number of limbs. */
static size_t multiply_limbs(uint32_t *limbs, size_t count, uint64_t factor)
{
    size_t i = 0;
    for (uint64_t carry = 0; i < count || carry; i++, carry /= LIMB) {
        carry += limbs[i] * factor;
        limbs[i] = (uint32_t)(carry % LIMB);
    }
    return i;
}

char *powers_in_decimal(struct arena *arena, const struct powers *powers)
{
    size_t most = (size_t)bits_in(powers) / BITS_A_LIMB + 2, count = 1;
    uint32_t *limbs = NEW(arena, uint32_t, most);
    char *text = NEW(arena, char, (most * LIMB_DIGITS) + 1);
    if (!limbs || !text)
        return NULL;
    limbs[0] = 1;
    for (uint32_t prime = 2; prime <= LARGEST_BASE; prime++) {
        for (int64_t left = powers->exponents[prime]; left > 0;) {
            uint64_t factor = 1;
            for (; left && factor * prime < LIMB; left--)
                factor *= prime;
            count = multiply_limbs(limbs, count, factor);
        }
    }
    for (char *at = text; count--;)
        at += snprintf(at, LIMB_DIGITS + 1, "%0*u", at == text ? 1 : LIMB_DIGITS,
                       limbs[count] % LIMB);
    return text;
}

char *power_of_two(struct arena *arena, uint32_t exponent)
{
    return powers_in_decimal(arena, &(struct powers){.exponents[2] = exponent});
}

void put_powers(struct writer *out, const struct powers *powers)
{
    bool is_small = bits_in(powers) <= 32;
    const char *before = "";
    int64_t product = 1;
    for (uint32_t prime = 2; prime <= LARGEST_BASE; prime++) {
        for (int64_t i = 0; is_small && i < powers->exponents[prime]; i++)
            product *= prime;
        if (!is_small && powers->exponents[prime]) {
            put(out, "%s%u^%" PRId64, before, prime, powers->exponents[prime]);
            before = " * ";
        }
    }
    if (is_small)
        put_number(out, product);
}
