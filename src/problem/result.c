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

flipopt_status flipopt_result_status(const flipopt_result *result)
{
    return result ? result->status : FLIPOPT_STATUS_UNKNOWN;
}

int64_t flipopt_result_cost(const flipopt_result *result)
{
    return result ? result->cost : 0;
}

int64_t flipopt_result_bound(const flipopt_result *result)
{
    return result ? result->bound : 0;
}

bool flipopt_result_has_move(const flipopt_result *result, size_t move)
{
    return result && has_solution(result) && move < result->moves &&
           bits_get(result->solution, (uint32_t)move);
}

bool flipopt_result_in_witness(const flipopt_result *result, size_t equation)
{
    return result && result->status == FLIPOPT_STATUS_UNSOLVABLE && equation < result->equations &&
           bits_get(result->witness, (uint32_t)equation);
}

void flipopt_result_free(flipopt_result *result)
{
    if (result)
        arena_free(&result->arena);
}
