#include "compare/comparison.h"

#include "generate/generate.h"
#include "problem/names.h"

#include <math.h>
#include <stdio.h>

/* A run this short is mostly cold caches, so it is repeated and the best one counts. */
#define SECONDS_WORTH_REPEATING 0.005
enum { REPEATS = 3 };

/* A row must not show the work of another variant under its own name. */
static bool has_fallen_back(const struct contender *contender, const flipopt_result *result)
{
    return contender->method && result->work.variables &&
           strcmp(contender->method, result->searcher.method) != 0;
}

/* A refusal or a lack of memory is the row's own affair. */
static bool run_entry(struct entry *entry, const flipopt_problem *problem,
                      const struct trial_settings *settings, flipopt_error *error)
{
    for (int run = 0; run < REPEATS; run++) {
        flipopt_error cause;
        flipopt_result *result =
            run_contender(&entry->contender, problem, settings, NULL, NULL, &cause);
        if (!result && cause.code != FLIPOPT_ERROR_REFUSED && cause.code != FLIPOPT_ERROR_MEMORY)
            return fail_with(error, &cause);
        if (!result) {
            snprintf(entry->why_not, sizeof entry->why_not, "%.199s", error_cause(&cause));
            break;
        }
        if (has_fallen_back(&entry->contender, result)) {
            snprintf(entry->why_not, sizeof entry->why_not,
                     "it does not apply, and gives way to %s", result->searcher.method);
            flipopt_result_free(result);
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

static bool check_agreement(const struct comparison *comparison, flipopt_error *error)
{
    const struct entry *entries = comparison->entries;
    for (size_t i = 0; i < comparison->count; i++)
        for (size_t j = 0; j < comparison->count; j++)
            if (contradicts(entries[i].result, entries[j].result))
                return FAIL(
                    error, FLIPOPT_ERROR_INTERNAL,
                    "%s: internal check failed: %s found a solution of cost %s, which %s rules out",
                    comparison->problem->file, label_of(&entries[i].contender).text,
                    cost_text(comparison->problem->system, entries[i].result->cost).text,
                    label_of(&entries[j].contender).text);
    return true;
}

/* A textbook model only grows with the board, so a sweep drops it after two failures in a row. */
static bool is_left_behind(const struct comparisons *comparisons, size_t index)
{
    size_t count = comparisons->list.count;
    const struct comparison *current = &comparisons->list.items[count - 1];
    const struct contender *contender = &current->entries[index].contender;
    if (!comparisons->is_sweep || !contender->textbook || count < 3 ||
        !contender_accepts(contender, current->problem->system))
        return false;
    const struct entry *last = &comparisons->list.items[count - 2].entries[index];
    const struct entry *before = &comparisons->list.items[count - 3].entries[index];
    return last->left_behind || (last->result && !is_proved(last->result) && before->result &&
                                 !is_proved(before->result));
}

bool compare_on(struct comparisons *comparisons, flipopt_problem *problem,
                const struct trial_settings *settings, flipopt_error *error)
{
    LIST(struct entry) entries = {0};
    for (struct contender contender;
         !comparisons->arena.failed && contender_at(entries.count, &contender);)
        PUSH(&comparisons->arena, entries, (struct entry){.contender = contender});
    if (comparisons->arena.failed || !RESERVE(&comparisons->arena, comparisons->list, 1)) {
        flipopt_problem_free(problem);
        return out_of_memory(error);
    }
    struct comparison *comparison = &comparisons->list.items[comparisons->list.count++];
    *comparison =
        (struct comparison){.problem = problem, .entries = entries.items, .count = entries.count};
    for (size_t i = 0; i < comparison->count; i++) {
        struct entry *entry = &comparison->entries[i];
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
    for (size_t i = 0; i < last->count; i++)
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
                                .scramble = kind->all_on ? SCRAMBLE_ALL_ON : SCRAMBLE_UNIFORM};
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
