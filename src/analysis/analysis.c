#include "analysis/analysis.h"

#include "solve/census.h"
#include "solve/settle.h"
#include "verify/replay.h"

/* Gives up, by growing past the limit, on too many different costs. */
static bool count_cost(void *context, word y, int64_t cost)
{
    (void)y;
    struct analysis *analysis = context;
    size_t low = 0, high = analysis->spread.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (analysis->spread.items[middle].cost < cost)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < analysis->spread.count && analysis->spread.items[low].cost == cost) {
        analysis->spread.items[low].count++;
    } else if (analysis->spread.count <= MOST_SPREAD_COSTS &&
               RESERVE(&analysis->arena, analysis->spread, 1)) {
        struct cost_count *at = &analysis->spread.items[low];
        memmove(at + 1, at, (analysis->spread.count++ - low) * sizeof *at);
        *at = (struct cost_count){cost, 1};
    }
    return !analysis->arena.failed;
}

static bool find_spread(struct analysis *analysis, const struct job *job, flipopt_error *error)
{
    const struct system *system = analysis->problem->system;
    if (!analysis->solvable || analysis->free_bits > MOST_SPREAD_NULLITY)
        return true;
    int64_t dearest = 0;
    for (uint32_t move = 0; move < system->moves; move++)
        dearest += MAX(system->costs[move], 0);
    struct matrix signatures;
    bool ok = visit_solutions(job, &analysis->arena, analysis->solution, dearest, count_cost,
                              analysis, &signatures, error);
    if (analysis->spread.count > MOST_SPREAD_COSTS)
        analysis->spread.count = 0;
    return ok;
}

static bool find_patterns(struct analysis *analysis, const struct job *job, flipopt_error *error)
{
    const struct elimination *elimination = &job->prepared->elimination;
    struct matrix signatures, *patterns = &analysis->patterns;
    if (!kernel_fits(elimination))
        return true;
    if (!elimination_kernel(elimination, &analysis->arena, &signatures, job->watch, error))
        return false;
    if (!matrix_transpose(patterns, &analysis->arena, &signatures))
        return out_of_memory(error);
    if (job->prepared->reduction.hidden_is_free) {
        /* The one pattern that keeps the hidden move goes from first place to last. */
        matrix_pivot(patterns, 0, analysis->problem->system->moves);
        matrix_swap_rows(patterns, 0, patterns->rows - 1);
    }
    return true;
}

/* Holes and ignored cells have places in the matrix, but are no part of the puzzle. */
static void count_dimensions(struct analysis *analysis, const struct prepared *prepared)
{
    const struct system *system = analysis->problem->system;
    uint32_t holes = has_board(system) ? bits_count(system->board.holes, system->cells) : 0;
    uint32_t ignored = has_board(system) ? bits_count(system->board.ignored, system->cells) : 0;
    analysis->free_bits = prepared->elimination.nullity;
    analysis->nullity = analysis->free_bits - prepared->reduction.hidden_is_free;
    analysis->rank = system->moves - holes - analysis->nullity;
    analysis->conditions = system_equations(system) - ignored - prepared->elimination.rank;
}

static bool solve_once(struct analysis *analysis, const struct elimination *elimination,
                       flipopt_error *error)
{
    const flipopt_problem *problem = analysis->problem;
    analysis->solution = bits_new(&analysis->arena, system_columns(problem->system));
    analysis->witness = bits_new(&analysis->arena, system_equations(problem->system));
    if (analysis->arena.failed || !elimination_solve(elimination, problem->rhs, &analysis->solvable,
                                                     analysis->solution, analysis->witness))
        return out_of_memory(error);
    return analysis->solvable || verify_witness(problem, analysis->witness, error);
}

bool analyse(struct analysis *analysis, const flipopt_problem *problem,
             const flipopt_options *options, flipopt_error *error)
{
    flipopt_options own = default_options();
    struct prepared prepared;
    struct watch watch = {0};
    struct job job = {problem, &prepared, &own, &watch, NULL};
    *analysis = (struct analysis){.problem = problem};
    prepared_init(&prepared, problem->system);
    watch_start(&watch, options->time_limit);
    bool ok = settle_options(&own, error) && need_reduction(&prepared, &own, &watch, error);
    if (ok)
        count_dimensions(analysis, &prepared);
    ok = ok && solve_once(analysis, &prepared.elimination, error) &&
         find_patterns(analysis, &job, error) && find_spread(analysis, &job, error);
    prepared_free(&prepared);
    return ok;
}
