/* Small systems, and their answers by means that share nothing with flipopt. */
#pragma once

#include "base/random.h"
#include "flipopt.h"

enum { MOST_SAMPLE_SIDE = 160 };
#define NO_SOLUTION INT64_MAX

struct sample {
    size_t moves, equations;
    bool toggles[MOST_SAMPLE_SIDE][MOST_SAMPLE_SIDE]; /* by equation and move */
    bool rhs[MOST_SAMPLE_SIDE];
    int64_t costs[MOST_SAMPLE_SIDE];
};

/* Exactly this nullity, a solution, and about `degree` moves an equation. With `band`, an equation
 * mentions only moves that near each other. Every cost is 1. */
void sample_random(struct sample *sample, struct random *random, size_t moves, size_t nullity,
                   size_t degree, size_t band);

/* A board with a random solvable start. The rule is row-column if `is_fridge`, else plus. */
void sample_board(struct sample *sample, struct random *random, size_t height, size_t width,
                  bool is_fridge);

void sample_costs(struct sample *sample, struct random *random, int64_t least, int64_t most);

/* Adds a copy of an equation, or with `contradict` its opposite. */
void sample_repeat(struct sample *sample, size_t equation, bool contradict);

/* Copies a problem with at most one hidden move. */
void sample_of(struct sample *sample, const flipopt_problem *problem);

flipopt_problem *sample_problem(const struct sample *sample);

/* Over all subsets of the moves; `optima` may be NULL. */
int64_t brute_force(const struct sample *sample, uint64_t *optima);

/* By schoolbook elimination and all choices of the free moves. */
int64_t reference_optimum(const struct sample *sample);

/* Whether the result is a proof with this cost, whose moves or witness hold up. */
bool result_is_right(const struct sample *sample, const flipopt_result *result, int64_t optimum);

/* Options from words such as "backend=sat wrap". */
flipopt_options *options_from(const char *words);
