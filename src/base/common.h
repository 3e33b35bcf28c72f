/* The few words that every file uses. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An invariant. The tests, the sanitizer runs and the fuzzers check it. Any other build compiles
 * it, so that it cannot rot, and then drops it. */
#ifndef ASSERTIONS
#define ASSERTIONS 0
#endif
#define ASSERT(invariant) assert(!ASSERTIONS || (invariant))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* For qsort: -1, 0 or 1. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* No such move, equation or term. */
#define NONE UINT32_MAX

static inline int64_t greatest_common_divisor(int64_t a, int64_t b)
{
    return a ? greatest_common_divisor(b % a, a) : b;
}

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
