/* Numbers of any size that are products of small primes, such as counts of solutions. */
#pragma once

#include "base/arena.h"
#include "base/writer.h"

enum { LARGEST_BASE = 256 };

struct powers {
    int64_t exponents[LARGEST_BASE + 1]; /* by prime */
};

/* Multiplies by base^exponent. The base need not be a prime. */
void powers_multiply(struct powers *powers, uint32_t base, int64_t exponent);

/* In decimal, in the arena; or NULL. */
char *powers_in_decimal(struct arena *arena, const struct powers *powers);
char *power_of_two(struct arena *arena, uint32_t exponent);

/* For people: in decimal up to 2^32, and else as in "2^40 * 3^2". */
void put_powers(struct writer *out, const struct powers *powers);
