#include "generate/generate.h"

#include "api/solver.h"
#include "generate/counts.h"
#include "generate/surface.h"
#include "problem/result.h"
#include "puzzle/description.h"
#include "puzzle/hex.h"
#include "puzzle/reader.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_TRIES = 1000 };

static bool check_code(const struct recipe *recipe, flipopt_error *error)
{
    uint64_t size = recipe->width, ones = size * recipe->column_degree;
    if (recipe->kind->wiring != WIRING_ANY)
        return BAD_USAGE(error, "a code cannot be written as %s; use --kind=mtx",
                         recipe->kind->choice.name);
    if (recipe->code == CODE_SURFACE)
        return recipe->height >= 2 && recipe->height <= UINT16_MAX
                   ? check_size(surface_code_faults(recipe->height, recipe->width), 0, 0, error)
                   : BAD_USAGE(error, "a surface code's distance is from 2 to %d", UINT16_MAX);
    if (recipe->code == CODE_COLOUR)
        return size % 2 && size >= 3
                   ? check_size(colour_code_qubits(size), 0, 0, error)
                   : BAD_USAGE(error, "a colour code's distance is odd, and at least 3");
    if (ones % recipe->row_degree || 2 * (uint64_t)recipe->row_degree > size)
        return BAD_USAGE(error, "the row degree must divide the length times the column degree, "
                                "and be at most half the length");
    return check_size(size, ones / recipe->row_degree, ones, error);
}

static bool check_recipe(const struct recipe *recipe, flipopt_error *error)
{
    const struct kind *kind = recipe->kind;
    if (makes_error_model(recipe) && recipe->scramble > SCRAMBLE_PRESSES)
        return BAD_USAGE(error, "shots are sampled by the model's own chances, or with --presses");
    if (recipe->model)
        return !kind->all_on ||
               BAD_USAGE(error, "in %s every light must change", kind->choice.name);
    if (kind->takes & TAKES_OBSERVABLES && !makes_error_model(recipe))
        return BAD_USAGE(error, "the only error model that can be made is --code=surface");
    if ((kind->square || (recipe->code != UNSET && !makes_error_model(recipe))) &&
        recipe->height != recipe->width)
        return BAD_USAGE(error, "the size must be one number here");
    if (kind->fixed_height && recipe->width == kind->width && recipe->height != kind->height)
        return BAD_USAGE(error, "%s states no size, so a board of %u columns must have %u rows",
                         kind->choice.name, kind->width, kind->height);
    if (kind->wiring == WIRING_FIXED &&
        (recipe->height != kind->height || recipe->width != kind->width))
        return BAD_USAGE(error, "%s has only the size %ux%u", kind->choice.name, kind->height,
                         kind->width);
    if (kind->height == 1 && recipe->height != 1)
        return BAD_USAGE(error, "a board of %s is one row, as in --size=1x20", kind->choice.name);
    if (kind->all_on && recipe->scramble != SCRAMBLE_ALL_ON)
        return BAD_USAGE(error, "in %s every light must change, so only the wiring can vary",
                         kind->choice.name);
    return check_options_apply(kind, recipe->options, error) &&
           (recipe->code == UNSET || check_code(recipe, error));
}

bool generator_init(struct generator *generator, const struct recipe *recipe, uint64_t seed,
                    flipopt_error *error)
{
    *generator = (struct generator){.recipe = *recipe, .random = {seed}};
    flipopt_options options = default_options();
    options.keeps_seeds = true;
    return check_recipe(recipe, error) &&
           (generator->solver = flipopt_solver_new(&options, NULL, NULL, error));
}

bool generator_resize(struct generator *generator, uint32_t height, uint32_t width,
                      flipopt_error *error)
{
    if (height == generator->recipe.height && width == generator->recipe.width)
        return true;
    generator->recipe.height = height;
    generator->recipe.width = width;
    generator->cannot_climb = false;
    system_release(generator->system);
    generator->system = NULL;
    return check_recipe(&generator->recipe, error);
}

void generator_free(struct generator *generator)
{
    flipopt_solver_free(generator->solver);
    system_release(generator->system);
    arena_free(&generator->arena);
}

