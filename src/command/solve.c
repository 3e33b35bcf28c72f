/* flipopt solve. */
#include "base/clock.h"
#include "base/decimal.h"
#include "command/inputs.h"
#include "command/interrupt.h"
#include "command/output.h"
#include "command/progress.h"
#include "report/report.h"

#include <string.h>

/* An answer that took this long is worth a write of its own. */
#define SECONDS_BETWEEN_FLUSHES 0.02

struct solving {
    const struct request *request;
    struct output output;
    struct progress progress;
    flipopt_report *answers, *summaries;
    flipopt_error error; /* of a report */
    double started, flushed;
    size_t cases, by_status[FLIPOPT_STATUS_UNSOLVABLE + 1];
    char summary[1024]; /* of the last case that had one written */
    size_t summary_length;
    struct name first_shape;
};

static bool keep_summary(void *context, const char *bytes, size_t size)
{
    struct solving *solving = context;
    size_t taken = MIN(size, sizeof solving->summary - 1 - solving->summary_length);
    memcpy(solving->summary + solving->summary_length, bytes, taken);
    solving->summary[solving->summary_length += taken] = '\0';
    return true;
}

/* An unproved case always says its best cost and its bound. */
static bool summarise(struct solving *solving, const flipopt_problem *problem,
                      const flipopt_result *result)
{
    flipopt_status status = flipopt_result_status(result);
    bool shown = solving->request->verbose || status == FLIPOPT_STATUS_FEASIBLE ||
                 status == FLIPOPT_STATUS_UNKNOWN;
    solving->by_status[status]++;
    if (solving->cases++ && !shown)
        return true;
    solving->summary_length = 0;
    if (!flipopt_report_add(solving->summaries, problem, result, &solving->error))
        return false;
    if (shown) {
        output_flush(&solving->output);
        fputs(solving->summary, stderr);
    }
    if (solving->cases == 1)
        solving->first_shape = kind_and_shape(problem);
    return true;
}

static bool on_result(void *context, const flipopt_problem *problem, const flipopt_result *result)
{
    struct solving *solving = context;
    progress_clear(&solving->progress);
    if (!flipopt_report_add(solving->answers, problem, result, &solving->error) ||
        !summarise(solving, problem, result))
        return false;
    /* Whoever sends a syndrome may be waiting for its answer. */
    double now = clock_seconds();
    if (!solving->request->has_syndromes && now < solving->flushed + SECONDS_BETWEEN_FLUSHES)
        return true;
    solving->flushed = now;
    return output_flush(&solving->output);
}

static size_t unproved_cases(const struct solving *solving)
{
    return solving->by_status[FLIPOPT_STATUS_FEASIBLE] + solving->by_status[FLIPOPT_STATUS_UNKNOWN];
}

static void print_closing_line(const struct solving *solving)
{
    if (solving->cases == 1 && !solving->request->verbose && !unproved_cases(solving))
        fputs(solving->summary, stderr);
    if (solving->cases <= 1)
        return;
    fprintf(stderr, "%zu cases (the first: %s): %zu optimal, %zu unsolvable, %zu not proved; %s\n",
            solving->cases, solving->first_shape.text, solving->by_status[FLIPOPT_STATUS_OPTIMAL],
            solving->by_status[FLIPOPT_STATUS_UNSOLVABLE], unproved_cases(solving),
            format_duration(clock_seconds() - solving->started).text);
}

static bool solve_inputs(struct solving *solving, flipopt_solver *solver,
                         const struct inputs *inputs, flipopt_error *error)
{
    if (!output_open(&solving->output, solving->request->output, solving->request, error))
        return false;
    bool ok = true;
    interrupt_cancels(solver);
    for (size_t i = 0; ok && i < inputs->count; i++)
        ok = flipopt_solve_all(solver, inputs->items[i], on_result, solving, error);
    interrupt_cancels(NULL);
    progress_clear(&solving->progress);
    if (solving->error.code != FLIPOPT_OK)
        *error = solving->error;
    return output_close(&solving->output, ok, error);
}

/* Without --to, the output's extension may name the format. */
static const char *format_of(const struct request *request)
{
    const char *extension = extension_of(request->output);
    bool is_named = strcmp(extension, "json") == 0 || strcmp(extension, "svg") == 0;
    return request->to ? request->to : is_named ? extension : "judge";
}

bool solve_command(const struct request *request, enum exit_code *code, flipopt_error *error)
{
    struct solving solving = {
        .request = request, .progress = progress_for(request), .started = clock_seconds()};
    struct inputs inputs = {0};
    flipopt_solver *solver = NULL;
    bool for_judge = strcmp(format_of(request), "judge") == 0;
    bool ok =
        flipopt_options_set(request->options, "judge-only", for_judge ? "true" : "false", error) &&
        (solving.answers =
             flipopt_report_new(format_of(request), output_write, &solving.output, error)) &&
        (solving.summaries = flipopt_report_new("summary", keep_summary, &solving, error)) &&
        (solver =
             flipopt_solver_new(request->options, progress_on_event, &solving.progress, error)) &&
        inputs_open(&inputs, request, error) && solve_inputs(&solving, solver, &inputs, error);
    if (ok && solving.progress.on_terminal)
        print_closing_line(&solving);
    *code = unproved_cases(&solving) ? EXIT_STOPPED : EXIT_PROVED;
    flipopt_solver_free(solver);
    inputs_free(&inputs);
    flipopt_report_free(solving.summaries);
    flipopt_report_free(solving.answers);
    return ok;
}
