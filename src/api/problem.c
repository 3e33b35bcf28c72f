/* Problems that a program builds. */
#include "problem/problem.h"

const char *flipopt_version(void)
{
    return FLIPOPT_VERSION;
}

static bool copy_columns(struct system *system, size_t equations, const size_t *starts,
                         const size_t *toggled, flipopt_error *error)
{
    struct sparse_builder columns = {.arena = &system->arena};
    for (size_t move = 0; move < system->moves; move++) {
        if (starts[move] > starts[move + 1] || starts[move + 1] > starts[system->moves])
            return BAD_USAGE(error, "the starts must rise, but do not at move %zu", move);
        for (size_t i = starts[move]; i < starts[move + 1]; i++) {
            if (toggled[i] >= equations)
                return BAD_USAGE(error, "move %zu toggles equation %zu, but there are %zu", move,
                                 toggled[i], equations);
            builder_add(&columns, (uint32_t)toggled[i]);
        }
        if (builder_end_tidy_line(&columns, REPEATS_COUNT_ONCE) && !system->arena.failed)
            return BAD_USAGE(error, "move %zu toggles an equation twice", move);
    }
    return (builder_finish(&columns, (uint32_t)equations, &system->columns) &&
            system_finish(system)) ||
           out_of_memory(error);
}

static bool copy_costs(struct system *system, const int64_t *costs, flipopt_error *error)
{
    system->weighted = costs != NULL;
    if (costs)
        memcpy(system->costs, costs, system->moves * sizeof *costs);
    return system_check_costs(system, error);
}

flipopt_problem *flipopt_problem_new(size_t moves, size_t equations, const size_t *starts,
                                     const size_t *toggled, const int64_t *costs,
                                     flipopt_error *error)
{
    if (!check_size(moves, equations, 0, error) || (moves && !IS_GIVEN(starts, error)))
        return NULL;
    size_t entries = moves ? starts[moves] - starts[0] : 0;
    if (!check_size(0, 0, entries, error) || (entries && !IS_GIVEN(toggled, error)))
        return NULL;
    struct system *system = system_new();
    if (!system) {
        out_of_memory(error);
        return NULL;
    }
    system->moves = (uint32_t)moves;
    flipopt_problem *problem = NULL;
    if (copy_columns(system, equations, starts, toggled, error) &&
        copy_costs(system, costs, error)) {
        problem = problem_new(system, "<memory>", NULL);
        if (!problem)
            out_of_memory(error);
    }
    system_release(system);
    return problem;
}

bool flipopt_problem_set_rhs(flipopt_problem *problem, size_t equation, bool odd,
                             flipopt_error *error)
{
    if (!IS_GIVEN(problem, error))
        return false;
    if (problem->asks_distance)
        return BAD_USAGE(error, "a distance has no right-hand side");
    if (equation >= system_equations(problem->system))
        return BAD_USAGE(error, "there is no equation %zu among %u", equation,
                         system_equations(problem->system));
    bits_set(problem->rhs, (uint32_t)equation, odd);
    return true;
}

bool flipopt_problem_set_costs(flipopt_problem *problem, const int64_t *costs, flipopt_error *error)
{
    if (!IS_GIVEN(problem, error))
        return false;
    if (problem->asks_distance)
        return BAD_USAGE(error, "a distance counts moves, and takes no costs");
    struct system *own = system_for_other_costs(problem->system);
    if (!own)
        return out_of_memory(error);
    own->decimals = problem->system->decimals;
    bool ok = copy_costs(own, costs, error);
    system_release(ok ? problem->system : own);
    problem->system = ok ? own : problem->system;
    return ok;
}

/* A stabilizer that is no word of the code is nearly always the wrong matrix. */
static bool check_stabilizers(const flipopt_problem *code, const flipopt_problem *stabilizers,
                              flipopt_error *error)
{
    const struct system *checks = code->system;
    const struct sparse *rows = &stabilizers->system->rows;
    if (is_error_model(checks))
        return BAD_USAGE(error,
                         "%s: an error model's observables say which words count, so it "
                         "takes no stabilizers",
                         code->file);
    if (rows->width != checks->moves)
        return FAIL(error, FLIPOPT_ERROR_INPUT,
                    "%s: the stabilizers have %u columns, but %s has %u", stabilizers->file,
                    rows->width, code->file, checks->moves);
    struct arena arena = {0};
    word *failing = bits_new(&arena, system_equations(checks));
    bool ok = failing || out_of_memory(error);
    for (uint32_t row = 0; ok && row < rows->lines; row++) {
        FOR_ENTRIES (move, rows, row)
            sparse_xor_into(&checks->columns, move, failing);
        uint32_t first = bits_next(failing, 0, checks->cells);
        ok = first >= checks->cells ||
             FAIL(error, FLIPOPT_ERROR_INPUT,
                  "%s: row %u is no word of the code, since it fails row %u of %s",
                  stabilizers->file, row + 1, first + 1, code->file);
    }
    arena_free(&arena);
    return ok;
}

flipopt_problem *flipopt_distance_problem(const flipopt_problem *code,
                                          const flipopt_problem *stabilizers, flipopt_error *error)
{
    if (!IS_GIVEN(code, error) || (stabilizers && !check_stabilizers(code, stabilizers, error)))
        return NULL;
    if (has_hidden_move(code->system)) {
        error_set(error, FLIPOPT_ERROR_REFUSED, "%s: a puzzle with two goals has no distance",
                  code->file);
        return NULL;
    }
    struct system *counted = system_for_other_costs(code->system);
    flipopt_problem *problem = counted ? problem_new(counted, code->file, code->name) : NULL;
    system_release(counted);
    if (!problem) {
        out_of_memory(error);
        return NULL;
    }
    bits_clear(problem->rhs, system_equations(problem->system));
    problem->kind = code->kind;
    problem->asks_distance = true;
    problem->stabilizers = stabilizers ? system_retain(stabilizers->system) : NULL;
    return problem;
}

size_t flipopt_problem_move_count(const flipopt_problem *problem)
{
    return problem ? problem->system->moves : 0;
}

size_t flipopt_problem_equation_count(const flipopt_problem *problem)
{
    return problem ? system_equations(problem->system) : 0;
}

int flipopt_problem_decimals(const flipopt_problem *problem)
{
    return problem ? problem->system->decimals : 0;
}
