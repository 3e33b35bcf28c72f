/* Sorts indices by a key. Equal keys keep rising indices, so the order is the same with every C
 * library. */
#pragma once

#include "base/common.h"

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
