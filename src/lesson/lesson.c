#include "lesson/lesson.h"

#include "presolve/component.h"
#include "solve/backends.h"

#include <math.h>

enum { MOST_VISITS = 4000, MOST_RECORDED_VALUES = 1 << 19, MOST_CALLS = 1000 };
#define FUZZ 1e-6

const char *fate_name(enum fate fate)
{
    static const char *const names[FATES] = {"branched", "tightened",  "infeasible", "integral",
                                             "bound",    "unreported", "open"};
    return names[fate];
}

static void record_visit(struct recording *recording, const struct event *event)
{
    struct visit visit = {*event->node, FATE_OPEN, event->head.has_incumbent,
                          event->head.incumbent};
    struct tree_node *node = &visit.node;
    struct arena *arena = &recording->arena;
    recording->cut_short |=
        node->id >= MIN(MOST_VISITS, MOST_RECORDED_VALUES / (node->columns + 1));
    if (recording->cut_short)
        return;
    node->lower = arena_copy(arena, node->lower, node->columns, sizeof(double));
    node->upper = arena_copy(arena, node->upper, node->columns, sizeof(double));
    node->values = arena_copy(arena, node->values, node->columns, sizeof(double));
    PUSH(arena, recording->visits, visit);
}

static bool record(void *context, const flipopt_event *head)
{
    struct recording *recording = context;
    const struct event *event = (const struct event *)head;
    if (event->node)
        record_visit(recording, event);
    else if (event->call && !(recording->cut_short |= recording->calls.count == MOST_CALLS))
        PUSH(&recording->arena, recording->calls, *event->call);
    else if (head->kind == FLIPOPT_EVENT_INCUMBENT || head->kind == FLIPOPT_EVENT_BOUND)
        PUSH(&recording->arena, recording->moments,
             (struct moment){head->seconds, head->has_incumbent, head->incumbent, head->bound});
    return !recording->arena.failed;
}

bool is_whole(double value)
{
    return fabs(value - round(value)) <= FUZZ;
}

static bool is_integral(const struct tree_node *node)
{
    for (uint32_t column = 0; column < node->columns; column++)
        if (!is_whole(node->values[column]))
            return false;
    return true;
}

/* Only what the recomputed LP proves is given as a reason. */
static void find_fates(struct recording *recording, int64_t unit)
{
    bool complete = is_proved(recording->result) && !recording->cut_short;
    struct visit *visits = recording->visits.items;
    for (size_t i = 0; i < recording->visits.count; i++) {
        const struct tree_node *node = &visits[i].node;
        if (!node->feasible)
            visits[i].fate = FATE_INFEASIBLE;
        else if (visits[i].has_incumbent &&
                 node->objective > (double)(visits[i].incumbent - unit) + FUZZ)
            visits[i].fate = FATE_BOUND;
        else if (is_integral(node))
            visits[i].fate = FATE_INTEGRAL;
        else if (complete)
            visits[i].fate = FATE_UNREPORTED;
        if (node->parent != NONE)
            visits[node->parent].fate = node->same_node ? FATE_TIGHTENED : FATE_BRANCHED;
    }
}

static bool record_run(struct recording *recording, struct contender contender,
                       const struct lesson *lesson, const struct trial_settings *settings,
                       flipopt_error *error)
{
    const flipopt_result *result = recording->result =
        run_contender(&contender, lesson->problem, settings, record, recording, error);
    if (!result)
        return false;
    if (recording->arena.failed)
        return out_of_memory(error);
    return !(contradicts(result, lesson->best) || contradicts(lesson->best, result)) ||
           FAIL(error, FLIPOPT_ERROR_INTERNAL, "internal check failed: the lesson's runs disagree");
}

static struct contender textbook_contender(const char *backend, const char *method)
{
    return (struct contender){backend_at((size_t)choice_find(backend_choices, backend)), method,
                              true};
}

static bool record_runs(struct lesson *lesson, const struct trial_settings *settings,
                        flipopt_error *error)
{
    const struct system *system = lesson->problem->system;
    if (!lesson->analysis.solvable || !system->moves ||
        MAX(system->moves, system->cells) > MOST_TRACED_MOVES)
        return true;
    struct contender mip = textbook_contender("glpk", "slack");
    if (contender_accepts(&mip, system)) {
        if (!record_run(&lesson->mip, mip, lesson, settings, error))
            return false;
        find_fates(&lesson->mip, common_divisor(system->costs, system->moves));
    }
    return record_run(&lesson->sat, textbook_contender("sat", "descend"), lesson, settings, error);
}

/* Gauss-Jordan elimination as it is taught, one move after another. */
static bool record_steps(struct lesson *lesson)
{
    const struct system *system = lesson->problem->system;
    struct arena *arena = &lesson->analysis.arena;
    struct matrix *matrix = &lesson->reduced;
    uint32_t moves = system_columns(system), equations = system_equations(system);
    if (MAX(system->moves, equations) > MOST_STEPPED_MOVES)
        return true;
    if (!matrix_init(matrix, arena, equations, moves + 1))
        return false;
    matrix_set_equations(matrix, &system->rows, lesson->problem->rhs);
    uint32_t began_as[MOST_STEPPED_MOVES];
    for (uint32_t row = 0; row < equations; row++)
        began_as[row] = row;
    for (uint32_t move = 0, rank = 0; move < moves; move++) {
        struct pivot_step step = {.move = move, .row = NONE};
        for (uint32_t row = 0; row < equations; row++) {
            bool is_pivot = matrix_get(matrix, row, move) && row >= rank && step.row == NONE;
            step.row = is_pivot ? row : step.row;
            step.cleared += matrix_get(matrix, row, move) && !is_pivot;
        }
        if (step.row != NONE) {
            matrix_pivot(matrix, rank, move);
            step.equation = began_as[step.row];
            began_as[step.row] = began_as[rank++];
        }
        PUSH(arena, lesson->steps, step);
    }
    return !arena->failed;
}

bool lesson_init(struct lesson *lesson, const flipopt_problem *problem,
                 const struct trial_settings *settings, flipopt_error *error)
{
    /* There is no lesson without the analysis, so only the user's own limit ends it, and not within
     * a second. */
    flipopt_options options = default_options();
    options.time_limit = settings->options->time_limit > 0 ? fmax(settings->time_limit, 1) : 0;
    *lesson = (struct lesson){.problem = problem};
    return analyse(&lesson->analysis, problem, &options, error) &&
           (lesson->best = run_contender(&(struct contender){.backend = backend_at(BACKEND_AUTO)},
                                         problem, settings, NULL, NULL, error)) &&
           (record_steps(lesson) || out_of_memory(error)) && record_runs(lesson, settings, error);
}

void lesson_free(struct lesson *lesson)
{
    flipopt_result_free(lesson->best);
    flipopt_result_free(lesson->mip.result);
    flipopt_result_free(lesson->sat.result);
    arena_free(&lesson->mip.arena);
    arena_free(&lesson->sat.arena);
    arena_free(&lesson->analysis.arena);
}
