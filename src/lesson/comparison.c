#include "lesson/comparison.h"

#include "backend/native/backend.h"
#include "generate/generate.h"
#include "problem/names.h"
#include "solve/backends.h"

#include <math.h>
#include <stdio.h>

/* A run this short is mostly cold caches, so it is repeated and the best one counts. */
#define SECONDS_WORTH_REPEATING 0.005
enum { REPEATS = 3 };

static const struct contender contenders[CONTENDERS] = {
    {"brute", BACKEND_NATIVE, true},      {"bfs", BACKEND_NATIVE, true},
    {"chase", BACKEND_NATIVE, true},      {"formula", BACKEND_NATIVE, true},
    {"gray", BACKEND_NATIVE, false},      {"walsh", BACKEND_NATIVE, false},
    {"trellis", BACKEND_NATIVE, false},   {"pairing", BACKEND_NATIVE, false},
    {"condition", BACKEND_NATIVE, false}, {"low-weight", BACKEND_NATIVE, false},
    {"slack", BACKEND_GLPK, true},        {"cuts", BACKEND_GLPK, true},
    {"slack", BACKEND_GLPK, false},       {"cuts", BACKEND_GLPK, false},
    {"descend", BACKEND_SAT, true},       {"ascend", BACKEND_SAT, true},
    {"binary", BACKEND_SAT, true},        {"core", BACKEND_SAT, true},
    {"descend", BACKEND_SAT, false},      {"ascend", BACKEND_SAT, false},
    {"binary", BACKEND_SAT, false},       {"core", BACKEND_SAT, false},
};

flipopt_result *run_contender(const struct contender *contender, const flipopt_problem *problem,
                              const struct trial_settings *settings, flipopt_event_fn *on_event,
                              void *user, flipopt_error *error)
{
    static const char *const method_option[] = {
        [BACKEND_GLPK] = "formulation", [BACKEND_SAT] = "search", [BACKEND_NATIVE] = "method"};
    flipopt_options options = default_options();
    options.backend = contender->backend;
    options.presolve = contender->textbook ? PRESOLVE_NONE : PRESOLVE_FULL;
    options.cross_check = CROSS_CHECK_NEVER;
    options.kernel = settings->options->kernel;
    options.threads = MAX(settings->options->threads, 1);
    options.time_limit = settings->time_limit;
    options.trace = on_event != NULL;
    if (contender->method &&
        !flipopt_options_set(&options, method_option[contender->backend], contender->method, error))
        return NULL;
    flipopt_problem untied = *problem; /* breaking ties is no part of any method */
    untied.wants_least = false;
    flipopt_solver *solver = flipopt_solver_new(&options, on_event, user, error);
    settings->announce(solver);
    flipopt_result *result = solver ? flipopt_solve(solver, &untied, error) : NULL;
    settings->announce(NULL);
    flipopt_solver_free(solver);
    return result;
}

/* A refusal or a lack of memory is the row's own affair. */
static bool run_entry(struct entry *entry, const flipopt_problem *problem,
                      const struct trial_settings *settings, flipopt_error *error)
{
    for (int run = 0; run < REPEATS; run++) {
        flipopt_error cause;
        flipopt_result *result =
            run_contender(entry->contender, problem, settings, NULL, NULL, &cause);
        if (!result && cause.code != FLIPOPT_ERROR_REFUSED && cause.code != FLIPOPT_ERROR_MEMORY)
            return fail_with(error, &cause);
        if (!result) {
            snprintf(entry->why_not, sizeof entry->why_not, "%s", strrchr(cause.message, ':') + 2);
            break;
        }
        bool is_better =
            !entry->result || (is_proved(result) && result->seconds < entry->result->seconds);
        flipopt_result_free(is_better ? entry->result : result);
        entry->result = is_better ? result : entry->result;
        if (entry->result->seconds > SECONDS_WORTH_REPEATING)
            break;
    }
    return true;
}

bool contradicts(const flipopt_result *a, const flipopt_result *b)
{
    return a && b && has_solution(a) &&
           (b->status == FLIPOPT_STATUS_UNSOLVABLE || a->cost < b->bound);
}

