#include "backend/search.h"

#include "problem/system.h"

bool search_start(struct search *search, struct arena *arena)
{
    const struct model *model = search->model;
    search->best = bits_new(arena, model->component->terms);
    search->found = search->infeasible = false;
    search->bound = INT64_MIN;
    search_raise_bound(search, cost_floor(model->costs, model->component->terms));
    return search->best != NULL;
}

void search_offer(struct search *search, const word *terms)
{
    uint32_t count = search->model->component->terms;
    int64_t cost = cost_of(search->model->costs, terms, count);
    if (search->found && cost >= search->cost)
        return;
    bits_copy(search->best, terms, count);
    search->found = true;
    search->cost = cost;
    if (!search->silent)
        watch_incumbent(search->watch, search->cost_elsewhere + cost);
}

void search_raise_bound(struct search *search, int64_t bound)
{
    const struct model *model = search->model;
    if (bound <= search->bound)
        return;
    int64_t excess =
        (cost_of(model->costs, model->start, model->component->terms) - bound) % model->step;
    search->bound = bound + (excess < 0 ? excess + model->step : excess);
    if (!search->silent)
        watch_bound(search->watch, search->bound_elsewhere + search->bound);
}
