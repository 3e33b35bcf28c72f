/* flipopt generate. */
#include "command/inputs.h"
#include "command/interrupt.h"
#include "command/output.h"
#include "command/recipe.h"
#include "generate/sheet.h"
#include "problem/counts.h"
#include "puzzle/shot_format.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_FILES = 10 };

struct generating {
    const struct request *request;
    struct levels levels;
    uint32_t cases;
    int format;
    uint64_t first_file;
    bool was_stopped;
};

static bool names_truth_file(const struct request *request)
{
    const char *value = request->options->observables;
    return value && choice_find(truth_choices, value) < 0;
}

static void put_generated_shot(struct writer *out, const struct request *request, const char *path,
                               const flipopt_problem *problem)
{
    const flipopt_options *options = request->options;
    int format = options->shot_format != UNSET ? options->shot_format : shot_format_of(path);
    bool is_appended =
        options->observables && choice_find(truth_choices, options->observables) == TRUTH_APPENDED;
    put_shot(out, format == UNSET ? SHOTS_01 : (enum shot_format)format,
             (struct shot){problem->rhs, problem->truth, problem->system->cells,
                           is_appended ? problem->system->observables.width : 0});
}

/* Of the user's own model, only the shots are written, and perhaps their observables beside them.
 */
static void put_sample(struct writer *out, struct writer *side_out, const struct request *request,
                       const flipopt_problem *problem)
{
    int format = shot_format_of(request->options->observables);
    put_generated_shot(out, request, request->output, problem);
    if (names_truth_file(request))
        put_shot(side_out, format == UNSET ? SHOTS_01 : (enum shot_format)format,
                 (struct shot){.observables = problem->truth,
                               .observable_count = problem->system->observables.width});
}

static void put_side(struct writer *out, const struct request *request, const char *path,
                     flipopt_problem *problem)
{
    if (!problem->sides) {
        put_generated_shot(out, request, path, problem);
        return;
    }
    for (uint32_t cell = 0; cell < problem->system->cells; cell++)
        set_side(problem, cell, (int32_t)start_of(problem, cell));
    put_amounts(out, problem->system, sides_of(problem), problem->system->cells, "");
}

static bool put_with_answer(struct writer *out, const struct generating *generating,
                            const flipopt_problem *problem, flipopt_error *error)
{
    if (generating->format == LEVELS_AS_SVG && !has_board(problem->system))
        return REFUSE(error, "a sheet needs boards; try --to=json");
    flipopt_result *result = flipopt_solve(generating->levels.generator.solver, problem, error);
    if (result && generating->format == LEVELS_AS_SVG)
        put_on_sheet(out, problem, result, generating->cases);
    else if (result)
        put_json_level(out, problem, result);
    flipopt_result_free(result);
    return result;
}

/* Ctrl-C ends the search for the hardest start, which is then written. */
static flipopt_problem *next_case(struct generating *generating, uint32_t number,
                                  flipopt_error *error)
{
    const struct generator *generator = &generating->levels.generator;
    const struct hardest *hardest = &generator->hardest;
    if (generating->request->hardest)
        interrupt_cancels(generator->solver);
    flipopt_problem *problem = next_level(&generating->levels, number, error);
    if (generating->request->hardest)
        interrupt_cancels(NULL);
    if (problem && hardest->bound > hardest->presses) {
        generating->was_stopped = true;
        fprintf(stderr,
                "flipopt: not proved: this start needs %" PRId64
                " moves, and none needs more than %" PRId64 "\n",
                hardest->presses, hardest->bound);
    }
    return problem;
}

static bool write_cases(struct generating *generating, struct output_pair *pair,
                        flipopt_error *error)
{
    const struct recipe *recipe = &generating->levels.generator.recipe;
    struct writer out, side_out;
    bool ok = true;
    writer_init(&out, output_write, &pair->first);
    writer_init(&side_out, output_write, &pair->side);
    for (uint32_t number = 1; ok && number <= generating->cases && !out.failed; number++) {
        flipopt_problem *problem = next_case(generating, number, error);
        if (!problem) {
            writer_flush(&out, NULL); /* so that a stream ends with a whole case */
            return false;
        }
        if (generating->format != LEVELS_AS_TEXT) {
            ok = put_with_answer(&out, generating, problem, error);
        } else if (recipe->model && makes_error_model(recipe)) {
            put_sample(&out, &side_out, generating->request, problem);
        } else {
            problem->kind->write(&out, problem, generating->cases);
            if (pair->has_side)
                put_side(&side_out, generating->request, pair->side.name, problem);
        }
        flipopt_problem_free(problem);
    }
    return ok && writer_flush(&out, error) && writer_flush(&side_out, error);
}

