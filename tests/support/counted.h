/* Small systems with more than two states, and their answers by brute force. */
#pragma once

#include "base/random.h"
#include "flipopt.h"

enum { MOST_COUNTED_SIDE = 12 };

struct counted_sample {
    unsigned states;
    bool both_ways;
    size_t moves, equations;
    uint8_t factors[MOST_COUNTED_SIDE][MOST_COUNTED_SIDE]; /* by equation and move */
    int32_t rhs[MOST_COUNTED_SIDE];
    int64_t costs[MOST_COUNTED_SIDE];
};

/* With at most `most_tries` ways to press. Most have a solution. */
void counted_random(struct counted_sample *sample, struct random *random, unsigned states,
                    uint64_t most_tries);

flipopt_problem *counted_problem(const struct counted_sample *sample);

/* NO_SOLUTION if there is none. */
int64_t counted_brute_force(const struct counted_sample *sample, uint64_t *optima);

/* Whether the result is a proof with this cost, whose presses or witness hold up. */
bool counted_result_is_right(const struct counted_sample *sample, const flipopt_result *result,
                             int64_t optimum);
