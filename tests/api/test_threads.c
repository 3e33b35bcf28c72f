/* These also run under ThreadSanitizer. */
#include "support/harness.h"

#include "base/threads.h"
#include "problem/result.h"

#include <stdlib.h>

TEST(the_moves_do_not_depend_on_the_number_of_threads)
{
    static const char *const cases[][3] = {
        {"--size=30 --all-on", "", "gray"},
        {"--size=62 --all-on", "", "walsh"},
        {"--size=39 --all-on", "", "pairing"},
        {"--size=47", "", "pairing"},
        {"--size=23 --rule=row-column", "rule=row-column", "condition"},
        {"--size=39 --presses=230", "", "low-weight"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        flipopt_problem *problem =
            parse(shell("flipopt generate %s", cases[i][0]).out, cases[i][1]);
        flipopt_result *one = solve_with(problem, text_of("method=%s threads=1", cases[i][2]));
        flipopt_result *many = solve_with(problem, text_of("method=%s threads=4", cases[i][2]));
        assert_true(one->status == FLIPOPT_STATUS_OPTIMAL &&
                    many->status == FLIPOPT_STATUS_OPTIMAL);
        assert_true(bits_equal(one->solution, many->solution, one->moves));
        flipopt_result_free(one);
        flipopt_result_free(many);
        flipopt_problem_free(problem);
    }
}

TEST(cases_come_out_in_order)
{
    char *walls = strdup(shell("for size in 4 9 5; do flipopt generate --size=$size "
                               "--cases=$((size == 9 ? 4 : 400)); echo; done")
                             .out);
    for (size_t b = 0; b < COUNT_OF(every_backend); b++) {
        char *in_turn = strdup(answer_to(walls, text_of("%s threads=1", every_backend[b])));
        assert_string_equal(answer_to(walls, text_of("%s threads=5", every_backend[b])), in_turn);
        free(in_turn);
    }
    free(walls);
}

static bool solve_a_sample(void *context, uint64_t task, unsigned worker)
{
    (void)context;
    (void)worker;
    struct sample sample;
    struct random random = {task};
    sample_random(&sample, &random, 30, 8, 4, 0);
    sample_costs(&sample, &random, 1, 9);
    flipopt_options *options = options_from(every_backend[task % COUNT_OF(every_backend)]);
    flipopt_problem *problem = sample_problem(&sample);
    flipopt_solver *solver = flipopt_solver_new(options, NULL, NULL, NULL);
    flipopt_result *result = flipopt_solve(solver, problem, NULL);
    bool is_right = result && result_is_right(&sample, result, reference_optimum(&sample));
    flipopt_result_free(result);
    flipopt_solver_free(solver);
    flipopt_problem_free(problem);
    flipopt_options_free(options);
    return is_right;
}

TEST(separate_problems_solve_in_separate_threads_at_once)
{
    assert_true(threads_run(4, 48, solve_a_sample, NULL));
}

RUN_TESTS(cmocka_unit_test(the_moves_do_not_depend_on_the_number_of_threads),
          cmocka_unit_test(cases_come_out_in_order),
          cmocka_unit_test(separate_problems_solve_in_separate_threads_at_once))