/* `side_path` may be NULL. */
static bool write_puzzle(struct generating *generating, const char *path, const char *side_path,
                         flipopt_error *error)
{
    struct output_pair pair;
    return output_pair_open(&pair, path, side_path, generating->request, error) &&
           output_pair_close(&pair, write_cases(generating, &pair, error), error);
}

struct answering {
    flipopt_report *report;
    flipopt_error error;
};

static bool write_answer(void *context, const flipopt_problem *problem,
                         const flipopt_result *result)
{
    struct answering *answering = context;
    return flipopt_report_add(answering->report, problem, result, &answering->error);
}

/* Reads back what was written, as a student's program would. */
static bool write_answers(struct generating *generating, const char *puzzle_path,
                          const char *side_path, const char *path, flipopt_error *error)
{
    const struct kind *kind = generating->levels.generator.recipe.kind;
    flipopt_options options = borrow_options(generating->request->options);
    options.from = choice_find(kind_choices, kind->choice.name);
    options.start = kind->takes & TAKES_START ? side_path : NULL;
    options.syndrome = kind->takes & TAKES_SYNDROMES ? side_path : NULL;
    options.judge_only = true;
    options.encoding = NULL;
    options.only_case = 0;
    options.target = kind->takes & TAKES_RULE || !generating->levels.generator.recipe.model
                         ? options.target
                         : NULL;
    struct output output;
    if (!output_open(&output, path, generating->request, error))
        return false;
    struct answering answering = {.report =
                                      flipopt_report_new("judge", output_write, &output, error)};
    flipopt_input *input =
        answering.report ? flipopt_input_open(puzzle_path, &options, error) : NULL;
    bool ok = input && flipopt_solve_all(generating->levels.generator.solver, input, write_answer,
                                         &answering, error);
    if (answering.error.code != FLIPOPT_OK)
        *error = answering.error;
    flipopt_input_free(input);
    flipopt_report_free(answering.report);
    return output_close(&output, ok, error);
}

/* None of the files exists yet, and a puzzle is not left without its answers. */
static bool write_pair(struct generating *generating, const char *puzzle, const char *answers,
                       const char *side, flipopt_error *error)
{
    const char *side_path = has_side_file(generating->levels.generator.recipe.kind) ? side : NULL;
    interrupt_removes(puzzle);
    interrupt_removes(side);
    bool ok = write_puzzle(generating, puzzle, side_path, error) &&
              write_answers(generating, puzzle, side_path, answers, error);
    if (!ok) {
        unlink(puzzle);
        unlink(side);
    }
    interrupt_keeps(puzzle);
    interrupt_keeps(side);
    return ok;
}

struct path {
    char text[PATH_MAX];
};

static struct path numbered_path(const char *folder, uint64_t number, const char *extension)
{
    struct path path;
    snprintf(path.text, sizeof path.text, "%.4000s/%02" PRIu64 ".%s", folder, number, extension);
    return path;
}

/* One more than the highest number that a file of the folder has. */
static uint64_t first_free_number(const char *folder)
{
    uint64_t first = 1;
    DIR *listing = folder ? opendir(folder) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        static const char *const own[] = {".in", ".out", ".start", ".syndromes", NULL};
        struct token digits = {entry->d_name, strspn(entry->d_name, DIGITS)};
        if (number_of(digits) < UINT32_MAX &&
            token_is_among(
                (struct token){digits.text + digits.length, strlen(digits.text + digits.length)},
                own))
            first = MAX(first, number_of(digits) + 1);
    }
    if (listing)
        closedir(listing);
    return first;
}

