#include "backend/sat/backend.h"

#include "backend/sat/oracle.h"

const struct choice *search_choices(size_t index)
{
    static const struct choice searches[] = {
        [SEARCH_DESCEND] = {"descend", "ask for a cheaper solution until there is none"},
        [SEARCH_ASCEND] = {"ascend", "raise the bound until there is a solution"},
        [SEARCH_BINARY] = {"binary", "halve the gap"},
        [SEARCH_CORE] = {"core", "relax unsatisfiable cores (OLL), costliest first"},
    };
    return index < COUNT_OF(searches) ? &searches[index] : NULL;
}

/* Many free bits make for a sparse optimum and small cores. With few, the optimum is near half of
 * the terms, and the first model is already close to it. */
static int pick_strategy(const struct search *search)
{
    const struct component *component = search->model->component;
    if (search->options->search != UNSET)
        return search->options->search;
    return component->nullity >= component->terms / 4 ? SEARCH_CORE : SEARCH_DESCEND;
}

static void run_guarded(struct oracle *oracle, int strategy)
{
    if (setjmp(oracle->escape) != 0)
        return;
    oracle_open(oracle);
    if (strategy == SEARCH_CORE)
        search_by_cores(oracle);
    else
        search_by_bounds(oracle, strategy);
}

bool sat_search(struct search *search, flipopt_error *error)
{
    struct oracle oracle = {.search = search, .error = error};
    int strategy = pick_strategy(search);
    search->method = search_choices((size_t)strategy)->name;
    run_guarded(&oracle, strategy);
    search->work.counts[WORK_PROPAGATIONS] += oracle.propagations;
    search->work.variables += (uint64_t)oracle.cnf.variables;
    search->work.constraints += oracle.cnf.clauses;
    arena_free(&oracle.arena); /* all of picosat is in it, so it needs no reset */
    return !oracle.failed;
}
