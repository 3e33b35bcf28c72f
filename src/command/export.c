/* flipopt export. */
#include "command/inputs.h"
#include "command/output.h"
#include "problem/options.h"

bool export_command(const struct request *request, enum exit_code *code, flipopt_error *error)
{
    *code = EXIT_PROVED;
    const char *format = request->to ? request->to : extension_of(request->output);
    if (!*format)
        return BAD_USAGE(error, "export needs a format, as in --to=lp or -o model.lp");
    if (request->options->formulation == FORMULATION_CUTS)
        return BAD_USAGE(error,
                         "cuts are found during a search; export --formulation=slack or tables");
    struct output output;
    flipopt_problem *problem = read_only_case(request, error);
    bool ok =
        problem && output_open(&output, request->output, request, error) &&
        output_close(
            &output,
            flipopt_export(problem, format, request->options, output_write, &output, error), error);
    flipopt_problem_free(problem);
    return ok;
}