static struct system *new_board(const struct recipe *recipe, flipopt_error *error)
{
    struct arena arena = {0};
    struct board_plan plan;
    struct outline outline = {.height = recipe->height, .width = recipe->width};
    bool ok = plan_board_of(&plan, &arena, recipe->kind, recipe->options, error);
    if (ok && plan.stencil.layout == LAYOUT_HEX) {
        uint32_t side = recipe->width;
        ok = (recipe->height == side ||
              BAD_USAGE(error, "the size of a hexagon is one number, its side")) &&
             check_size(3 * (uint64_t)side * (side - 1) + 1, 0, 0, error);
        outline = (struct outline){2 * side - 1, 2 * side - 1,
                                   ok ? regular_hexagon(&arena, side) : NULL, NULL};
    }
    struct system *system =
        ok && (!arena.failed || out_of_memory(error)) ? build_board(&plan, outline, error) : NULL;
    arena_free(&arena);
    return system;
}

static bool take_error_model(struct generator *generator)
{
    const double certain = 50; /* more than any draw */
    const struct recipe *recipe = &generator->recipe;
    struct system *system = generator->system =
        recipe->model ? system_retain(recipe->model->system)
                      : surface_code(recipe->height, recipe->width,
                                     (double)recipe->rate.units / pow(10, recipe->rate.decimals));
    double *hazards = generator->hazards =
        system ? NEW(&generator->arena, double, system->moves) : NULL;
    for (uint32_t move = 0; hazards && move < system->moves; move++)
        hazards[move] =
            (move ? hazards[move - 1] : 0) + fmin(-log1p(-system->chances[move]), certain);
    return hazards;
}

static bool wire_system(struct generator *generator, flipopt_error *error)
{
    const struct recipe *recipe = &generator->recipe;
    if (makes_error_model(recipe))
        return take_error_model(generator) || out_of_memory(error);
    if (recipe->model)
        return (generator->system = system_retain(recipe->model->system));
    if (recipe->kind->wiring == WIRING_BOARD)
        return (generator->system = new_board(recipe, error));
    generator->system = recipe->code == CODE_COLOUR ? colour_code(recipe->width)
                        : recipe->code == CODE_LDPC
                            ? regular_code(recipe->width, recipe->column_degree, recipe->row_degree,
                                           &generator->random)
                            : random_wiring(recipe->kind->wiring, recipe->height, recipe->width,
                                            &generator->random);
    return generator->system || out_of_memory(error);
}

/* The kind's example shows its one wiring. */
static struct system *system_of_example(const struct kind *kind, flipopt_error *error)
{
    flipopt_options options = default_options();
    flipopt_problem *problem = NULL;
    options.from = choice_find(kind_choices, kind->choice.name);
    flipopt_input *input =
        flipopt_input_parse("", kind->example.text, strlen(kind->example.text), &options, error);
    struct system *system =
        input && flipopt_input_next(input, &problem, error) ? system_retain(problem->system) : NULL;
    flipopt_problem_free(problem);
    flipopt_input_free(input);
    return system;
}

static bool renew_system(struct generator *generator, flipopt_error *error)
{
    const struct recipe *recipe = &generator->recipe;
    system_release(generator->system);
    if (recipe->kind->wiring == WIRING_FIXED
            ? !(generator->system = system_of_example(recipe->kind, error))
            : !wire_system(generator, error))
        return false;
    if (!recipe->model) {
        generator->system->states = states_of(recipe->kind, recipe->options);
        generator->system->both_ways = recipe->options->both_ways && has_counts(generator->system);
    }
    return true;
}

static void fill_at_random(struct random *random, word *bits, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += WORD_BITS)
        bits[first / WORD_BITS] = random_next(random) & low_bits(count - first);
}

/* Adds random moves until there are `amount`. */
static void press_up_to(struct generator *generator, word *presses)
{
    uint32_t moves = generator->system->moves;
    for (uint64_t count = bits_count(presses, moves); count < generator->recipe.amount;) {
        uint32_t move = random_below(&generator->random, moves);
        count += !bits_get(presses, move) && is_real_move(generator->system, move);
        bits_set(presses, move, is_real_move(generator->system, move));
    }
}

bool happens_at_rate(struct generator *generator)
{
    struct decimal rate = generator->recipe.rate;
    int64_t whole;
    decimal_rescale((struct decimal){1, 0}, rate.decimals, &whole);
    return random_next(&generator->random) % (uint64_t)whole < (uint64_t)rate.units;
}

