/* Checks answers against the problem as the user gave it. These share nothing with any search. */
#pragma once

#include "problem/problem.h"

/* Makes the moves, and leaves in `wrong` the equations that are then not met. */
void replay(const flipopt_problem *problem, const word *solution, word *wrong);

/* Fails as an internal error unless the moves solve the problem and cost so much. */
bool verify_solution(const flipopt_problem *problem, const word *solution, int64_t cost,
                     flipopt_error *error);

/* Fails as an internal error unless the equations add up to 0 = 1. */
bool verify_witness(const flipopt_problem *problem, const word *witness, flipopt_error *error);
