/* What linear algebra says about a problem, before any search. */
#pragma once

#include "base/writer.h"
#include "gf2/matrix.h"
#include "problem/options.h"
#include "problem/problem.h"

enum { MOST_SPREAD_NULLITY = 26, MOST_SPREAD_COSTS = 4096 };

struct cost_count {
    int64_t cost;
    uint64_t count;
};

struct analysis {
    struct arena arena;
    const flipopt_problem *problem;
    uint32_t rank, nullity; /* of the user's moves */
    uint32_t conditions;    /* one board in 2^conditions can be solved */
    uint32_t free_bits;     /* a solvable board has 2^free_bits solutions */
    bool solvable;
    word *solution, *witness;

    /* One a row, with no words if they are too large. The first `nullity` are the quiet patterns;
     * one more, if there is one, makes the hidden move. */
    struct matrix patterns;

    LIST(struct cost_count) spread; /* by rising cost; empty if it is too much work */
};

/* Free the arena even if this fails. */
bool analyse(struct analysis *analysis, const flipopt_problem *problem,
             const flipopt_options *options, flipopt_error *error);

void put_analysis_text(struct writer *out, const struct analysis *analysis);
void put_analysis_json(struct writer *out, const struct analysis *analysis);

/* Pieces of the text, which `explain` shares. */
void put_quiet_patterns(struct writer *out, const struct analysis *analysis, uint32_t most);
void put_spread(struct writer *out, const struct analysis *analysis, size_t most_lines);
void put_witness(struct writer *out, const struct analysis *analysis);
void put_power_of_two(struct writer *out, uint32_t exponent);

/* Draws the moves on a board that is small enough, and else lists the first few. */
void put_move_set(struct writer *out, const flipopt_problem *problem, const word *moves,
                  bool on_the_board);
bool is_drawable(const struct system *system);