/* Skips from one error to the next, so that a shot takes time in their number. */
static void press_by_chances(struct generator *generator, word *presses)
{
    const double *hazards = generator->hazards;
    uint32_t moves = generator->system->moves;
    for (uint32_t low = 0; low < moves; low++) {
        double uniform = ldexp((double)(random_next(&generator->random) >> 11) + 1, -53);
        double reached = (low ? hazards[low - 1] : 0) - log(uniform);
        for (uint32_t high = moves; low < high;) {
            uint32_t middle = low + (high - low) / 2;
            if (hazards[middle] <= reached)
                low = middle + 1;
            else
                high = middle;
        }
        if (low < moves)
            bits_flip(presses, low);
    }
}

static void clear_idle_cells(flipopt_problem *problem)
{
    const struct system *system = problem->system;
    for (size_t w = 0; has_board(system) && w < words_for(system->cells); w++)
        problem->rhs[w] &= ~(system->board.ignored[w] | system->board.holes[w]);
}

static void set_scrambled(flipopt_problem *problem, const word *presses)
{
    bits_clear(problem->rhs, problem->system->cells);
    sparse_sum_into(&problem->system->columns, presses, problem->rhs);
    clear_idle_cells(problem);
}

/* Climbs: keeps an optimal solution, and tops it up with random moves. */
static bool try_for_optimum(struct generator *generator, flipopt_problem *problem, word *presses,
                            bool *found, flipopt_error *error)
{
    press_up_to(generator, presses);
    set_scrambled(problem, presses);
    flipopt_result *result = flipopt_solve(generator->solver, problem, error);
    if (!result)
        return false;
    *found = (uint64_t)result->cost == generator->recipe.amount;
    bits_copy(presses, result->solution, system_columns(problem->system));
    flipopt_result_free(result);
    return true;
}

/* A system that can reach every board has no unsolvable one, and any other at least half. */
static bool try_for_unsolvable(struct generator *generator, flipopt_problem *problem, bool *found,
                               flipopt_error *error)
{
    struct system *system = generator->system;
    fill_at_random(&generator->random, problem->rhs, system->cells);
    clear_idle_cells(problem);
    return is_unsolvable(generator, problem, found, error);
}

bool is_unsolvable(struct generator *generator, const flipopt_problem *problem, bool *found,
                   flipopt_error *error)
{
    struct system *system = generator->system;
    memset(system->costs, 0, system->moves * sizeof *system->costs); /* any solution will do */
    flipopt_result *result = flipopt_solve(generator->solver, problem, error);
    *found = result && result->status == FLIPOPT_STATUS_UNSOLVABLE;
    flipopt_result_free(result);
    return result;
}

/* `presses` starts as none. The two scrambles that search may find nothing. */
static bool scramble(struct generator *generator, flipopt_problem *problem, word *presses,
                     bool *found, flipopt_error *error)
{
    const struct system *system = generator->system;
    *found = true;
    switch (generator->recipe.scramble) {
    case SCRAMBLE_OPTIMUM:
        return try_for_optimum(generator, problem, presses, found, error);
    case SCRAMBLE_UNSOLVABLE:
        return try_for_unsolvable(generator, problem, found, error);
    case SCRAMBLE_ALL_ON:
        for (uint32_t cell = 0; cell < system->cells; cell++)
            bits_set(problem->rhs, cell, is_real_cell(system, cell));
        return true;
    case SCRAMBLE_HARDEST:
        return make_hardest(problem, &generator->hardest, generator->solver,
                            generator->recipe.options->time_limit, &generator->random, error);
    case SCRAMBLE_UNIFORM: /* every solvable board has as many solutions as any other */
        if (is_error_model(system))
            press_by_chances(generator, presses);
        else
            fill_at_random(&generator->random, presses, system_columns(system));
        break;
    case SCRAMBLE_PRESSES:
        press_up_to(generator, presses);
        break;
    case SCRAMBLE_RATE:
        for (uint32_t move = 0; move < system->moves; move++)
            bits_set(presses, move, happens_at_rate(generator));
        break;
    }
    set_scrambled(problem, presses);
    if (problem->truth)
        sparse_sum_into(&system->observables, presses, problem->truth);
    return true;
}