static bool write_folder(struct generating *generating, flipopt_error *error)
{
    const char *folder = generating->request->folder;
    const struct kind *kind = generating->levels.generator.recipe.kind;
    const char *extensions[] = {"in", "out", kind->takes & TAKES_START ? "start" : "syndromes"};
    uint64_t end = generating->first_file + generating->levels.total / generating->cases;
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return fail_system(error, FLIPOPT_ERROR_OUTPUT, folder, errno);
    for (uint64_t number = generating->first_file; number < end; number++)
        if (!write_pair(generating, numbered_path(folder, number, extensions[0]).text,
                        numbered_path(folder, number, extensions[1]).text,
                        numbered_path(folder, number, extensions[2]).text, error))
            return false;
    return true;
}

static bool check_request(const struct request *request, const struct recipe *recipe, int format,
                          flipopt_error *error)
{
    const struct kind *kind = recipe->kind;
    const char *side_path = request->rhs_output;
    bool samples = recipe->model && makes_error_model(recipe),
         has_sides = request->folder || side_path || samples;
    if (format != LEVELS_AS_TEXT)
        return (!request->folder && !side_path && !makes_error_model(recipe)) ||
               BAD_USAGE(error, "levels with their answers are one file of puzzles: no --folder, "
                                "--rhs-output or error model");
    if (samples && request->options->shot_format == UNSET &&
        !check_shot_extension(request->output, error))
        return false;
    if (!samples && names_truth_file(request))
        return BAD_USAGE(error, "--observables=FILE is for sampling a model's file; here they can "
                                "be appended");
    if (request->cases > 1 && !kind->many)
        return BAD_USAGE(error, "a file of the kind %s holds one case; for several, use --folder",
                         kind->choice.name);
    if (request->folder && (request->output || side_path))
        return BAD_USAGE(error, "--folder names its own files");
    if (request->file_total != NOT_GIVEN && !request->folder)
        return BAD_USAGE(error, "--files needs --folder");
    if (kind->takes & TAKES_SYNDROMES && !has_sides &&
        (request->cases > 1 || recipe->scramble != SCRAMBLE_UNIFORM))
        return BAD_USAGE(error, "the syndromes need a file of their own: give --rhs-output=FILE");
    if (side_path && !has_side_file(kind))
        return BAD_USAGE(error, "--rhs-output is for graphs and parity-check matrices");
    static const char *const foreign[] = {"html", "lp", "mps", "opb", "wcnf", NULL};
    const char *extension = extension_of(request->output);
    if (!request->to && token_is_among((struct token){extension, strlen(extension)}, foreign))
        return BAD_USAGE(error, "generate writes puzzles as text, not as %s; end the name in .txt",
                         extension);
    return true;
}

/* A seed of a release may give a solved case, or one twice. So distinct cases are the default only
 * with what no release could do. */
static bool wants_distinct(const struct generating *generating, const struct recipe *recipe)
{
    const struct request *request = generating->request;
    return request->distinct || request->unique || has_range(&generating->levels.wishes) ||
           generating->format != LEVELS_AS_TEXT || (recipe->model && !makes_error_model(recipe));
}

bool generate_command(const struct request *request, enum exit_code *code, flipopt_error *error)
{
    struct generating generating = {
        .request = request,
        .cases = (uint32_t)request->cases,
        .format = MAX(choice_find(level_choices, extension_of(request->output)), LEVELS_AS_TEXT),
        .first_file = first_free_number(request->folder)};
    struct levels *levels = &generating.levels;
    struct recipe recipe;
    const char *side_path =
        names_truth_file(request) ? request->options->observables : request->rhs_output;
    uint64_t files = !request->folder                   ? 1
                     : request->file_total == NOT_GIVEN ? DEFAULT_FILES
                                                        : request->file_total;
    levels->total = files * request->cases;
    bool ok = read_recipe(request, &recipe, &levels->wishes, error) &&
              (!request->to ||
               choose(level_choices, "output format", request->to, &generating.format, error)) &&
              check_request(request, &recipe, generating.format, error);
    levels->wishes.distinct = ok && wants_distinct(&generating, &recipe);
    ok =
        ok &&
        generator_init(&levels->generator, &recipe,
                       request->seed == NOT_GIVEN ? generating.first_file : request->seed, error) &&
        (request->folder ? write_folder(&generating, error)
                         : write_puzzle(&generating, request->output, side_path, error));
    generator_free(&levels->generator);
    flipopt_problem_free(recipe.model);
    *code = generating.was_stopped ? EXIT_STOPPED : EXIT_PROVED;
    return ok;
}
