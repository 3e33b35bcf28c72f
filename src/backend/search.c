#include "backend/search.h"

#include "problem/system.h"

bool search_start(struct search *search, struct arena *arena)
{
    const struct model *model = search->model;
    ASSERT(model->step > 0 && model_is_solved_by(model, model->start));
    search->best = bits_new(arena, model->component->terms);
    search->found = search->infeasible = false;
    search->bound = INT64_MIN;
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

void search_raise_bound(struct search *search, int64_t bound)
{
    const struct model *model = search->model;
    if (bound <= search->bound)
        return;
    int64_t excess = (model_cost(model, model->start) - bound) % model->step;
    search->bound = bound + (excess < 0 ? excess + model->step : excess);
    if (!search->silent)
        watch_bound(search->watch, search->bound_elsewhere + search->bound);
}
