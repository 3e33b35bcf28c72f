#include "backend/native/backend.h"

#include "backend/native/method.h"
#include "backend/native/planner.h"

static const struct variant *variant_at(size_t index)
{
    return method_at(index) ? &method_at(index)->variant : NULL;
}

static const struct choice *method_choices(size_t index)
{
    return method_at(index) ? &method_at(index)->variant.choice : NULL;
}

/* The method that the options ask for, if it works on the board itself; else NULL. */
static const struct method *direct_method(const flipopt_options *options)
{
    const struct method *method =
        options->method == UNSET ? NULL : method_at((size_t)options->method);
    return method && !method->plan ? method : NULL;
}

static bool settle(flipopt_options *options, flipopt_error *error)
{
    const struct method *direct = direct_method(options);
    if (!direct || direct->variant.on_presolved)
        return true;
    if (options->presolve == PRESOLVE_FULL)
        return BAD_USAGE(error, "--method=%s works on the board itself, without presolve",
                         direct->variant.choice.name);
    options->presolve = PRESOLVE_NONE;
    return true;
}

static bool accepts(const struct system *system, const flipopt_options *options,
                    flipopt_error *error)
{
    const struct method *direct = direct_method(options);
    const char *objection = direct && direct->objection ? direct->objection(system) : NULL;
    return !objection || refuse_method(direct->variant.choice.name, objection, error);
}

static const struct shortcut *shortcut_for(const flipopt_options *options)
{
    for (size_t row = 0; method_at(row); row++)
        if (method_at(row)->shortcut && (options->method == UNSET || options->method == (int)row))
            return method_at(row)->shortcut;
    return NULL;
}

/* Exactly one takes each system with other than two states. */
static const struct method *method_for_counts(const struct system *system)
{
    size_t row = 0;
    while (!variant_takes(&method_at(row)->variant, system) || method_at(row)->objection(system))
        row++;
    return method_at(row);
}

static enum outcome search_counts(struct search *search, flipopt_error *error)
{
    const struct system *system = search->counted->system;
    const struct method *method = method_for_counts(system);
    search->searcher.method = method->variant.choice.name;
    search->searcher.work_unit = method->work_unit;
    search->work.variables += system_columns(system);
    search->work.constraints += system_equations(system);
    enum outcome outcome = method->search(search);
    if (outcome == REFUSED)
        refuse_method(method->variant.choice.name,
                      "there are too many solutions; use --backend=glpk", error);
    return outcome;
}

static enum outcome search_natively(struct search *search, flipopt_error *error)
{
    const struct method *direct = direct_method(search->options);
    if (search->counted)
        return search_counts(search, error);
    if (!direct)
        return planner_search(search, error);
    if (direct->shortcut) { /* it has had its try */
        refuse_method(direct->variant.choice.name, "the optimum is too heavy for it", error);
        return REFUSED;
    }
    search->searcher.method = direct->variant.choice.name;
    search->searcher.work_unit = direct->work_unit;
    search->work.variables += search->model->component->terms;
    search->work.constraints += search->model->component->rows.lines;
    return direct->search(search);
}

#define VALUES flipopt_options
#define GROUP GROUP_SOLVING

static const struct option own_options[] = {
    CHOICE("method", "native: the method; planned by default", IN(method),
           .choices = method_choices),
    NO_MORE_OPTIONS,
};

const struct backend native_backend = {
    .choice = {"native", "flipopt's own enumerators"},
    .work_unit = WORK_CANDIDATES,
    .options = own_options,
    .variant = variant_at,
    .settle = settle,
    .accepts = accepts,
    .prepare = planner_prepare,
    .shortcut = shortcut_for,
    .search = search_natively,
};
