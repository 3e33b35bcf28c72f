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

/* The classic method that the options ask for, or NULL. */
static const struct method *classic_method(const flipopt_options *options)
{
    const struct method *method =
        options->method == UNSET ? NULL : method_at((size_t)options->method);
    return method && method->search ? method : NULL;
}

static bool settle(flipopt_options *options, flipopt_error *error)
{
    const struct method *classic = classic_method(options);
    if (!classic)
        return true;
    if (options->presolve == PRESOLVE_FULL)
        return BAD_USAGE(error, "--method=%s works on the board itself, without presolve",
                         classic->variant.choice.name);
    options->presolve = PRESOLVE_NONE;
    return true;
}

static bool accepts(const struct system *system, const flipopt_options *options,
                    flipopt_error *error)
{
    const struct method *classic = classic_method(options);
    const char *objection = classic ? classic->objection(system) : NULL;
    return !objection || refuse_method(classic->variant.choice.name, objection, error);
}

static enum outcome search_natively(struct search *search, flipopt_error *error)
{
    const struct method *classic = classic_method(search->options);
    if (!classic)
        return planner_search(search, error);
    search->searcher.method = classic->variant.choice.name;
    search->searcher.work_unit = classic->work_unit;
    search->work.variables += search->model->component->terms;
    search->work.constraints += search->model->component->rows.lines;
    return classic->search(search);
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
    .search = search_natively,
};
