/* One case: a system and a right-hand side, and where they came from. */
#pragma once

#include "problem/system.h"

struct flipopt_problem {
    struct arena arena;
    struct system *system;
    word *rhs;    /* by equation */
    word *target; /* without a board: the cells that must end on; NULL for none */

    const struct kind *kind; /* NULL if a program built it */
    const char *file;
    const char *name; /* or NULL */
    uint32_t number;  /* in its file, from 1 */
    bool last;        /* of its file, as far as is known */
    bool wants_least; /* of the optima, the least in lexicographic order */
};

/* A case whose cells are all 0. It shares the system, and copies the names. */
flipopt_problem *problem_new(struct system *system, const char *file, const char *name);

/* Whether messages need its number. */
static inline bool is_one_of_several(const flipopt_problem *problem)
{
    return problem->number > 1 || !problem->last;
}

/* Fills in the right-hand side of the pins' equations. */
void set_pinned_sides(const struct system *system, word *rhs);
