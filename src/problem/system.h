/* The matrix of a problem, with its costs, names and geometry: all that cases can share. It does
 * not change once it is finished. */
#pragma once

#include "base/error.h"
#include "base/table.h"
#include "gf2/sparse.h"

#include <stdatomic.h>

/* A forced or forbidden move. It is an equation of its own, so presolve, the back ends, the
 * exports and the witnesses need know nothing of it. */
struct pin {
    uint32_t move;
    bool forced;
};

/* On a board, cell i and move i are the same place, row by row. */
struct geometry {
    uint32_t height, width; /* 0 if there is no board */
    const char *rule;
    bool wrap;
    const char *symbols[2]; /* a cell that is off, and on */
    word *holes;            /* a hole's equation says that it is not pressed */
    word *ignored;          /* cells that may end either way; their equations are empty */
    word *target;           /* the board is the right-hand side plus this */
};

struct system {
    struct arena arena;
    struct system *base; /* or NULL; this one has costs of its own, and borrows all else from it */
    atomic_size_t owners;
    char apart[64]; /* so that counting owners does not evict what other threads are reading */

    uint32_t moves; /* the user's; "either colour wins" is a hidden column after them */
    uint32_t cells; /* the user's equations; one for each pin follows them */
    struct sparse columns, rows;
    int64_t *costs; /* by column, in units of 10^-decimals */
    int decimals;
    bool weighted; /* the user gave costs */

    /* Of an error model; else NULL. A move is an error, and a cell a detector. */
    struct sparse observables; /* by move: those that it flips */
    double *chances;           /* by move */

    struct pin *pins;
    uint32_t pin_count;

    struct geometry board;
    char **move_names, **cell_names; /* or NULL */
    struct table moves_by_name;      /* in small letters */
};

static inline uint32_t system_columns(const struct system *system)
{
    return system->columns.lines;
}

static inline uint32_t system_equations(const struct system *system)
{
    return system->rows.lines;
}

static inline bool has_hidden_move(const struct system *system)
{
    return system_columns(system) > system->moves;
}

static inline bool has_board(const struct system *system)
{
    return system->board.width != 0;
}

static inline bool is_error_model(const struct system *system)
{
    return system->chances;
}

/* The work on a matrix is shared by all systems with the same base. */
static inline struct system *base_of(struct system *system)
{
    return system->base ? system->base : system;
}

static inline bool is_hole(const struct system *system, uint32_t index)
{
    return has_board(system) && index < system->cells && bits_get(system->board.holes, index);
}

/* An empty system with one owner. */
struct system *system_new(void);
struct system *system_retain(struct system *system);
void system_release(struct system *system);

/* The same system with costs of its own, which start as 1, in whole units. */
struct system *system_for_other_costs(struct system *system);

/* Completes a system whose `columns` and `moves` are set: costs of 1, and the rows unless they
 * are set too. */
bool system_finish(struct system *system);

/* Adds an equation for each pin. The old matrix is left as it is. */
bool system_add_pins(struct system *system, const struct pin *pins, uint32_t count);

/* Fails if the costs' sizes add up to more than MOST_TOTAL_COST. */
bool system_check_costs(const struct system *system, flipopt_error *error);

/* Fails if a matrix of this size is over a limit. */
bool check_size(uint64_t moves, uint64_t equations, uint64_t entries, flipopt_error *error);

int64_t cost_of(const int64_t *costs, const word *chosen, uint32_t count);

/* The sum of the negative costs: a bound that needs no search. */
int64_t cost_floor(const int64_t *costs, uint32_t count);

/* The sum of the costs' sizes. */
int64_t cost_total(const int64_t *costs, uint32_t count);
