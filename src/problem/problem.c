#include "problem/problem.h"

void set_pinned_sides(const struct system *system, word *rhs)
{
    for (uint32_t i = 0; i < system->pin_count; i++)
        bits_set(rhs, system->cells + i, system->pins[i].forced);
}

flipopt_problem *problem_new(struct system *system, const char *file, const char *name)
{
    flipopt_problem *problem = NEW_OWNER(flipopt_problem);
    if (!problem)
        return NULL;
    struct arena *arena = &problem->arena;
    problem->system = system_retain(system);
    problem->rhs = bits_new(arena, system_equations(system));
    problem->sides = has_counts(system) ? NEW(arena, int32_t, system_equations(system)) : NULL;
    problem->file = arena_text(arena, file);
    problem->name = arena_text(arena, name);
    problem->number = 1;
    problem->last = true;
    if (arena->failed) {
        flipopt_problem_free(problem);
        return NULL;
    }
    for (uint32_t i = 0; i < system->pin_count; i++)
        set_side(problem, system->cells + i, system->pins[i].forced);
    return problem;
}

flipopt_problem *problem_like(const flipopt_problem *model)
{
    flipopt_problem *problem = problem_new(model->system, model->file, model->name);
    if (problem && model->goals &&
        !(problem->goals = arena_copy(&problem->arena, model->goals, model->system->cells, 1))) {
        flipopt_problem_free(problem);
        return NULL;
    }
    if (problem)
        problem->kind = model->kind;
    return problem;
}

void flipopt_problem_free(flipopt_problem *problem)
{
    if (!problem)
        return;
    system_release(problem->system);
    system_release(problem->stabilizers);
    arena_free(&problem->arena);
}
