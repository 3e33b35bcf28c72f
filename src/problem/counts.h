/* Arithmetic for systems with other than two states, in which a move is counted. */
#pragma once

#include "problem/system.h"

/* From 0 to states - 1; a counter that never wraps stays as it is. */
static inline int64_t wrapped(int64_t value, uint32_t states)
{
    return states == NEVER_WRAPS ? value : (value % states + states) % states;
}

/* The fewest presses that come to a count from 0 to states - 1. */
static inline int32_t presses_for(const struct system *system, int32_t count)
{
    return system->both_ways && 2 * count > (int32_t)system->states
               ? count - (int32_t)system->states
               : count;
}

static inline int64_t cost_of_count(const struct system *system, uint32_t move, int32_t count)
{
    int32_t presses = is_flat(system, move) ? count != 0 : presses_for(system, count);
    return system->costs[move] * (presses < 0 ? -presses : presses);
}

/* Of counts or presses, by column. */
int64_t cost_of_counts(const struct system *system, const int32_t *counts);

/* A bound that needs no search. */
int64_t count_floor(const struct system *system);

/* Adds to each equation what the presses add to it, without wrapping. */
void add_effects(const struct system *system, const int32_t *presses, int64_t *sums);
