#include "problem/result.h"

const char *status_name(flipopt_status status)
{
    static const char *const names[] = {"unknown", "feasible", "optimal", "unsolvable"};
    return names[status];
}

const char *work_name(enum work_kind kind)
{
    static const char *const names[WORK_KINDS] = {
        "nodes", "pivots", "cuts", "sat_calls", "propagations", "candidates", "states"};
    return names[kind];
}

void work_add(struct work *total, const struct work *more)
{
    for (size_t kind = 0; kind < WORK_KINDS; kind++)
        total->counts[kind] += more->counts[kind];
    total->variables += more->variables;
    total->constraints += more->constraints;
}

void flipopt_result_free(flipopt_result *result)
{
    if (result)
        arena_free(&result->arena);
}
