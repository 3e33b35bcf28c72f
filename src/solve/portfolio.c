/* With few free bits nothing rivals enumeration. With many, the native planner knows its work in
 * advance and GLPK does not, so GLPK gets as much as the native method would take, and the native
 * method runs if that was not enough. That costs at most about twice the better of the two.
 * The planner needs work of its own to estimate well, so the budgets grow in rounds.
 *
 * GLPK with cuts beats picosat on nearly all benchmarks; picosat stands in where the costs are too
 * large for GLPK. Budgets count work, not time, so the choice is the same on every machine. */
#include "solve/portfolio.h"

#include "backend/glpk/backend.h"
#include "backend/native/backend.h"
#include "backend/sat/backend.h"

#include <math.h>

enum { TERMS_A_FREE_BIT = 8, ALWAYS_ENUMERATED = 16 };
#define ROOT_WORK_AN_ENTRY 2000.0 /* about what GLPK needs for an easy case */
#define LARGEST_GROWTH 32.0

static bool is_over(struct search *search)
{
    return search_is_proved(search) || search->infeasible || watch_stopped(search->watch);
}

bool portfolio_search(struct search *search, int *used, flipopt_error *error)
{
    const struct component *component = search->model->component;
    bool glpk_is_exact = glpk_takes_costs(search->model->costs, component->terms);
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
        *used = glpk_is_exact ? BACKEND_GLPK : BACKEND_SAT;
        if (!(glpk_is_exact ? glpk_search : sat_search)(search, error))
            return false;
        if (is_over(search))
            return true;
        search->budget *= 2;
    }
}
