/* The table of native methods, and the planner that picks the one with the least work. It looks at
 * ranks, supports and costs, and never at the clock or the machine. */
#include "backend/native/backend.h"

#include "backend/native/classic/classic.h"
#include "backend/native/coset.h"
#include "backend/native/sweep.h"
#include "base/decimal.h"

#include <math.h>
#include <stdio.h>

#define HOPELESS_WORK 3.6e12 /* an hour */

struct method {
    struct choice choice;
    plan_fn *plan;
    run_fn *run;
    accepts_fn *accepts; /* a classic method has these two instead */
    search_fn *search;
};

/* The cheaper a method is to plan, the earlier it stands. */
static const struct method methods[] = {
    {.choice = {"gray", "walk all solutions in Gray order"}, .plan = gray_plan, .run = gray_run},
    {.choice = {"walsh", "weigh all solutions by a Walsh-Hadamard transform"},
     .plan = walsh_plan,
     .run = walsh_run},
    {.choice = {"trellis", "dynamic programming over the open equations"},
     .plan = trellis_plan,
     .run = trellis_run},
    {.choice = {"pairing", "pair the best entries of four parts"},
     .plan = pairing_plan,
     .run = pairing_run},
    {.choice = {"condition", "enumerate some bits and settle the rest"},
     .plan = condition_plan,
     .run = condition_run},
    {.choice = {"low-weight", "rising weights on disjoint information sets"},
     .plan = low_weight_plan,
     .run = low_weight_run},
    {.choice = {"brute", "classic: try every set of moves"},
     .accepts = brute_accepts,
     .search = brute_search},
    {.choice = {"bfs", "classic: breadth-first over the boards"},
     .accepts = bfs_accepts,
     .search = bfs_search},
    {.choice = {"chase", "classic: try each first row"},
     .accepts = chase_accepts,
     .search = chase_search},
    {.choice = {"formula", "classic: the even refrigerator's rule"},
     .accepts = formula_accepts,
     .search = formula_search},
};

const struct choice *method_choices(size_t index)
{
    return index < COUNT_OF(methods) ? &methods[index].choice : NULL;
}

bool method_is_classic(int method)
{
    return method != UNSET && methods[method].search;
}

bool native_accepts(const struct system *system, int method, flipopt_error *error)
{
    const char *why_not = method_is_classic(method) ? methods[method].accepts(system) : NULL;
    return !why_not || REFUSE(error, "%s does not apply: %s", methods[method].choice.name, why_not);
}

bool native_prepare(const struct sweep **sweep, struct arena *arena,
                    const struct component *component, const flipopt_options *options)
{
    enum { MOST_NULLITY_TO_ENUMERATE_AT_ONCE = 16 };
    *sweep = NULL;
    if (options->method != UNSET)
        return methods[options->method].run != trellis_run ||
               find_sweep(sweep, arena, component, HUGE_VAL);
    return component->nullity <= MOST_NULLITY_TO_ENUMERATE_AT_ONCE ||
           find_sweep(sweep, arena, component, ldexp(8, (int)MIN(component->nullity, 100)));
}

static struct numeral duration_of(double work)
{
    return format_duration(1e-9 * work);
}

/* Returns the method with the least work, or NULL if none applies. `given_up` has a bit for each.
 */
static const struct method *plan_methods(struct coset *coset, struct plan *plans, word given_up)
{
    const struct search *search = coset->search;
    int forced = search->options->method;
    const struct method *best = NULL;
    double least = HUGE_VAL, affordable = search->budget > 0 ? search->budget : HUGE_VAL;
    for (int i = 0; methods[i].plan && !coset->arena.failed; i++) {
        double rival = fmin(least, affordable);
        if (given_up & bit((uint32_t)i))
            plans[i] = refusal("it would need too much memory");
        else if (forced != UNSET && forced != i)
            plans[i] = refusal("another method was asked for");
        else
            plans[i] = methods[i].plan(coset, rival);
        plans[i].rival = rival;
        if (!plans[i].refusal && (!best || plans[i].work < least)) {
            least = plans[i].work;
            best = &methods[i];
        }
    }
    return best;
}

static void explain_choice(const struct coset *coset, const struct method *chosen,
                           const struct plan *plans)
{
    struct watch *watch = coset->search->watch;
    double work = plans[chosen - methods].work;
    char others[240] = "";
    for (size_t i = 0; coset->search->options->verbose && methods[i].plan; i++) {
        size_t used = strlen(others);
        if (!plans[i].refusal && &methods[i] != chosen)
            snprintf(others + used, sizeof others - used, "%s %s %s", used ? "," : "; against",
                     methods[i].choice.name, duration_of(plans[i].work).text);
    }
    if (coset->search->options->verbose)
        watch_say(watch, FLIPOPT_EVENT_NOTE, "%u terms, nullity %u: %s, estimated at %s%s",
                  coset->terms, coset->nullity, chosen->choice.name, duration_of(work).text,
                  others);
    if (work > HOPELESS_WORK && !watch->stopped)
        watch_say(watch, FLIPOPT_EVENT_WARNING,
                  "a proof is out of reach: at nullity %u, %s is estimated at %s on one core; when "
                  "stopped, the search gives its best answer and a bound",
                  coset->nullity, chosen->choice.name, duration_of(work).text);
}

static bool plan_and_run(struct coset *coset, word given_up, flipopt_error *error)
{
    struct search *search = coset->search;
    int forced = search->options->method;
    struct plan plans[COUNT_OF(methods)] = {{0}};
    const struct method *method = plan_methods(coset, plans, given_up);
    if (coset->arena.failed)
        return out_of_memory(error);
    search->estimate = method ? plans[method - methods].work : HUGE_VAL;
    if (search->budget > 0 && search->estimate >= search->budget)
        return true;
    if (!method && forced != UNSET)
        return REFUSE(error, "%s does not apply: %s", methods[forced].choice.name,
                      plans[forced].refusal);
    if (!method)
        return REFUSE(error, "no native method applies at nullity %u; use --backend=sat",
                      coset->nullity);

    search->method = method->choice.name;
    if (!given_up) {
        search->work.variables += coset->terms;
        search->work.constraints += coset->terms - coset->nullity;
    }
    if (!search->silent)
        explain_choice(coset, method, plans);
    coset_new_order(coset);
    method->run(coset, &plans[method - methods]);
    if (coset->arena.failed)
        return out_of_memory(error);
    return search_is_proved(search) || search->watch->stopped ||
           plan_and_run(coset, given_up | bit((uint32_t)(method - methods)), error);
}

bool native_search(struct search *search, flipopt_error *error)
{
    int forced = search->options->method;
    if (method_is_classic(forced)) {
        search->method = methods[forced].choice.name;
        search->work.variables += search->model->component->terms;
        search->work.constraints += search->model->component->rows.lines;
        return methods[forced].search(search, error);
    }
    struct coset coset;
    bool ok = coset_init(&coset, search) ? plan_and_run(&coset, 0, error) : out_of_memory(error);
    coset_free(&coset);
    return ok;
}
