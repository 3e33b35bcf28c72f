#include "problem/counts.h"

int64_t cost_of_counts(const struct system *system, const int32_t *counts)
{
    int64_t cost = 0;
    for (uint32_t move = 0; move < system->moves; move++)
        cost += cost_of_count(system, move, counts[move]);
    return cost;
}

int64_t count_floor(const struct system *system)
{
    int64_t once = cost_floor(system->costs, system->moves);
    ASSERT(system->states != NEVER_WRAPS || once == 0);
    return once * ((int64_t)system->states - 1);
}

void add_effects(const struct system *system, const int32_t *presses, int64_t *sums)
{
    for (uint32_t move = 0; move < system_columns(system); move++)
        FOR_COLUMN (place, system, move)
            sums[system->columns.entries[place]] +=
                (int64_t)factor_at(system, place) * presses[move];
}
