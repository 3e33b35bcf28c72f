/* One back end's search of one model: what it is given, and what it hands back. */
#pragma once

#include "presolve/component.h"
#include "problem/options.h"
#include "problem/result.h"
#include "problem/watch.h"

struct search {
    const struct model *model;
    const flipopt_options *options;
    const struct system *system; /* for the classic methods, which work on the board itself */
    const struct sweep *sweep;   /* the native back end's own work on the component, or NULL */
    struct watch *watch;
    int64_t cost_elsewhere, bound_elsewhere; /* of the rest of the problem, for the events */
    double budget; /* give up rather than spend more work; about nanoseconds; 0 for no limit */
    bool silent;   /* send no news */

    word *best;
    bool found, infeasible;
    int64_t cost, bound;
    double estimate; /* the native planner's, in the budget's units */
    const char *method;
    struct work work;
};

/* Returns true also when it was stopped or gave up. */
typedef bool search_fn(struct search *search, flipopt_error *error);

/* Readies a search whose model, options and watch are set. */
bool search_start(struct search *search, struct arena *arena);

/* Keeps the solution if it is the cheapest so far. */
void search_offer(struct search *search, const word *terms);

/* No solution costs less than this. It is rounded up to a cost that can occur. */
void search_raise_bound(struct search *search, int64_t bound);

static inline bool search_is_proved(const struct search *search)
{
    return search->found && search->bound >= search->cost;
}

static inline bool search_uses(const struct search *search, unsigned technique)
{
    return !(search->options->without & technique);
}
