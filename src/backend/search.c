#include "backend/search.h"

#include "problem/counts.h"

bool search_start(struct search *search, struct arena *arena)
{
    const struct model *model = search->model;
    search->found = search->infeasible = false;
    search->bound = INT64_MIN;
    if (search->counted) {
        search_raise_bound(search, count_floor(search->counted->system));
        return (search->best_counts = NEW(arena, int32_t, system_columns(search->counted->system)));
    }
    ASSERT(model->step > 0 && model_is_solved_by(model, model->start));
    search->best = bits_new(arena, model->component->terms);
    search_raise_bound(search, cost_floor(model->costs, model->component->terms));
    return search->best != NULL;
}

static void keep(struct search *search, const word *terms, int64_t cost)
{
    ASSERT(!search->found || cost <= search->cost);
    bits_copy(search->best, terms, search->model->component->terms);
    search->found = true;
    search->cost = cost;
    if (!search->silent)
        watch_incumbent(search->watch, search->cost_elsewhere + cost);
}

void search_offer(struct search *search, const word *terms)
{
    ASSERT(model_is_solved_by(search->model, terms));
    int64_t cost = model_cost(search->model, terms);
    if (!search->found || cost < search->cost)
        keep(search, terms, cost);
}

void search_replace(struct search *search, const word *terms)
{
    ASSERT(model_is_solved_by(search->model, terms));
    keep(search, terms, model_cost(search->model, terms));
}

void search_offer_counts(struct search *search, const int32_t *counts)
{
    const struct system *system = search->counted->system;
    int64_t cost = cost_of_counts(system, counts);
    if (search->found && cost >= search->cost)
        return;
    memcpy(search->best_counts, counts, system_columns(system) * sizeof *counts);
    search->found = true;
    search->cost = cost;
    if (!search->silent)
        watch_incumbent(search->watch, cost);
}

void search_raise_bound(struct search *search, int64_t bound)
{
    const struct model *model = search->model;
    if (bound <= search->bound)
        return;
    int64_t step = search_step(search);
    int64_t excess = ((model ? model_cost(model, model->start) : 0) - bound) % step;
    search->bound = bound + (excess < 0 ? excess + step : excess);
    if (!search->silent)
        watch_bound(search->watch, search->bound_elsewhere + search->bound);
}
