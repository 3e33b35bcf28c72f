#include "backend/native/planner.h"

#include "backend/native/method.h"
#include "base/decimal.h"

#include <math.h>
#include <stdio.h>

#define LONG_WORK 3.6e12     /* an hour */
#define HOPELESS_WORK 3.2e16 /* a year */

/* One fast method before the planner. */
struct candidate {
    const struct method *method;
    struct plan plan;
    bool has_given_up;
    double least_work; /* as a run has shown */
};

struct planner {
    struct coset coset;
    LIST(struct candidate) candidates;
};

static bool is_candidate(size_t row, const flipopt_options *options)
{
    return method_at(row)->plan && (options->method == UNSET || options->method == (int)row);
}

/* What each method has prepared, by its row. */
enum outcome planner_prepare(const void **prepared, struct arena *arena,
                             const struct component *component, const flipopt_options *options,
                             struct watch *watch)
{
    const void **each = NEW(arena, const void *, method_count());
    enum outcome outcome = each ? FINISHED : OUT_OF_MEMORY;
    for (size_t row = 0; outcome == FINISHED && method_at(row); row++)
        if (is_candidate(row, options) && method_at(row)->prepare)
            outcome = method_at(row)->prepare(&each[row], arena, component,
                                              options->method != UNSET, watch);
    *prepared = each;
    return outcome;
}

/* Sets `*best` to the candidate with the least work, or to NULL if none applies. */
static enum outcome plan_all(struct planner *planner, struct candidate **best)
{
    const struct search *search = planner->coset.search;
    double affordable = search->budget > 0 ? search->budget : HUGE_VAL;
    *best = NULL;
    for (size_t i = 0; i < planner->candidates.count; i++) {
        struct candidate *candidate = &planner->candidates.items[i];
        struct plan *plan = &candidate->plan;
        *plan = (struct plan){.prepared = plan->prepared,
                              .rival = *best ? fmin((*best)->plan.work, affordable) : affordable};
        enum outcome outcome = candidate->has_given_up
                                   ? decline(plan, "it would need too much memory")
                                   : candidate->method->plan(&planner->coset, plan);
        ASSERT((outcome == REFUSED) == (plan->refusal != NULL));
        if (outcome == OUT_OF_MEMORY)
            return outcome;
        plan->work = fmax(plan->work, candidate->least_work);
        if (outcome != REFUSED && (!*best || plan->work < (*best)->plan.work))
            *best = candidate;
    }
    return FINISHED;
}

static const char *name_of(const struct candidate *candidate)
{
    return candidate->method->variant.choice.name;
}

static struct numeral duration_of(const struct candidate *candidate)
{
    return format_duration(1e-9 * candidate->plan.work);
}

static void explain_choice(const struct planner *planner, const struct candidate *chosen)
{
    const struct coset *coset = &planner->coset;
    struct watch *watch = coset->search->watch;
    char others[240] = "";
    for (size_t i = 0; coset->search->options->verbose && i < planner->candidates.count; i++) {
        const struct candidate *other = &planner->candidates.items[i];
        size_t used = strlen(others);
        if (!other->plan.refusal && other != chosen)
            snprintf(others + used, sizeof others - used, "%s %s %s", used ? "," : "; against",
                     name_of(other), duration_of(other).text);
    }
    if (coset->search->options->verbose)
        watch_say(watch, FLIPOPT_EVENT_NOTE, "%u terms, nullity %u: %s, estimated at %s%s",
                  coset->terms, coset->nullity, name_of(chosen), duration_of(chosen).text, others);
    if (chosen->plan.work > LONG_WORK && !watch->stopped)
        watch_say(watch, FLIPOPT_EVENT_WARNING,
                  "a proof %s: at nullity %u, %s is estimated at %s on one core; when "
                  "stopped, the search gives its best answer and a bound",
                  chosen->plan.work > HOPELESS_WORK ? "is out of reach"
                                                    : "takes long, and --shard can share it out",
                  coset->nullity, name_of(chosen), duration_of(chosen).text);
}

bool refuse_method(const char *name, const char *why, flipopt_error *error)
{
    error_set(error, FLIPOPT_ERROR_REFUSED, "%s", why);
    error_prefix(error, "%s does not apply: ", name);
    return false;
}

static enum outcome refuse_all(const struct planner *planner, flipopt_error *error)
{
    const struct candidate *only = planner->candidates.items;
    if (planner->candidates.count == 1)
        refuse_method(name_of(only), only->plan.refusal, error);
    else
        error_set(error, FLIPOPT_ERROR_REFUSED,
                  "no native method applies at nullity %u; use --backend=sat",
                  planner->coset.nullity);
    return REFUSED;
}

static enum outcome plan_and_run(struct planner *planner, flipopt_error *error)
{
    struct coset *coset = &planner->coset;
    struct search *search = coset->search;
    for (bool is_first = true;; is_first = false) {
        struct candidate *best;
        if (plan_all(planner, &best) == OUT_OF_MEMORY)
            return OUT_OF_MEMORY;
        search->estimate = best ? best->plan.work : HUGE_VAL;
        if (search->budget > 0 && search->estimate >= search->budget)
            return search_outcome(search);
        if (!best)
            return refuse_all(planner, error);

        search->searcher.method = name_of(best);
        search->searcher.work_unit = best->method->work_unit;
        if (is_first) {
            search->work.variables += coset->terms;
            search->work.constraints += coset->terms - coset->nullity;
        }
        if (!search->silent)
            explain_choice(planner, best);
        coset_new_order(coset);
        enum outcome outcome = best->method->run(coset, &best->plan);
        if (outcome != REFUSED)
            return outcome;
        best->least_work = coset->revised_work;
        best->has_given_up = coset->revised_work <= 0;
        coset->revised_work = 0;
    }
}

enum outcome planner_search(struct search *search, flipopt_error *error)
{
    const void *const *prepared = search->prepared;
    struct planner planner = {0};
    enum outcome outcome = OUT_OF_MEMORY;
    if (coset_init(&planner.coset, search)) {
        for (size_t row = 0; method_at(row); row++)
            if (is_candidate(row, search->options))
                PUSH(&planner.coset.arena, planner.candidates,
                     (struct candidate){method_at(row), .plan.prepared = prepared[row]});
        outcome = planner.coset.arena.failed ? OUT_OF_MEMORY : plan_and_run(&planner, error);
    }
    coset_free(&planner.coset);
    return outcome;
}
