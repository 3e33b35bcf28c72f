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
    };
    return index < COUNT_OF(choices) ? &choices[index] : NULL;
}

#define AT(field) .offset = offsetof(flipopt_options, field)

static const struct option table[] = {
    {{"from", "the kind of input; detected by default"},
     "KIND",
     OPTION_CHOICE,
     AT(from),
     kind_choices},
    {{"case", "take only this case of the file"},
     "N",
     OPTION_NUMBER,
     AT(only_case),
     NULL,
     1,
     UINT32_MAX},
    {{"rule", "what a press toggles: a name, or a stencil file"},
     "RULE",
     OPTION_FILE,
     AT(rule),
     rule_choices},
    {{"wrap", "join the grid's edges into a torus"}, NULL, OPTION_FLAG, AT(wrap)},
    {{"target", "how the grid must end: a name, or a grid file"},
     "TARGET",
     OPTION_FILE,
     AT(target),
     target_choices},
    {{"weights", "a cost for each move"}, "FILE", OPTION_FILE, AT(weights)},
    {{"probabilities", "a probability p for each move; it costs ln((1-p)/p)"},
     "FILE",
     OPTION_FILE,
     AT(probabilities)},
    {{"forbid", "moves that may not be made, as in r1c1,r2c3"}, "MOVES", OPTION_LIST, AT(forbid)},
    {{"force", "moves that must be made"}, "MOVES", OPTION_LIST, AT(force)},
    {{"start", "the vertices of a graph that start on, as bits"}, "FILE", OPTION_FILE, AT(start)},
    {{"syndrome", "a code's right-hand sides, one a line"}, "FILE", OPTION_FILE, AT(syndrome)},
    {{"transpose", "swap a code's rows and columns"}, NULL, OPTION_FLAG, AT(transpose)},
    {{"judge-only", "seek no optimum where the judge asks for none"},
     NULL,
     OPTION_FLAG,
     AT(judge_only)},

    {{"backend", "who searches"}, "NAME", OPTION_CHOICE, AT(backend), backend_choices},
    {{"presolve", "which model is searched"},
     "MODE",
     OPTION_CHOICE,
     AT(presolve),
     presolve_choices},
    {{"cross-check", "when to solve again natively, and compare"},
     "WHEN",
     OPTION_CHOICE,
     AT(cross_check),
     cross_check_choices},
    {{"method", "native: the method; planned by default"},
     "NAME",
     OPTION_CHOICE,
     AT(method),
     method_choices},
    {{"kernel", "the instruction set; the fastest by default"},
     "NAME",
     OPTION_CHOICE,
     AT(kernel),
     kernel_choices},
    {{"formulation", "glpk: the model"},
     "NAME",
     OPTION_CHOICE,
     AT(formulation),
     formulation_choices},
    {{"search", "sat: the order of the questions; by shape by default"},
     "NAME",
     OPTION_CHOICE,
     AT(search),
     search_choices},
    {{"cardinality", "sat: how the cost is counted; by size by default"},
     "NAME",
     OPTION_CHOICE,
     AT(cardinality),
     encoding_choices},
    {{"xor-length", "sat: cut XORs into pieces of at most N literals"},
     "N",
     OPTION_NUMBER,
     AT(xor_length),
     NULL,
     SHORTEST_XOR,
     LONGEST_XOR},
    {{"without", "switch techniques off, to see their worth"},
     "LIST",
     OPTION_SET,
     AT(without),
     technique_choices},
    {{"all", "list every optimum"}, NULL, OPTION_FLAG, AT(all)},
    {{"count", "count the optima"}, NULL, OPTION_FLAG, AT(count)},
    {{"time-limit", "stop each search after so long"}, "SECONDS", OPTION_SECONDS, AT(time_limit)},
    {{"threads", "all cores work by default"},
     "N",
     OPTION_NUMBER,
     AT(threads),
     NULL,
     1,
     MOST_THREADS},
    {{"verbose", "say what was chosen, and why"}, NULL, OPTION_FLAG, AT(verbose)},

    {{"bound", "cnf, xcnf: allow a total cost of at most K"}, "K", OPTION_TEXT, AT(bound)},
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
