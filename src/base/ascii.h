/* Letters and digits of ASCII. Those of <ctype.h> and <strings.h> follow the host's locale, and in
 * Turkish the small I is not i. */
#pragma once

#include "base/common.h"

#include <string.h>

#define DIGITS "0123456789"

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char small_letter(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c | 0x20 : c);
}

static inline bool is_letter(char c)
{
    return small_letter(c) >= 'a' && small_letter(c) <= 'z';
}

/* Unlike strchr, this does not find the 0 that ends a text. */
static inline bool is_one_of(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set;
}

/* How many bytes of UTF-8 the control character at `at` has; 0 if it is another character. */
static inline size_t control_at(const char *at)
{
    unsigned char first = (unsigned char)*at;
    return first == 0xC2 && (at[1] & 0xE0) == 0x80 ? 2 : first < ' ' || first == 0x7F;
}

/* Whatever the letter case. */
static inline bool starts_with(const char *text, const char *start)
{
    for (; *start && small_letter(*text) == small_letter(*start); start++)
        text++;
    return !*start;
}

/* What follows the last dot of the file's name, or "". The path may be NULL. */
static inline const char *extension_of(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}
