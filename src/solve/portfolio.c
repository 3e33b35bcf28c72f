/* With few free bits nothing rivals enumeration. With many, the native planner knows its work in
 * advance and the solvers do not, so a solver gets as much as the native method would take, and the
 * native method runs if that was not enough. That costs at most about twice the better of the two.
 * The planner needs work of its own to estimate well, so the budgets grow in rounds. They count
 * work, not time, so the choice is the same on every machine. */
#include "solve/portfolio.h"

#include "backend/glpk/backend.h"
#include "backend/native/backend.h"
#include "backend/sat/backend.h"

#include <inttypes.h>
#include <math.h>

enum { TERMS_A_FREE_BIT = 8, ALWAYS_ENUMERATED = 16, TERMS_A_DEARER_ONE = 8 };
#define ROOT_WORK_AN_ENTRY 2000.0 /* about what GLPK needs for an easy case */
#define LARGEST_GROWTH 32.0

/* The steps from the first equation to the furthest, where a step is a shared term. */
static uint32_t depth_of(const struct component *component, struct arena *arena)
{
    uint32_t *queue = NEW(arena, uint32_t, component->rows.lines), queued = 1, depth = 0;
    word *reached = bits_new(arena, component->rows.lines),
         *crossed = bits_new(arena, component->terms);
    if (arena->failed || !component->rows.lines)
        return 0;
    bits_flip(reached, 0);
    for (uint32_t next = 0, level_end = 1; next < queued; next++) {
        if (next == level_end) {
            level_end = queued;
            depth++;
        }
        FOR_ENTRIES (term, &component->rows, queue[next]) {
            if (bits_get(crossed, term))
                continue;
            bits_flip(crossed, term);
            FOR_ENTRIES (equation, &component->columns, term) {
                if (!bits_get(reached, equation))
                    queue[queued++] = equation;
                bits_set(reached, equation, true);
            }
        }
    }
    return depth;
}

/* Merging leaves a few terms dearer than the rest, even where all moves cost the same. */
static bool has_even_costs(const struct model *model)
{
    uint32_t terms = model->component->terms, dearer = 0;
    int64_t unit = common_divisor(model->costs, terms);
    for (uint32_t term = 0; term < terms; term++)
        dearer += imaxabs(model->costs[term]) > unit;
    return dearer <= terms / TERMS_A_DEARER_ONE;
}

/* Cores beat cuts where they stay local and are paid off whole: on a lattice, which is deeper than
 * any expander, and with even costs. Elsewhere GLPK is faster, if it can take the costs. */
static bool pick_solver(const struct model *model, int *solver, flipopt_error *error)
{
    const struct component *component = model->component;
    struct arena arena = {0};
    bool suits_cores =
        has_even_costs(model) && depth_of(component, &arena) > bit_length(component->rows.lines);
    bool ok = !arena.failed || out_of_memory(error);
    arena_free(&arena);
    *solver = suits_cores || !glpk_takes_costs(model->costs, component->terms) ? BACKEND_SAT
                                                                               : BACKEND_GLPK;
    return ok;
}

static bool is_over(struct search *search)
{
    return search_is_proved(search) || search->infeasible || watch_stopped(search->watch);
}

bool portfolio_search(struct search *search, int *used, flipopt_error *error)
{
    const struct component *component = search->model->component;
    *used = BACKEND_NATIVE;
    if (component->signatures.words &&
        component->nullity <= MAX(component->terms / TERMS_A_FREE_BIT, ALWAYS_ENUMERATED))
        return native_search(search, error);

    search->budget = ROOT_WORK_AN_ENTRY * (sparse_ones(&component->rows) + 1);
    for (;;) {
        *used = BACKEND_NATIVE;
        if (!native_search(search, error))
            return false;
        if (is_over(search))
            return true;
        search->budget =
            fmin(fmax(search->estimate, search->budget), LARGEST_GROWTH * search->budget);
        if (!pick_solver(search->model, used, error) ||
            !(*used == BACKEND_GLPK ? glpk_search : sat_search)(search, error))
            return false;
        if (is_over(search))
            return true;
        search->budget *= 2;
    }
}
