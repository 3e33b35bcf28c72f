/* --backend=auto.
 *
 * With few free bits nothing rivals enumeration. With many, the native planner knows its work in
 * advance and the solvers do not, so a solver gets as much as the native method would take, and the
 * native method runs if that was not enough. That costs at most about twice the better of the two.
 * The planner needs work of its own to estimate well, so the budgets grow in rounds. They count
 * work, not time, so the choice is the same on every machine. */
#include "backend/native/backend.h"
#include "solve/backends.h"

#include <math.h>

enum { TERMS_A_FREE_BIT = 8, ALWAYS_ENUMERATED = 16 };
#define ROOT_WORK_AN_ENTRY 2000.0 /* about what GLPK needs for an easy case */
#define LARGEST_GROWTH 32.0

extern const struct backend auto_backend;

/* What each back end has prepared, by its row. */
static enum outcome prepare_all(const void **prepared, struct arena *arena,
                                const struct component *component, const flipopt_options *options,
                                struct watch *watch)
{
    const void **each = NEW(arena, const void *, backend_count());
    enum outcome outcome = each ? FINISHED : OUT_OF_MEMORY;
    for (size_t i = 0; outcome == FINISHED && backend_at(i); i++)
        if (backend_at(i) != &auto_backend)
            outcome = backend_prepare(backend_at(i), &each[i], arena, component, options, watch);
    *prepared = each;
    return outcome;
}

/* NULL if memory ran out. */
static const struct backend *most_apt_solver(const struct model *model)
{
    struct arena scratch = {0};
    const struct backend *best = NULL;
    enum aptitude highest = UNABLE;
    for (size_t i = 0; backend_at(i); i++) {
        const struct backend *backend = backend_at(i);
        enum aptitude own = backend->aptitude ? backend->aptitude(model, &scratch) : UNABLE;
        best = own > highest ? backend : best;
        highest = MAX(highest, own);
    }
    ASSERT(best);
    best = scratch.failed ? NULL : best;
    arena_free(&scratch);
    return best;
}

static enum outcome give_turn(const struct backend *backend, const void *const *prepared,
                              struct search *search, flipopt_error *error)
{
    return backend_search(backend, prepared[backend_row(backend)], search, error);
}

static bool is_over(struct search *search, enum outcome outcome)
{
    return outcome != STOPPED || watch_stopped(search->watch);
}

/* With other than two states the native work is known, or else is soon given up. Beyond an hour of
 * it, GLPK may yet prove a light optimum. */
static enum outcome search_counts(struct search *search, flipopt_error *error)
{
    const double hour = 3.6e12;
    enum outcome outcome =
        !search->counted->elimination || native_count_work(search->counted) < hour
            ? backend_search(&native_backend, NULL, search, error)
            : REFUSED;
    for (size_t i = backend_row(&native_backend) + 1; outcome == REFUSED && backend_at(i); i++)
        outcome = backend_search(backend_at(i), NULL, search, error);
    return outcome;
}

static enum outcome search_in_turns(struct search *search, flipopt_error *error)
{
    if (search->counted)
        return search_counts(search, error);
    const struct component *component = search->model->component;
    const void *const *prepared = search->prepared;
    if (component->signatures.words &&
        component->nullity <= MAX(component->terms / TERMS_A_FREE_BIT, ALWAYS_ENUMERATED))
        return give_turn(&native_backend, prepared, search, error);

    double allowed = search->budget > 0 ? search->budget : HUGE_VAL;
    search->budget = ROOT_WORK_AN_ENTRY * (sparse_ones(&component->rows) + 1);
    for (const struct backend *solver = NULL;;) {
        enum outcome outcome = give_turn(&native_backend, prepared, search, error);
        if (is_over(search, outcome))
            return outcome;
        search->budget =
            fmin(fmax(search->estimate, search->budget), LARGEST_GROWTH * search->budget);
        solver = solver ? solver : most_apt_solver(search->model);
        search->budget = fmin(search->budget, allowed);
        outcome = solver ? give_turn(solver, prepared, search, error) : OUT_OF_MEMORY;
        if (is_over(search, outcome) || search->budget >= allowed)
            return outcome;
        search->budget *= 2;
    }
}

static const struct shortcut *native_shortcut(const flipopt_options *options)
{
    return native_backend.shortcut(options);
}

const struct backend auto_backend = {
    .choice = {"auto", "choose from the problem's shape (default)"},
    .work_unit = WORK_CANDIDATES,
    .prepare = prepare_all,
    .shortcut = native_shortcut,
    .search = search_in_turns,
};
