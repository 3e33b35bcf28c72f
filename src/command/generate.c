/* flipopt generate. */
#include "command/inputs.h"
#include "command/interrupt.h"
#include "command/output.h"
#include "command/recipe.h"
#include "problem/counts.h"
#include "puzzle/shot_format.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_FILES = 10 };

struct generating {
    const struct request *request;
    struct generator generator;
    uint32_t cases;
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

/* A graph's file holds the start, which is what the sides undo. */
static void put_counted_sides(struct writer *out, flipopt_problem *problem)
{
    const struct system *system = problem->system;
    for (uint32_t cell = 0; problem->kind->takes & TAKES_START && cell < system->cells; cell++)
        set_side(problem, cell, (int32_t)wrapped(-problem->sides[cell], system->states));
    put_amounts(out, system, sides_of(problem), system->cells, "");
}

static bool write_cases(struct generating *generating, struct output_pair *pair,
                        flipopt_error *error)
{
    struct writer out, side_out;
    writer_init(&out, output_write, &pair->first);
    writer_init(&side_out, output_write, &pair->side);
    for (uint32_t number = 1; number <= generating->cases && !out.failed; number++) {
        flipopt_problem *problem = generate_case(&generating->generator, number, error);
        if (!problem)
            return false;
        if (generating->generator.recipe.model) {
            put_sample(&out, &side_out, generating->request, problem);
        } else {
            problem->kind->write(&out, problem, generating->cases);
            if (pair->has_side && problem->sides)
                put_counted_sides(&side_out, problem);
            else if (pair->has_side)
                put_generated_shot(&side_out, generating->request, pair->side.name, problem);
        }
        flipopt_problem_free(problem);
    }
    return writer_flush(&out, error) && writer_flush(&side_out, error);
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
    const struct kind *kind = generating->generator.recipe.kind;
    flipopt_options options = borrow_options(generating->request->options);
    options.from = choice_find(kind_choices, kind->choice.name);
    options.start = kind->takes & TAKES_START ? side_path : NULL;
    options.syndrome = kind->takes & TAKES_SYNDROMES ? side_path : NULL;
    options.judge_only = true;
    struct output output;
    if (!output_open(&output, path, generating->request, error))
        return false;
    struct answering answering = {.report =
                                      flipopt_report_new("judge", output_write, &output, error)};
    flipopt_input *input =
        answering.report ? flipopt_input_open(puzzle_path, &options, error) : NULL;
    bool ok = input && flipopt_solve_all(generating->generator.solver, input, write_answer,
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
    const char *side_path = has_side_file(generating->generator.recipe.kind) ? side : NULL;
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

static bool write_folder(struct generating *generating, flipopt_error *error)
{
    const char *folder = generating->request->folder;
    const struct kind *kind = generating->generator.recipe.kind;
    const char *extensions[] = {"in", "out", kind->takes & TAKES_START ? "start" : "syndromes"};
    uint64_t files = generating->request->file_total == NOT_GIVEN ? DEFAULT_FILES
                                                                  : generating->request->file_total;
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return fail_system(error, FLIPOPT_ERROR_OUTPUT, folder, errno);
    for (uint64_t number = 1; number <= files; number++)
        for (size_t i = 0; i < COUNT_OF(extensions); i++)
            if (access(numbered_path(folder, number, extensions[i]).text, F_OK) == 0)
                return fail_system(error, FLIPOPT_ERROR_OUTPUT,
                                   numbered_path(folder, number, extensions[i]).text, EEXIST);
    for (uint64_t number = 1; number <= files; number++)
        if (!write_pair(generating, numbered_path(folder, number, extensions[0]).text,
                        numbered_path(folder, number, extensions[1]).text,
                        numbered_path(folder, number, extensions[2]).text, error))
            return false;
    return true;
}

static bool check_request(const struct request *request, const struct recipe *recipe,
                          flipopt_error *error)
{
    const struct kind *kind = recipe->kind;
    const char *side_path = request->rhs_output;
    bool has_sides = request->folder || side_path || request->file_count;
    if (!request->file_count && names_truth_file(request))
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
    static const char *const foreign[] = {"json", "svg", "html", "lp", "mps", "opb", "wcnf", NULL};
    const char *extension = extension_of(request->output);
    if (token_is_among((struct token){extension, strlen(extension)}, foreign))
        return BAD_USAGE(error, "generate writes puzzles as text, not as %s; end the name in .txt",
                         extension);
    return true;
}

static bool read_model(const struct request *request, struct recipe *recipe, flipopt_error *error)
{
    if (request->kind != UNSET || request->code != UNSET || request->size || request->folder ||
        request->rhs_output)
        return BAD_USAGE(error, "generate FILE writes that model's shots, and so takes no --kind, "
                                "--code, --size, --folder or --rhs-output");
    flipopt_options options = default_options();
    options.matrix_only = true;
    struct request reading = {
        .options = &options, .files = request->files, .file_count = request->file_count};
    flipopt_problem *problem = read_only_case(&reading, error);
    if (!problem)
        return false;
    recipe->model = is_error_model(problem->system) ? system_retain(problem->system) : NULL;
    flipopt_problem_free(problem);
    return recipe->model ||
           BAD_USAGE(error, "%s: generate FILE needs a detector error model", request->files[0]);
}

bool generate_command(const struct request *request, enum exit_code *code, flipopt_error *error)
{
    struct generating generating = {.request = request, .cases = (uint32_t)request->cases};
    struct recipe recipe;
    const char *side_path =
        names_truth_file(request) ? request->options->observables : request->rhs_output;
    bool ok = read_recipe(request, &recipe, error) &&
              (!request->file_count || read_model(request, &recipe, error)) &&
              check_request(request, &recipe, error) &&
              generator_init(&generating.generator, &recipe, seed_of(request), error) &&
              (request->folder ? write_folder(&generating, error)
                               : write_puzzle(&generating, request->output, side_path, error));
    generator_free(&generating.generator);
    system_release(recipe.model);
    *code = EXIT_PROVED;
    return ok;
}
