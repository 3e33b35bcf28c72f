#include "support/harness.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_OUTPUT = 1 << 22, COMMAND_NOT_FOUND = 127 };

static char folder[] = "/tmp/flipopt-test-XXXXXX";

static int run_in_shell(const char *command)
{
    pid_t child = fork();
    if (child == 0) {
        execlp("bash", "bash", "-o", "pipefail", "-c", command, (char *)NULL);
        _exit(COMMAND_NOT_FOUND);
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status)
               ? WEXITSTATUS(status)
               : -1;
}

int enter_fresh_folder(void **state)
{
    (void)state;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

int remove_fresh_folder(void **state)
{
    (void)state;
    return chdir("/") || run_in_shell(text_of("rm -r %s", folder));
}

const char *text_of(const char *format, ...)
{
    static char texts[4][8192];
    static size_t calls;
    char *text = texts[calls++ % COUNT_OF(texts)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof texts[0], format, arguments);
    va_end(arguments);
    return text;
}

flipopt_problem *parse(const char *text, const char *options)
{
    flipopt_options *parsed = options_from(options);
    flipopt_error error;
    flipopt_problem *problem = NULL;
    flipopt_input *input = flipopt_input_parse("test", text, strlen(text), parsed, &error);
    if (!input || !flipopt_input_next(input, &problem, &error))
        fail_msg("%s", error.message);
    flipopt_input_free(input);
    flipopt_options_free(parsed);
    return problem;
}

flipopt_solver *solver_with(const char *options)
{
    flipopt_options *parsed = options_from(options);
    flipopt_error error;
    flipopt_solver *solver = flipopt_solver_new(parsed, NULL, NULL, &error);
    flipopt_options_free(parsed);
    if (!solver)
        fail_msg("%s: %s", options, error.message);
    return solver;
}

flipopt_result *solve_with(const flipopt_problem *problem, const char *options)
{
    flipopt_error error;
    flipopt_solver *solver = solver_with(options);
    flipopt_result *result = flipopt_solve(solver, problem, &error);
    flipopt_solver_free(solver);
    if (!result)
        fail_msg("%s: %s", options, error.message);
    return result;
}

flipopt_result *solve_sample(const struct sample *sample, const char *options, int64_t optimum)
{
    flipopt_problem *problem = sample_problem(sample);
    assert_non_null(problem);
    flipopt_result *result = solve_with(problem, options);
    flipopt_problem_free(problem);
    if (!result_is_right(sample, result, optimum))
        fail_msg("%s, on %zu moves: status %d and cost %jd, but the optimum is %jd", options,
                 sample->moves, flipopt_result_status(result),
                 (intmax_t)flipopt_result_cost(result), (intmax_t)optimum);
    return result;
}

void assert_optimum(const struct sample *sample, const char *options, int64_t optimum)
{
    flipopt_result_free(solve_sample(sample, options, optimum));
}

struct collector {
    flipopt_report *report;
    size_t length;
    char text[LONGEST_OUTPUT];
};

static bool collect_bytes(void *context, const char *bytes, size_t size)
{
    struct collector *collector = context;
    if (collector->length + size >= sizeof collector->text)
        return false;
    memcpy(collector->text + collector->length, bytes, size);
    collector->length += size;
    return true;
}

static bool collect_result(void *context, const flipopt_problem *problem,
                           const flipopt_result *result)
{
    return flipopt_report_add(((struct collector *)context)->report, problem, result, NULL);
}

const char *report_on(const char *bytes, size_t size, const char *options, const char *format)
{
    static struct collector collector;
    flipopt_error error;
    flipopt_options *parsed = options_from(options);
    flipopt_solver *solver = solver_with(options);
    flipopt_input *input = flipopt_input_parse("test", bytes, size, parsed, &error);
    collector.length = 0;
    collector.report = flipopt_report_new(format, collect_bytes, &collector, NULL);
    if (!input || !flipopt_solve_all(solver, input, collect_result, &collector, &error))
        collect_bytes(&collector, error.message, strlen(error.message));
    collector.text[collector.length] = '\0';
    flipopt_report_free(collector.report);
    flipopt_input_free(input);
    flipopt_solver_free(solver);
    flipopt_options_free(parsed);
    return collector.text;
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static const char *read_file(const char *path, char *text)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, LONGEST_OUTPUT - 1, file)] = '\0';
    fclose(file);
    return text;
}

struct outcome_of_run shell(const char *format, ...)
{
    static char out[LONGEST_OUTPUT], err[LONGEST_OUTPUT];
    char command[4096], wrapped[sizeof command + 64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    snprintf(wrapped, sizeof wrapped, "(%s) </dev/null >.out 2>.err", command);
    int code = run_in_shell(wrapped);
    assert_int_not_equal(code, COMMAND_NOT_FOUND);
    return (struct outcome_of_run){code, read_file(".out", out), read_file(".err", err)};
}

flipopt_problem *generated(const char *arguments, const char *options)
{
    struct outcome_of_run run = shell("flipopt generate %s", arguments);
    assert_int_equal(run.code, 0);
    return parse(run.out, options);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("'%s' is not in '%.2000s'", part, text);
}

void assert_prints(const char *command, int code, const char *out)
{
    struct outcome_of_run run = shell("%s", command);
    if (run.code != code || strcmp(run.out, out) != 0)
        fail_msg("%s\nended with %d, not %d, or printed\n%.2000s%.2000s\nand not\n%s", command,
                 run.code, code, run.out, run.err, out);
}

void assert_refused(const char *command, const char *part)
{
    struct outcome_of_run run = shell("%s", command);
    if (run.code != 2 || *run.out || !strstr(run.err, part) ||
        strcspn(run.err, "\n") + 1 != strlen(run.err))
        fail_msg("%s\nended with %d and printed\n%.500s%.500s\nbut should refuse with '%s'",
                 command, run.code, run.out, run.err, part);
}