static flipopt_problem *new_case(const struct generator *generator)
{
    return generator->recipe.model ? problem_like(generator->recipe.model)
                                   : problem_new(generator->system, "<generated>", NULL);
}

/* Any part of an optimum is the optimum of the start that it solves. */
static bool cut_down_the_hardest(struct generator *generator, flipopt_problem **made,
                                 flipopt_error *error)
{
    const struct system *system = generator->system;
    int64_t wanted = (int64_t)generator->recipe.amount;
    struct hardest hardest;
    struct watch watch = {.stop = {&generator->solver->cancel, NULL}};
    flipopt_problem *problem = *made = new_case(generator);
    watch_start(&watch, generator->recipe.options->time_limit);
    if (!problem)
        return out_of_memory(error);
    if (!find_hardest(&hardest, &problem->arena, system, wanted, &generator->random, &watch, error))
        return false;
    if (hardest.presses < MIN(wanted, (int64_t)generator->recipe.least_amount))
        return watch_allows(&watch, error) &&
               REFUSE(error, "found no case that needs so many moves: the hardest %s %" PRId64,
                      hardest.bound == hardest.presses ? "of this size needs"
                                                       : "that turned up needs",
                      hardest.presses);
    while (hardest.presses > wanted) {
        int32_t *presses = &hardest.solution[random_below(&generator->random, system->moves)];
        hardest.presses -= *presses != 0;
        *presses -= ORDER(*presses, 0);
    }
    return set_solved_by(problem, hardest.solution) || out_of_memory(error);
}

/* Leaves `*made` NULL if this system yields no such case in so many tries. */
static bool try_system(struct generator *generator, int tries, flipopt_problem **made,
                       flipopt_error *error)
{
    struct system *system = generator->system;
    if (!has_counts(system) && generator->recipe.amount > real_moves(system))
        return BAD_USAGE(error, "%" PRIu64 " moves are more than the %u that there are",
                         generator->recipe.amount, real_moves(system));
    flipopt_problem *problem = new_case(generator);
    word *presses = problem ? bits_new(&problem->arena, system_columns(system)) : NULL;
    if (presses && is_error_model(system))
        problem->truth = bits_new(&problem->arena, system->observables.width);
    int32_t *counts = presses && has_counts(system)
                          ? NEW(&problem->arena, int32_t, system_columns(system))
                          : NULL;
    bool ok = (presses && !problem->arena.failed) || out_of_memory(error), found = false;
    while (ok && !found && tries--)
        ok = counts && generator->recipe.scramble != SCRAMBLE_HARDEST
                 ? scramble_counts(generator, problem, counts, &found, error)
                 : scramble(generator, problem, presses, &found, error);
    if (ok && found)
        *made = problem;
    else
        flipopt_problem_free(problem);
    return ok;
}

flipopt_problem *generate_case(struct generator *generator, uint32_t number, flipopt_error *error)
{
    enum { TRIES_A_WIRING = 40 };
    const struct recipe *recipe = &generator->recipe;
    bool is_random = recipe->kind->wiring >= WIRING_SWITCHES && recipe->code != CODE_COLOUR &&
                     !recipe->model && !makes_error_model(recipe);
    bool may_rewire = is_random && (number == 1 || !has_side_file(recipe->kind));
    int tries = may_rewire ? TRIES_A_WIRING : MOST_TRIES;
    flipopt_problem *problem = NULL;
    for (int tried = 0; !problem && !generator->cannot_climb && tried < MOST_TRIES; tried += tries)
        if (((may_rewire || !generator->system) && !renew_system(generator, error)) ||
            !try_system(generator, tries, &problem, error))
            return NULL;
    if (!problem && recipe->scramble == SCRAMBLE_UNSOLVABLE) {
        error_set(error, FLIPOPT_ERROR_REFUSED,
                  "found no unsolvable case in %d tries; there may be none of this size",
                  MOST_TRIES);
        return NULL;
    }
    generator->cannot_climb = !problem;
    if (!problem && !cut_down_the_hardest(generator, &problem, error)) {
        flipopt_problem_free(problem);
        return NULL;
    }
    problem->kind = recipe->kind;
    problem->number = number;
    return problem;
}
