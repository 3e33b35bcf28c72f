/* Sorts indices by a key. Equal keys keep rising indices, so the order is the same with every C
 * library. */
#pragma once

#include "base/arena.h"

#include <stdlib.h>

struct keyed {
    int64_t key;
    uint64_t index;
};

static inline int compare_keyed(const void *left, const void *right)
{
    const struct keyed *a = left, *b = right;
    return a->key != b->key ? ORDER(a->key, b->key) : ORDER(a->index, b->index);
}

static inline void sort_keyed(struct keyed *items, size_t count)
{
    if (count > 1)
        qsort(items, count, sizeof *items, compare_keyed);
}

/* The same order, sooner for many items, in scratch memory from the arena. */
bool sort_many_keyed(struct keyed *items, size_t count, struct arena *arena);

/* The index of the first sorted item whose key is at least this, or `count`. */
static inline size_t first_with_key(const struct keyed *items, size_t count, int64_t key)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (items[middle].key < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}
