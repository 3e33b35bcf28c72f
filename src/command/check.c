/* flipopt check. */
#include "command/inputs.h"
#include "command/interrupt.h"
#include "command/output.h"
#include "command/progress.h"
#include "export/export.h"
#include "judge/judge.h"

struct checking {
    struct judging judging;
    struct progress progress;
    bool gave_up;
};

static bool on_result(void *context, const flipopt_problem *problem, const flipopt_result *result)
{
    struct checking *checking = context;
    progress_clear(&checking->progress);
    checking->gave_up = !judge_case(&checking->judging, problem, result);
    return !checking->gave_up;
}

/* The options of the export say how to read a solver's answer, and not how to find the optimum. */
static flipopt_solver *new_solver(const flipopt_options *options, struct progress *progress,
                                  flipopt_error *error)
{
    flipopt_options own = default_options();
    own.time_limit = options->time_limit;
    own.threads = options->threads;
    return flipopt_solver_new(&own, progress_on_event, progress, error);
}

static bool judge_input(struct checking *checking, flipopt_input *input, flipopt_error *error)
{
    struct judging *judging = &checking->judging;
    flipopt_solver *solver = new_solver(judging->options, &checking->progress, error);
    interrupt_cancels(solver);
    bool ok = solver && flipopt_solve_all(solver, input, on_result, checking, error);
    interrupt_cancels(NULL);
    flipopt_solver_free(solver);
    if (checking->gave_up)
        ok = judging->malformed || fail_with(error, judging->answer.error);
    if (ok)
        judge_the_rest(judging);
    return ok;
}

/* An answer that cannot be opened is bad usage, but one that is not text is a wrong answer. */
static bool open_answer(struct judging *judging, struct arena *arena, const char *path,
                        flipopt_error *cause)
{
    if (cursor_open(&judging->answer, arena, path, judging->options, cause))
        return true;
    judging->malformed = cause->code == FLIPOPT_ERROR_INPUT && cause->line;
    if (judging->malformed)
        put(judging->out, "malformed: %s\n", cause->message);
    return judging->malformed;
}

static bool names_an_export(const struct request *request)
{
    const flipopt_options *options = request->options;
    return request->to || options->bound || options->presolve != UNSET ||
           options->formulation != UNSET || options->cardinality != UNSET || options->xor_length;
}

bool check_command(const struct request *request, enum exit_code *code, flipopt_error *error)
{
    int format;
    if (request->file_count != (request->board ? 1 : 2))
        return BAD_USAGE(error, "check needs a puzzle and an answer: flipopt check PUZZLE ANSWER");
    if (request->to && (!choose(model_choices, "model format", request->to, &format, error) ||
                        !find_export_format(request->to, request->options, &format, error)))
        return false;
    struct request puzzle = *request;
    const char *answer = puzzle.option_files[puzzle.option_file_count++] =
        puzzle.files[--puzzle.file_count];

    struct output output;
    struct writer out;
    struct inputs inputs;
    struct checking checking = {.judging = {.options = request->options,
                                            .out = &out,
                                            .is_for_export = names_an_export(request)},
                                .progress = progress_for(request)};
    const struct judging *judging = &checking.judging;
    flipopt_error cause = {0};
    writer_init(&out, output_write, &output);
    bool ok = inputs_open(&inputs, &puzzle, error) && output_open(&output, NULL, request, error);
    if (ok) {
        ok = (open_answer(&checking.judging, &inputs.arena, answer, &cause) ||
              fail_with(error, &cause)) &&
             (judging->malformed || judge_input(&checking, inputs.items[0], error));
        ok = output_close(&output, writer_flush(&out, error) && ok, error);
    }
    inputs_free(&inputs);
    *code = judging->malformed || judging->wrong ? EXIT_WRONG_ANSWER
            : judging->undecided                 ? EXIT_STOPPED
                                                 : EXIT_PROVED;
    return ok;
}
