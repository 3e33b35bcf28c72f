/* The rows of the tree: if one part has this entry and another has that, then a third has one of
 * those that fit both. Unlike a facet, such a row has only a few columns, so it keeps the LP fast.
 * Only rows that the LP's own solution violates are ever written. */
#pragma once

#include "backend/glpk/tables/master.h"

/* Three entries fit together exactly if their keys add up to 0. There is one set of keys for each
 * part that is left out. */
struct implications {
    word *keys[PARTS];           /* by column */
    struct keyed *by_key[PARTS]; /* the columns, by their part and key */
};

/* For the master's columns as they are. */
bool implications_init(struct implications *implications, struct master *master);

/* Adds the rows that the master's support violates, and counts them. */
size_t add_implications(const struct implications *implications, struct master *master);