static bool check_agreement(const struct comparison *comparison, flipopt_error *error)
{
    const struct entry *entries = comparison->entries;
    for (size_t i = 0; i < CONTENDERS; i++)
        for (size_t j = 0; j < CONTENDERS; j++)
            if (contradicts(entries[i].result, entries[j].result))
                return FAIL(
                    error, FLIPOPT_ERROR_INTERNAL,
                    "%s: internal check failed: %s found a solution of cost %s, which %s rules out",
                    comparison->problem->file, entries[i].label,
                    cost_text(comparison->problem->system, entries[i].result->cost).text,
                    entries[j].label);
    return true;
}

/* A textbook model only grows with the board, so a sweep drops it after two failures in a row. */
static bool is_left_behind(const struct comparisons *comparisons, size_t index)
{
    size_t count = comparisons->list.count;
    if (!comparisons->is_sweep || !contenders[index].textbook || count < 3)
        return false;
    if (!native_accepts(comparisons->list.items[count - 1].problem->system,
                        choice_find(method_choices, contenders[index].method), NULL))
        return false;
    const struct entry *last = &comparisons->list.items[count - 2].entries[index];
    const struct entry *before = &comparisons->list.items[count - 3].entries[index];
    return last->left_behind || (last->result && !is_proved(last->result) && before->result &&
                                 !is_proved(before->result));
}

bool compare_on(struct comparisons *comparisons, flipopt_problem *problem,
                const struct trial_settings *settings, flipopt_error *error)
{
    if (!RESERVE(&comparisons->arena, comparisons->list, 1)) {
        flipopt_problem_free(problem);
        return out_of_memory(error);
    }
    struct comparison *comparison = &comparisons->list.items[comparisons->list.count++];
    *comparison = (struct comparison){.problem = problem};
    for (size_t i = 0; i < CONTENDERS; i++) {
        const struct contender *contender = &contenders[i];
        struct entry *entry = &comparison->entries[i];
        entry->contender = contender;
        if (contender->backend == BACKEND_NATIVE)
            snprintf(entry->label, sizeof entry->label, "%s", contender->method);
        else
            snprintf(entry->label, sizeof entry->label, "%s %s, %s",
                     backend_choices((size_t)contender->backend)->name, contender->method,
                     contender->textbook ? "textbook" : "presolved");
        entry->left_behind = is_left_behind(comparisons, i);
        if (entry->left_behind)
            snprintf(entry->why_not, sizeof entry->why_not,
                     "it ran out of time on the smaller boards");
        else if (i && settings->was_interrupted())
            snprintf(entry->why_not, sizeof entry->why_not, "interrupted");
        else if (!run_entry(entry, problem, settings, error))
            return false;
        if (entry->result && is_proved(entry->result))
            comparison->fastest = fmin(entry->result->seconds,
                                       comparison->fastest > 0 ? comparison->fastest : HUGE_VAL);
    }
    return check_agreement(comparison, error);
}

static void drop_last(struct comparisons *comparisons)
{
    struct comparison *last = &comparisons->list.items[--comparisons->list.count];
    for (size_t i = 0; i < CONTENDERS; i++)
        flipopt_result_free(last->entries[i].result);
    flipopt_problem_free(last->problem);
}

bool compare_sizes(struct comparisons *comparisons, const struct kind *kind, uint32_t least,
                   uint32_t most, uint64_t seed, const struct trial_settings *settings,
                   flipopt_error *error)
{
    bool ok = true;
    comparisons->is_sweep = true;
    for (uint32_t size = least; ok && size <= most; size++) {
        struct recipe recipe = {.kind = kind,
                                .options = settings->options,
                                .height = kind->height == 1 ? 1 : size,
                                .width = size,
                                .code = UNSET,
                                .scramble = kind == &usaco_lights_kind ? SCRAMBLE_ALL_ON
                                                                       : SCRAMBLE_UNIFORM};
        struct generator generator;
        flipopt_problem *problem = generator_init(&generator, &recipe, seed, error)
                                       ? generate_case(&generator, 1, error)
                                       : NULL;
        generator_free(&generator);
        ok = problem && compare_on(comparisons, problem, settings, error);
        if (ok && settings->was_interrupted()) {
            drop_last(comparisons);
            return comparisons->list.count || FAIL(error, FLIPOPT_ERROR_CANCELLED, "interrupted");
        }
    }
    return ok;
}

void comparisons_free(struct comparisons *comparisons)
{
    while (comparisons->list.count)
        drop_last(comparisons);
    arena_free(&comparisons->arena);
}
