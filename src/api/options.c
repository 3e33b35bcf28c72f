/* The library's options, by name. */
#include "api/option.h"
#include "backend/glpk/backend.h"
#include "backend/native/backend.h"
#include "backend/native/kernel/kernel.h"
#include "backend/sat/backend.h"
#include "base/threads.h"
#include "encode/counter.h"
#include "puzzle/board.h"
#include "puzzle/kind.h"
#include "solve/backends.h"

static const struct choice *presolve_choices(size_t index)
{
    static const struct choice choices[] = {
        [PRESOLVE_FULL] = {"full", "fix, merge and split the moves (default, but not for export)"},
        [PRESOLVE_NONE] = {"none", "the textbook model"},
    };
    return index < COUNT_OF(choices) ? &choices[index] : NULL;
}

static const struct choice *cross_check_choices(size_t index)
{
    static const struct choice choices[] = {
        [CROSS_CHECK_AUTO] = {"auto", "after glpk and sat, if it is little work (default)"},
        [CROSS_CHECK_ALWAYS] = {"always", "after every back end, however long it takes"},
        [CROSS_CHECK_NEVER] = {"never", "only replay the answer"},
    };
    return index < COUNT_OF(choices) ? &choices[index] : NULL;
}

/* In the order of the TECHNIQUE bits. */
static const struct choice *technique_choices(size_t index)
{
    static const struct choice choices[] = {
        {"sum-cuts", "glpk: cuts from sums of rows"},
        {"heuristic", "glpk: incumbents from the most reliable columns"},
        {"parity", "bounds in steps of two, where all costs share a parity"},
        {"stratify", "sat: the costliest moves first"},
        {"sum-cores", "sat: the first cores from sums of rows"},
    };
    return index < COUNT_OF(choices) ? &choices[index] : NULL;
}

#define VALUES flipopt_options

static const struct option table[] = {
    NAMED("from", "KIND", "the kind of input; detected by default", OPTION_CHOICE, from,
          kind_choices),
    NUMBER("case", "take only this case of the file", only_case, 1, UINT32_MAX),
    NAMED("rule", "RULE", "what a press toggles: a stencil file, or a name", OPTION_FILE, rule,
          rule_choices),
    FLAG("wrap", "join the grid's edges into a torus", wrap),
    NAMED("target", "TARGET", "how the grid must end: a grid file, or a name", OPTION_FILE, target,
          target_choices),
    PLAIN("weights", "FILE", "a cost for each move", OPTION_FILE, weights),
    PLAIN("probabilities", "FILE", "a probability p for each move; it costs ln((1-p)/p)",
          OPTION_FILE, probabilities),
    PLAIN("forbid", "MOVES", "moves that may not be made, as in r1c1,r2c3", OPTION_LIST, forbid),
    PLAIN("force", "MOVES", "moves that must be made", OPTION_LIST, force),
    PLAIN("start", "FILE", "the vertices of a graph that start on, as bits", OPTION_FILE, start),
    PLAIN("syndrome", "FILE", "a code's right-hand sides, one a line", OPTION_FILE, syndrome),
    FLAG("transpose", "swap a code's rows and columns", transpose),
    FLAG("judge-only", "library only: poj1830's moves cost 0, as its judge only counts",
         judge_only),

    NAMED("backend", "NAME", "who searches", OPTION_CHOICE, backend, backend_choices),
    NAMED("presolve", "MODE", "which model is searched", OPTION_CHOICE, presolve, presolve_choices),
    NAMED("cross-check", "WHEN", "when to solve again natively, and compare", OPTION_CHOICE,
          cross_check, cross_check_choices),
    NAMED("method", "NAME", "native: the method; planned by default", OPTION_CHOICE, method,
          method_choices),
    NAMED("kernel", "NAME", "the instruction set; the fastest by default", OPTION_CHOICE, kernel,
          kernel_choices),
    NAMED("formulation", "NAME", "glpk: the model", OPTION_CHOICE, formulation,
          formulation_choices),
    NAMED("search", "NAME", "sat: the order of the questions; by shape by default", OPTION_CHOICE,
          search, search_choices),
    NAMED("cardinality", "NAME", "sat: how the cost is counted; by size by default", OPTION_CHOICE,
          cardinality, encoding_choices),
    NUMBER("xor-length", "sat: cut XORs into pieces of at most N literals", xor_length,
           SHORTEST_XOR, LONGEST_XOR),
    NAMED("without", "LIST", "switch techniques off, to see their worth", OPTION_SET, without,
          technique_choices),
    FLAG("all", "list every optimum", all),
    FLAG("count", "count the optima", count),
    PLAIN("time-limit", "SECONDS", "stop each search after so long", OPTION_SECONDS, time_limit),
    NUMBER("threads", "all cores work by default", threads, 1, MOST_THREADS),
    FLAG("verbose", "say what was chosen, and why", verbose),

    PLAIN("bound", "K", "cnf, xcnf: allow a total cost of at most K", OPTION_TEXT, bound),
};

const struct option *library_option(size_t index)
{
    return index < COUNT_OF(table) ? &table[index] : NULL;
}

static const struct choice *option_choices(size_t index)
{
    return index < COUNT_OF(table) ? &table[index].choice : NULL;
}

flipopt_options *flipopt_options_new(flipopt_error *error)
{
    flipopt_options *options = NEW_OWNER(flipopt_options);
    if (!options) {
        out_of_memory(error);
        return NULL;
    }
    struct arena arena = options->arena;
    *options = default_options();
    options->arena = arena;
    return options;
}

bool flipopt_options_set(flipopt_options *options, const char *name, const char *value,
                         flipopt_error *error)
{
    int index;
    return choose(option_choices, "option", name, &index, error) &&
           option_store(&table[index], options, &options->arena, value, error);
}

void flipopt_options_free(flipopt_options *options)
{
    if (options)
        arena_free(&options->arena);
}
