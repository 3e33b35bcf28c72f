#include "verify/replay.h"

#include "problem/names.h"

void replay(const flipopt_problem *problem, const word *solution, word *wrong)
{
    bits_copy(wrong, problem->rhs, system_equations(problem->system));
    sparse_sum_into(&problem->system->columns, solution, wrong);
}

bool verify_solution(const flipopt_problem *problem, const word *solution, int64_t cost,
                     flipopt_error *error)
{
    const struct system *system = problem->system;
    uint32_t equations = system_equations(system);
    struct arena arena = {0};
    word *wrong = bits_new(&arena, equations);
    if (!wrong)
        return out_of_memory(error);
    replay(problem, solution, wrong);
    uint32_t first_wrong = bits_next(wrong, 0, equations);
    arena_free(&arena);
    if (first_wrong < equations)
        return FAIL(error, FLIPOPT_ERROR_INTERNAL,
                    "internal check failed: the answer leaves %s wrong",
                    equation_name(system, first_wrong).text);
    int64_t recounted = cost_of(system->costs, solution, system_columns(system));
    return recounted == cost ||
           FAIL(error, FLIPOPT_ERROR_INTERNAL, "internal check failed: the answer costs %s, not %s",
                cost_text(system, recounted).text, cost_text(system, cost).text);
}

bool verify_witness(const flipopt_problem *problem, const word *witness, flipopt_error *error)
{
    const struct system *system = problem->system;
    bool holds = bits_dot(witness, problem->rhs, system_equations(system));
    for (uint32_t move = 0; holds && move < system_columns(system); move++)
        holds = !sparse_dot(&system->columns, move, witness);
    return holds || FAIL(error, FLIPOPT_ERROR_INTERNAL,
                         "internal check failed: the witness does not add up to 0 = 1");
}
