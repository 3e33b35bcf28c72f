#include "support/counted.h"

#include "support/sample.h"

#include <stdlib.h>

void counted_random(struct counted_sample *sample, struct random *random, unsigned states,
                    uint64_t most_tries)
{
    *sample = (struct counted_sample){states, random_below(random, 3) == 0, .moves = 0};
    for (uint64_t tries = states; tries <= most_tries && sample->moves < MOST_COUNTED_SIDE;
         tries *= states)
        sample->moves++;
    sample->moves -= random_below(random, 2);
    sample->equations = 1 + random_below(random, (uint32_t)sample->moves + 1) % MOST_COUNTED_SIDE;
    bool has_ones = random_below(random, 2), has_costs = random_below(random, 3),
         is_solvable = random_below(random, 4);
    for (size_t move = 0; move < sample->moves; move++) {
        uint32_t planted = random_below(random, states);
        sample->costs[move] =
            has_costs ? (int64_t)random_below(random, 9) - (sample->both_ways ? 0 : 2) : 1;
        for (size_t row = 0; row < sample->equations; row++) {
            uint32_t factor =
                random_below(random, 2) * (has_ones ? 1 : random_below(random, states));
            sample->factors[row][move] = (uint8_t)factor;
            sample->rhs[row] =
                (int32_t)(((uint32_t)sample->rhs[row] + (is_solvable ? factor : row) * planted) %
                          states);
        }
    }
}

flipopt_problem *counted_problem(const struct counted_sample *sample)
{
    size_t starts[MOST_COUNTED_SIDE + 1] = {0}, rows[MOST_COUNTED_SIDE * MOST_COUNTED_SIDE],
                                      count = 0;
    uint8_t factors[MOST_COUNTED_SIDE * MOST_COUNTED_SIDE];
    for (size_t move = 0; move < sample->moves; starts[++move] = count) {
        for (size_t row = sample->equations; row--;) {
            rows[count] = row;
            factors[count] = sample->factors[row][move];
            count += factors[count] != 0;
        }
    }
    flipopt_problem *problem =
        flipopt_problem_new_modulo(sample->states, sample->both_ways, sample->moves,
                                   sample->equations, starts, rows, factors, sample->costs, NULL);
    if (!flipopt_problem_set_rhs_array(problem, sample->rhs, NULL))
        abort();
    return problem;
}

static int64_t cost_if_legal(const struct counted_sample *sample, const int32_t *presses)
{
    int64_t cost = 0;
    for (size_t row = 0; row < sample->equations; row++) {
        int32_t sum = -sample->rhs[row];
        for (size_t move = 0; move < sample->moves; move++)
            sum += sample->factors[row][move] * presses[move];
        if (sum % (int32_t)sample->states)
            return NO_SOLUTION;
    }
    for (size_t move = 0; move < sample->moves; move++)
        cost += sample->costs[move] * abs(presses[move]);
    return cost;
}

int64_t counted_brute_force(const struct counted_sample *sample, uint64_t *optima)
{
    int32_t least = sample->both_ways ? -((int32_t)sample->states - 1) / 2 : 0;
    int32_t presses[MOST_COUNTED_SIDE + 1];
    int64_t best = NO_SOLUTION;
    for (size_t move = 0; move <= MOST_COUNTED_SIDE; move++)
        presses[move] = least;
    for (*optima = 0; presses[sample->moves] == least;) {
        int64_t cost = cost_if_legal(sample, presses);
        *optima = (cost < best ? 0 : *optima) + (cost <= best && cost != NO_SOLUTION);
        best = cost < best ? cost : best;
        for (size_t move = 0; ++presses[move] == least + (int32_t)sample->states; move++)
            presses[move] = least;
    }
    return best;
}

static bool is_contradiction(const struct counted_sample *sample, const int32_t *multiples)
{
    for (size_t move = 0; move <= sample->moves; move++) {
        int32_t sum = 0;
        for (size_t row = 0; row < sample->equations; row++)
            sum += multiples[row] *
                   (move < sample->moves ? sample->factors[row][move] : sample->rhs[row]);
        if (sum % (int32_t)sample->states)
            return move == sample->moves;
    }
    return false;
}

bool counted_result_is_right(const struct counted_sample *sample, const flipopt_result *result,
                             int64_t optimum)
{
    int32_t values[MOST_COUNTED_SIDE];
    if (optimum == NO_SOLUTION)
        return flipopt_result_witness(result, values) && is_contradiction(sample, values);
    return flipopt_result_status(result) == FLIPOPT_STATUS_OPTIMAL &&
           flipopt_result_cost(result) == optimum && flipopt_result_presses(result, values) &&
           cost_if_legal(sample, values) == optimum;
}
