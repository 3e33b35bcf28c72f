/* flipopt compare. */
#include "command/inputs.h"
#include "command/interrupt.h"
#include "command/output.h"
#include "command/recipe.h"
#include "command/teaching.h"
#include "puzzle/description.h"

static bool compare_inputs(struct comparisons *comparisons, const struct request *request,
                           const struct trial_settings *settings, flipopt_error *error)
{
    if (request->kind != UNSET || request->seed != NOT_GIVEN)
        return BAD_USAGE(error, "--kind and --seed are for the boards that --sizes generates");
    struct inputs inputs;
    flipopt_problem *problem;
    bool ok = inputs_open(&inputs, request, error);
    while (ok && !was_interrupted() && (ok = inputs_next(&inputs, &problem, error)) && problem)
        ok = compare_on(comparisons, problem, settings, error);
    inputs_free(&inputs);
    return ok;
}

static bool compare_sweep(struct comparisons *comparisons, const struct request *request,
                          const struct trial_settings *settings, flipopt_error *error)
{
    const flipopt_options *options = request->options;
    uint32_t least, most;
    if (request->file_count || request->board || options->from != UNSET || options->only_case ||
        options->encoding || options->cells || options->size ||
        description_beyond(options, TAKES_RULE | TAKES_TARGET))
        return BAD_USAGE(error, "--sizes makes its own boards: it takes --kind, --rule, --wrap and "
                                "--target, and no input");
    if (!parse_pair("sizes", request->sizes, "..", &least, &most, error))
        return false;
    if (least > most)
        return BAD_USAGE(error, "--sizes must rise, as in 3..15");
    return compare_sizes(comparisons,
                         request->kind == UNSET ? &grid_kind : kind_at((size_t)request->kind),
                         least, most, seed_of(request), settings, error);
}

static void (*const writers[])(struct writer *out, const struct comparisons *comparisons) = {
    [FORMAT_TEXT] = put_comparisons_text,
    [FORMAT_JSON] = put_comparisons_json,
    [FORMAT_CSV] = put_comparisons_csv,
    [FORMAT_MARKDOWN] = put_comparisons_markdown,
};

static bool run(const struct request *request, enum document_format format, struct output *output,
                enum exit_code *code, flipopt_error *error)
{
    struct trial_settings settings = settings_for(request);
    struct comparisons comparisons = {0};
    struct writer out;
    writer_init(&out, output_write, output);
    bool ok =
        (request->sizes ? compare_sweep : compare_inputs)(&comparisons, request, &settings, error);
    if (ok && format == FORMAT_HTML)
        ok = write_page(&out, &comparisons, &settings, error);
    else if (ok)
        writers[format](&out, &comparisons);
    *code = exit_code_of(&comparisons);
    comparisons_free(&comparisons);
    return ok && writer_flush(&out, error);
}

bool compare_command(const struct request *request, enum exit_code *code, flipopt_error *error)
{
    enum document_format format;
    struct output output;
    return pick_format(comparison_choices, request->to, extension_of(request->output), &format,
                       error) &&
           output_open(&output, request->output, request, error) &&
           output_close(&output, run(request, format, &output, code, error), error);
}
