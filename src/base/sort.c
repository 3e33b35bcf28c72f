#include "base/sort.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, FEW_ITEMS = 1024 };

static uint64_t field_of(const struct keyed *item, bool is_key)
{
    return is_key ? (uint64_t)item->key ^ (uint64_t)INT64_MIN : item->index;
}

/* Keeps the order of equals. */
static void sort_by_digit(struct keyed *to, const struct keyed *from, size_t count, bool is_key,
                          unsigned shift)
{
    size_t next[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        next[(field_of(&from[i], is_key) >> shift) % DIGITS + 1]++;
    for (size_t digit = 0; digit < DIGITS; digit++)
        next[digit + 1] += next[digit];
    for (size_t i = 0; i < count; i++)
        to[next[(field_of(&from[i], is_key) >> shift) % DIGITS]++] = from[i];
}

/* The bits in which the field differs among the items; none if they are in its order already. */
static uint64_t bits_to_sort(const struct keyed *items, size_t count, bool is_key)
{
    uint64_t differing = 0;
    bool is_sorted = true;
    for (size_t i = 1; i < count; i++) {
        differing |= field_of(&items[i], is_key) ^ field_of(items, is_key);
        is_sorted &= field_of(&items[i - 1], is_key) <= field_of(&items[i], is_key);
    }
    return is_sorted ? 0 : differing;
}

bool sort_many_keyed(struct keyed *items, size_t count, struct arena *arena)
{
    if (count <= FEW_ITEMS) {
        sort_keyed(items, count);
        return true;
    }
    struct keyed *spare = arena_resize(arena, NULL, count, sizeof *items), *from = items;
    for (int is_key = 0; spare && is_key <= 1; is_key++) {
        uint64_t bits = bits_to_sort(from, count, is_key);
        for (unsigned shift = 0; bits; bits >>= DIGIT_BITS, shift += DIGIT_BITS) {
            struct keyed *to = from == items ? spare : items;
            sort_by_digit(to, from, count, is_key, shift);
            from = to;
        }
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
    arena_release(arena, spare);
    return !arena->failed;
}
