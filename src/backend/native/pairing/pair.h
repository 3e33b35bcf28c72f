/* Two parts together. An entry of each fixes most of a solution, but the two need not fit together,
 * and may leave some bits open. They fit if their keys are equal, and then they and a completion of
 * the open bits give every other entry by a linear map. */
#pragma once

#include "backend/native/pairing/part.h"

enum { PAIRS = PARTS * (PARTS - 1) / 2 };
enum role { FIRST, SECOND, THIRD, FOURTH };

/* The shares of the first entry, the second and the completion in some word. */
enum { OPEN = SECOND + 1 };
struct view {
    word of[OPEN + 1][WORD_BITS];
};

struct pair {
    const struct part *parts[PARTS]; /* by role */
    word to_key[SECOND + 1][WORD_BITS];
    uint32_t key_bits, open_bits;
    struct view entry[PARTS]; /* for THIRD and FOURTH */
    struct view whole;        /* of quarters: the entry of their part */
};

/* The whole has so many bits. */
bool pair_init(struct pair *pair, struct arena *arena, const struct quartet *quartet, size_t index,
               uint32_t rank);

/* Entries of one part, lightest first. */
struct run {
    const struct keyed *entries;
    size_t count;
};

/* Applies a linear map to each entry, a byte at a time. */
word *map_run(struct arena *arena, const word *images, struct run run);

/* Each entry of the first run fits each of the second. */
struct group {
    struct run runs[SECOND + 1];
};

struct groups {
    LIST(struct group) list;
};

/* By rising key. */
bool list_groups(struct groups *groups, struct arena *arena, const struct pair *pair);

static inline word seen_in(const struct view *view, word first, word second, word completion)
{
    return apply_map(view->of[FIRST], first) ^ apply_map(view->of[SECOND], second) ^
           apply_map(view->of[OPEN], completion);
}

/* Whether the first two of these margins are the best two. Of equals, the earlier part wins, so
 * each solution has exactly one such pair. */
bool is_best_pair(const struct pair *pair, const int64_t margins[PARTS]);
