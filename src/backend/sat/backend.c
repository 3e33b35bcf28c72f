/* The SAT back end: the equations as clauses in one incremental picosat instance, and the cost
 * bounded by assumptions. */
#include "backend/sat/aptitude.h"
#include "backend/sat/oracle.h"

static const struct variant searches[] = {
    [SEARCH_DESCEND] = {{"descend", "ask for a cheaper solution until there is none"},
                        .on_textbook = true,
                        .on_presolved = true,
                        .states = FOR_ANY_STATES},
    [SEARCH_ASCEND] = {{"ascend", "raise the bound until there is a solution"},
                       .on_textbook = true,
                       .on_presolved = true,
                       .states = FOR_ANY_STATES},
    [SEARCH_BINARY] = {{"binary", "ask halfway between the bound and the best so far"},
                       .on_textbook = true,
                       .on_presolved = true,
                       .states = FOR_ANY_STATES},
    [SEARCH_CORE] = {{"core", "relax unsatisfiable cores (OLL), costliest first"},
                     .on_textbook = true,
                     .on_presolved = true},
    [SEARCH_TABLES] = {{"tables", "combine the cheapest entries of four parts"},
                       .on_presolved = true},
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
    if (search->options->search != UNSET && search->options->search != SEARCH_TABLES)
        return search->options->search;
    if (search->counted)
        return search->counted->system->states == NEVER_WRAPS ? SEARCH_BINARY : SEARCH_DESCEND;
    const struct component *component = search->model->component;
    return component->nullity >= component->terms / 4 ? SEARCH_CORE : SEARCH_DESCEND;
}

/* Whether an option is given that only the searches of the equations have a use for. */
static bool tunes_equations(const flipopt_options *options)
{
    return options->cardinality != UNSET || options->xor_length ||
           options->without & (TECHNIQUE_STRATIFY | TECHNIQUE_SUM_CORES);
}

static bool settle(flipopt_options *options, flipopt_error *error)
{
    return options->search != SEARCH_TABLES || !tunes_equations(options) ||
           BAD_USAGE(error, "--search=tables has no long XORs, no counter and no cores to tune");
}

static void run_guarded(struct oracle *oracle, int strategy, struct tabled *tabled)
{
    if (setjmp(oracle->escape) != 0)
        return;
    oracle_open(oracle);
    if (strategy == SEARCH_TABLES) {
        search_by_cubes(oracle, tabled);
        return;
    }
    oracle_add_equations(oracle);
    if (strategy == SEARCH_CORE)
        search_by_cores(oracle);
    else
        search_by_bounds(oracle, strategy);
}

static enum outcome consult_oracle(struct search *search, int strategy, struct tabled *tabled,
                                   flipopt_error *error)
{
    struct oracle oracle = {.search = search, .error = error};
    search->searcher.method = searches[strategy].choice.name;
    run_guarded(&oracle, strategy, tabled);
    search->work.counts[WORK_PROPAGATIONS] += oracle.propagations;
    search->work.variables += (uint64_t)oracle.cnf.variables;
    search->work.constraints += oracle.cnf.clauses;
    arena_free(&oracle.arena); /* all of picosat is in it, so it needs no reset */
    return oracle.outcome;
}

static enum outcome search_with_oracle(struct search *search, flipopt_error *error)
{
    const flipopt_options *options = search->options;
    int strategy = pick_strategy(search);
    struct table_policy policy = {.is_asked_for = options->search == SEARCH_TABLES,
                                  .alternative = searches[strategy].choice.name,
                                  .most_rank = MOST_TABLE_RANK};
    bool may_choose = !search->counted && options->search == UNSET && !tunes_equations(options) &&
                      may_pick_tables(options);
    struct arena arena = {0};
    struct tabled tabled;
    enum outcome outcome =
        policy.is_asked_for || may_choose ? tabled_init(&tabled, &arena, search, &policy) : REFUSED;
    if (outcome == REFUSED)
        outcome = consult_oracle(search, strategy, NULL, error);
    else
        while (outcome == FINISHED && tabled_next_round(&tabled))
            outcome = consult_oracle(search, SEARCH_TABLES, &tabled, error);
    arena_free(&arena);
    return outcome == FINISHED ? search_outcome(search) : outcome;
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
    .settle = settle,
    .aptitude = sat_aptitude,
    .search = search_with_oracle,
};
