/* The SAT back end: the equations as clauses in one incremental picosat instance, and the cost
 * bounded by assumptions. */
#include "backend/sat/aptitude.h"
#include "backend/sat/oracle.h"

static const struct variant searches[] = {
    [SEARCH_DESCEND] = {{"descend", "ask for a cheaper solution until there is none"}, true, true},
    [SEARCH_ASCEND] = {{"ascend", "raise the bound until there is a solution"}, true, true},
    [SEARCH_BINARY] = {{"binary", "halve the gap"}, true, true},
    [SEARCH_CORE] = {{"core", "relax unsatisfiable cores (OLL), costliest first"}, true, true},
};

static const struct variant *search_at(size_t index)
{
    return index < COUNT_OF(searches) ? &searches[index] : NULL;
}

static const struct choice *search_choices(size_t index)
{
    return index < COUNT_OF(searches) ? &searches[index].choice : NULL;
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

static enum outcome search_with_oracle(struct search *search, flipopt_error *error)
{
    struct oracle oracle = {.search = search, .error = error};
    int strategy = pick_strategy(search);
    search->searcher.method = searches[strategy].choice.name;
    run_guarded(&oracle, strategy);
    search->work.counts[WORK_PROPAGATIONS] += oracle.propagations;
    search->work.variables += (uint64_t)oracle.cnf.variables;
    search->work.constraints += oracle.cnf.clauses;
    arena_free(&oracle.arena); /* all of picosat is in it, so it needs no reset */
    return oracle.outcome == FINISHED ? search_outcome(search) : oracle.outcome;
}

#define VALUES flipopt_options
#define GROUP GROUP_SOLVING

static const struct option own_options[] = {
    CHOICE("search", "sat: the order of the questions; by shape by default", IN(search),
           .choices = search_choices),
    CHOICE("cardinality", "sat: how the cost is counted; by size by default", IN(cardinality),
           .choices = encoding_choices),
    NUMBER("xor-length", "sat: cut XORs into pieces of at most N literals", IN(xor_length),
           .least = SHORTEST_XOR, .most = LONGEST_XOR),
    NO_MORE_OPTIONS,
};

const struct backend sat_backend = {
    .choice = {"sat", "clauses and cardinality bounds, solved by picosat"},
    .work_unit = WORK_SAT_CALLS,
    .options = own_options,
    .techniques = TECHNIQUE_STRATIFY | TECHNIQUE_SUM_CORES,
    .variant = search_at,
    .library = "picosat",
    .library_version = oracle_version,
    .aptitude = sat_aptitude,
    .search = search_with_oracle,
};
