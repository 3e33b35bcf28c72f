#include "solve/backends.h"

#include "backend/glpk/backend.h"
#include "backend/native/backend.h"
#include "backend/native/kernel/kernel.h"
#include "backend/sat/backend.h"
#include "base/threads.h"
#include "solve/portfolio.h"

static const struct {
    struct choice choice;
    search_fn *search;
} backends[] = {
    [BACKEND_AUTO] = {{"auto", "choose from the problem's shape (default)"}, NULL},
    [BACKEND_GLPK] = {{"glpk", "a MIP with parity slacks, solved by GLPK"}, glpk_search},
    [BACKEND_SAT] = {{"sat", "clauses and cardinality bounds, solved by picosat"}, sat_search},
    [BACKEND_NATIVE] = {{"native", "flipopt's own enumerators"}, native_search},
};

const struct choice *backend_choices(size_t index)
{
    return index < COUNT_OF(backends) ? &backends[index].choice : NULL;
}

static bool select_backend(flipopt_options *options, flipopt_error *error)
{
    const struct {
        const char *name;
        bool given;
        int backend;
    } owned[] = {
        {"method", options->method != UNSET, BACKEND_NATIVE},
        {"formulation", options->formulation != UNSET, BACKEND_GLPK},
        {"search", options->search != UNSET, BACKEND_SAT},
        {"cardinality", options->cardinality != UNSET, BACKEND_SAT},
        {"xor-length", options->xor_length != 0, BACKEND_SAT},
        {"without", options->without & (TECHNIQUE_SUM_CUTS | TECHNIQUE_HEURISTIC), BACKEND_GLPK},
        {"without", options->without & (TECHNIQUE_STRATIFY | TECHNIQUE_SUM_CORES), BACKEND_SAT},
    };
    for (size_t i = 0; i < COUNT_OF(owned); i++) {
        if (!owned[i].given)
            continue;
        if (options->backend != BACKEND_AUTO && options->backend != owned[i].backend)
            return BAD_USAGE(error, "--%s is for the %s back end, not for %s", owned[i].name,
                             backends[owned[i].backend].choice.name,
                             backends[options->backend].choice.name);
        options->backend = owned[i].backend;
    }
    return true;
}

bool settle_options(flipopt_options *options, flipopt_error *error)
{
    if (method_is_classic(options->method)) {
        if (options->presolve == PRESOLVE_FULL)
            return BAD_USAGE(error, "--method=%s works on the board itself, without presolve",
                             method_choices((size_t)options->method)->name);
        options->presolve = PRESOLVE_NONE;
    }
    if (options->kernel != UNSET && !kernel_runs_here(options->kernel))
        return BAD_USAGE(error, "this machine cannot run the kernel %s",
                         kernel_choices((size_t)options->kernel)->name);
    if (options->formulation == FORMULATION_SLACK &&
        options->without & (TECHNIQUE_SUM_CUTS | TECHNIQUE_HEURISTIC))
        return BAD_USAGE(error, "--formulation=slack has no cuts and no heuristic to switch off");
    if (options->all && options->count)
        return BAD_USAGE(error,
                         "give --all or --count, not both; with --to=json, --all counts too");
    if (options->presolve == UNSET)
        options->presolve = PRESOLVE_FULL;
    if (options->threads == 0)
        options->threads = threads_available();
    return select_backend(options, error);
}

bool backend_accepts(const struct system *system, const flipopt_options *options,
                     flipopt_error *error)
{
    return options->backend == BACKEND_GLPK ? glpk_accepts(system, error)
                                            : native_accepts(system, options->method, error);
}

bool backend_search(struct search *search, int *used, flipopt_error *error)
{
    *used = search->options->backend;
    return *used == BACKEND_AUTO ? portfolio_search(search, used, error)
                                 : backends[*used].search(search, error);
}
