#include "solve/pinned.h"

bool solve_pinned(const struct job *job, const struct pin *pins, uint32_t count, stages_fn *stages,
                  flipopt_result **result, flipopt_error *error)
{
    const struct system *original = job->problem->system;
    struct system system = {.moves = original->moves,
                            .states = 2,
                            .cells = original->cells,
                            .columns = original->columns,
                            .rows = original->rows,
                            .costs = original->costs,
                            .decimals = original->decimals,
                            .weighted = original->weighted,
                            .pins = original->pins,
                            .pin_count = original->pin_count,
                            .board = original->board};
    flipopt_problem problem = {.system = &system};
    struct prepared prepared;
    struct workspace workspace = {0};
    struct job pinned = {&problem, &prepared, job->options, job->watch, &workspace};
    prepared_init(&prepared, &system);
    *result = NULL;
    if (system_add_pins(&system, pins, count) &&
        (problem.rhs = bits_new(&system.arena, system_equations(&system)))) {
        bits_copy(problem.rhs, job->problem->rhs, system.cells);
        set_pinned_sides(&system, problem.rhs);
        *result = result_new(&pinned);
    }
    bool ok = *result ? stages(&pinned, *result, error) : out_of_memory(error);
    arena_free(&workspace.arena);
    prepared_free(&prepared);
    arena_free(&system.arena);
    return ok;
}
