/* flipopt analyze. */
#include "analysis/analysis.h"
#include "command/formats.h"
#include "command/inputs.h"
#include "command/output.h"

static bool analyse_all(struct inputs *inputs, const struct request *request,
                        enum document_format format, struct writer *out, flipopt_error *error)
{
    for (size_t count = 0;; count++) {
        flipopt_problem *problem;
        struct analysis analysis;
        if (!inputs_next(inputs, &problem, error))
            return false;
        if (!problem)
            return true;
        bool ok = analyse(&analysis, problem, request->options, error);
        if (ok) {
            put_text(out, count && format == FORMAT_TEXT ? "\n" : "");
            (format == FORMAT_TEXT ? put_analysis_text : put_analysis_json)(out, &analysis);
            put_text(out, format == FORMAT_TEXT ? "" : "\n");
        }
        arena_free(&analysis.arena);
        flipopt_problem_free(problem);
        if (!ok || !writer_flush(out, error))
            return false;
    }
}

bool analyze_command(const struct request *request, enum exit_code *code, flipopt_error *error)
{
    enum document_format format;
    struct inputs inputs = {0};
    struct output output;
    struct writer out;
    writer_init(&out, output_write, &output);
    request->options->matrix_only = true;
    bool ok =
        pick_format(analysis_choices, request->to, extension_of(request->output), &format, error) &&
        inputs_open(&inputs, request, error) &&
        output_open(&output, request->output, request, error) &&
        output_close(&output, analyse_all(&inputs, request, format, &out, error), error);
    inputs_free(&inputs);
    *code = EXIT_PROVED;
    return ok;
}
