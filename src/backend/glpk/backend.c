/* Runs GLPK so that nothing it does can end the process or touch the caller's own use of it.
 *
 * GLPK aborts on any error unless a hook jumps away, and the only clean-up after that destroys all
 * of the thread's GLPK state. So each search has a thread to itself. */
#include "backend/glpk/backend.h"

#include "backend/glpk/program.h"
#include "base/threads.h"
#include "problem/system.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>

enum { MOST_GLPK_COST = 1000000000 };

struct guard {
    struct program program;
    flipopt_error *error;
    bool ok;
    jmp_buf escape;
    char last_words[160];
};

const struct choice *formulation_choices(size_t index)
{
    static const struct choice formulations[] = {
        [FORMULATION_CUTS] = {"cuts", "slacks, parity cuts and rounding (default)"},
        [FORMULATION_SLACK] = {"slack", "the plain model, for teaching"},
    };
    return index < COUNT_OF(formulations) ? &formulations[index] : NULL;
}

const char *glpk_library_version(void)
{
#define SPELL(major, minor) #major "." #minor
#define VERSION_OF(major, minor) SPELL(major, minor)
    return VERSION_OF(GLP_MAJOR_VERSION, GLP_MINOR_VERSION); /* glp_version would start GLPK */
}

bool glpk_takes_costs(const int64_t *costs, uint32_t count)
{
    int64_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += imaxabs(costs[i]);
    return total <= MOST_GLPK_COST;
}

bool glpk_accepts(const struct system *system, flipopt_error *error)
{
    return glpk_takes_costs(system->costs, system->moves) ||
           REFUSE(error, "GLPK is not exact for costs that add up to more than 10^9 units; use "
                         "--backend=sat or native");
}

static bool solve(struct program *program, flipopt_error *error)
{
    struct search *search = program->search;
    if (!program_load(program))
        return !program->arena.failed || out_of_memory(error);
    int status = program->strengthened ? cut_at_root(program) : program_relax(program, program->lp);
    bool ok = true;
    if (status == GLP_NOFEAS)
        search->infeasible = true;
    else if (status != GLP_OPT && !program_must_stop(program))
        ok = FAIL(error, FLIPOPT_ERROR_INTERNAL, "GLPK could not solve the root LP");
    else if (status == GLP_OPT && !search_is_proved(search))
        ok = branch_and_bound(program, error);
    search->work.counts[WORK_PIVOTS] += (uint64_t)glp_get_it_cnt(program->lp);
    return program->arena.failed ? out_of_memory(error) : ok;
}

/* Keeps GLPK off standard output. A fatal error comes as its cause, and then its place. */
static int swallow_output(void *context, const char *text)
{
    struct guard *guard = context;
    if (strncmp(text, "Error detected", strlen("Error detected")) != 0)
        snprintf(guard->last_words, sizeof guard->last_words, "%.*s", (int)strcspn(text, "\n"),
                 text);
    return 1;
}

static void escape(void *context)
{
    longjmp(((struct guard *)context)->escape, 1);
}

static void *run_guarded(void *context)
{
    struct guard *guard = context;
    if (glp_init_env() != 0) {
        out_of_memory(guard->error);
        return NULL;
    }
    glp_term_hook(swallow_output, guard);
    glp_error_hook(escape, guard);
    if (setjmp(guard->escape) == 0)
        guard->ok = solve(&guard->program, guard->error);
    else if (strstr(guard->last_words, "memory"))
        out_of_memory(guard->error);
    else
        error_set(guard->error, FLIPOPT_ERROR_INTERNAL, "GLPK failed: %s", guard->last_words);
    glp_free_env();
    return NULL;
}

bool glpk_search(struct search *search, flipopt_error *error)
{
    bool strengthened = search->options->formulation != FORMULATION_SLACK;
    struct guard guard = {.program = {search, .strengthened = strengthened}, .error = error};
    search->method = formulation_choices(strengthened ? FORMULATION_CUTS : FORMULATION_SLACK)->name;
    if (!threads_run_apart(run_guarded, &guard))
        return FAIL(error, FLIPOPT_ERROR_MEMORY, "out of memory: no thread could start for GLPK");
    arena_free(&guard.program.arena);
    return guard.ok;
}
