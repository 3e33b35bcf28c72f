#include "support/harness.h"

#include "problem/result.h"

#include <glpk.h>

TEST(bad_arguments_are_errors)
{
    flipopt_error error;
    assert_null(flipopt_problem_new(1, 2, (size_t[]){0, 1}, (size_t[]){2}, NULL, &error));
    assert_contains(error.message, "toggles equation 2");
    assert_null(flipopt_problem_new(1, 2, (size_t[]){0, 2}, (size_t[]){1, 1}, NULL, &error));
    assert_contains(error.message, "twice");
    assert_null(
        flipopt_problem_new(1, 1, (size_t[]){0, 1}, (size_t[]){0}, (int64_t[]){INT64_MIN}, NULL));
    assert_null(flipopt_problem_new(SIZE_MAX, 1, NULL, NULL, NULL, NULL));
    assert_null(flipopt_report_new("xml", NULL, NULL, &error));
    assert_int_equal(error.code, FLIPOPT_ERROR_USAGE);
    assert_null(flipopt_input_parse("name", "-+\n-x\n", 6, NULL, &error));
    assert_true(error.code == FLIPOPT_ERROR_INPUT && error.line == 2 && error.column == 2);
}

static bool count_preparations(void *count, const flipopt_event *event)
{
    *(int *)count += event->text && strstr(event->text, "peeling");
    return true;
}

TEST(another_right_hand_side_is_not_prepared_again)
{
    int preparations = 0;
    flipopt_options *options = options_from("verbose");
    flipopt_solver *solver = flipopt_solver_new(options, count_preparations, &preparations, NULL);
    flipopt_options_free(options);
    flipopt_problem *problem = parse("1 1", "");
    for (size_t i = 0; i < 3; i++) {
        static const flipopt_status expected[] = {FLIPOPT_STATUS_OPTIMAL, FLIPOPT_STATUS_UNSOLVABLE,
                                                  FLIPOPT_STATUS_OPTIMAL};
        flipopt_result *result = flipopt_solve(solver, problem, NULL);
        assert_int_equal(flipopt_result_status(result), expected[i]);
        assert_int_equal(flipopt_problem_set_rhs(problem, i, false, NULL), i < 2);
        flipopt_result_free(result);
    }
    assert_int_equal(preparations, 1);
    flipopt_problem_free(problem);
    flipopt_solver_free(solver);
}

TEST(a_built_problem_refuses_the_options_that_it_would_ignore)
{
    flipopt_error error;
    flipopt_problem *problem =
        flipopt_problem_new(1, 1, (size_t[]){0, 1}, (size_t[]){0}, NULL, NULL);
    flipopt_solver *solver = solver_with("forbid=1");
    assert_null(flipopt_solve(solver, problem, &error));
    assert_int_equal(error.code, FLIPOPT_ERROR_USAGE);
    flipopt_solver_free(solver);
    flipopt_problem_free(problem);
}

struct news {
    int64_t incumbent, bound;
    bool is_monotone;
};

static bool stop_at_progress(void *context, const flipopt_event *event)
{
    struct news *news = context;
    news->is_monotone &= event->bound >= news->bound &&
                         (!event->has_incumbent || event->incumbent <= news->incumbent);
    news->bound = event->bound;
    news->incumbent = event->has_incumbent ? event->incumbent : news->incumbent;
    return event->kind != FLIPOPT_EVENT_PROGRESS;
}

TEST(the_callback_can_stop_every_back_end)
{
    static const char *const slow[] = {"backend=glpk", "backend=sat", "method=gray"};
    flipopt_problem *problem = generated("--size=61", "");
    for (size_t i = 0; i < COUNT_OF(slow); i++) {
        struct news news = {INT64_MAX, 0, true};
        flipopt_options *options = options_from(slow[i]);
        flipopt_solver *solver = flipopt_solver_new(options, stop_at_progress, &news, NULL);
        flipopt_result *result = flipopt_solve(solver, problem, NULL);
        assert_int_equal(flipopt_result_status(result), FLIPOPT_STATUS_FEASIBLE);
        assert_true(news.is_monotone);
        assert_int_equal(news.incumbent, flipopt_result_cost(result));
        assert_int_equal(news.bound, flipopt_result_bound(result));
        flipopt_result_free(result);
        flipopt_solver_free(solver);
        flipopt_options_free(options);
    }
    flipopt_problem_free(problem);
}

TEST(a_stop_during_elimination_is_unknown)
{
    flipopt_problem *problem = generated("--size=100", "");
    flipopt_solver *solver = solver_with("");
    flipopt_solver_cancel(solver);
    flipopt_result *result = flipopt_solve(solver, problem, NULL);
    assert_int_equal(flipopt_result_status(result), FLIPOPT_STATUS_UNKNOWN);
    assert_false(flipopt_result_has_move(result, 0));
    flipopt_result_free(result);
    flipopt_solver_free(solver);
    flipopt_problem_free(problem);
}

TEST(the_callers_own_glpk_problem_survives_ours)
{
    glp_prob *own = glp_create_prob();
    glp_add_rows(own, 7);
    assert_string_equal(answer_to(WALL, "backend=glpk"), "15\n");
    assert_int_equal(glp_get_num_rows(own), 7);
    glp_delete_prob(own);
    glp_free_env();
}

static bool discard(void *user, const char *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return true;
}

TEST(null_for_an_object_or_a_name_is_a_usage_error)
{
    flipopt_error error;
#define assert_usage_error(call)                                                                   \
    error.code = FLIPOPT_OK;                                                                       \
    assert_true(!(call) && error.code == FLIPOPT_ERROR_USAGE)
    flipopt_options *options = flipopt_options_new(NULL);
    flipopt_problem *problem = parse(FRIDGE, ""), *next;
    flipopt_solver *solver = solver_with("");
    flipopt_result *result = flipopt_solve(solver, problem, NULL);
    flipopt_input *input = flipopt_input_parse("name", FRIDGE, strlen(FRIDGE), NULL, NULL);
    flipopt_report *report = flipopt_report_new(NULL, discard, NULL, NULL);
    assert_usage_error(flipopt_options_set(NULL, "wrap", NULL, &error));
    assert_usage_error(flipopt_options_set(options, NULL, NULL, &error));
    assert_usage_error(flipopt_problem_new(1, 1, NULL, NULL, NULL, &error));
    assert_usage_error(flipopt_problem_new(1, 1, (size_t[]){0, 1}, NULL, NULL, &error));
    assert_usage_error(flipopt_problem_set_rhs(NULL, 0, true, &error));
    assert_usage_error(flipopt_input_open(NULL, NULL, &error));
    assert_usage_error(flipopt_input_parse(NULL, "1", 1, NULL, &error));
    assert_usage_error(flipopt_input_parse("name", NULL, 1, NULL, &error));
    assert_usage_error(flipopt_input_next(NULL, &next, &error));
    assert_usage_error(flipopt_input_next(input, NULL, &error));
    assert_usage_error(flipopt_solve(NULL, problem, &error));
    assert_usage_error(flipopt_solve(solver, NULL, &error));
    assert_usage_error(flipopt_solve_all(solver, input, NULL, NULL, &error));
    assert_usage_error(flipopt_report_new(NULL, NULL, NULL, &error));
    assert_usage_error(flipopt_report_add(NULL, problem, result, &error));
    assert_usage_error(flipopt_report_add(report, problem, NULL, &error));
    assert_usage_error(flipopt_export(NULL, "lp", NULL, discard, NULL, &error));
    assert_usage_error(flipopt_export(problem, "lp", NULL, NULL, NULL, &error));
    flipopt_solver_cancel(NULL);
    assert_true(flipopt_result_status(NULL) == FLIPOPT_STATUS_UNKNOWN &&
                !flipopt_result_has_move(NULL, 0) && !flipopt_problem_move_count(NULL));
    flipopt_report_free(report);
    flipopt_input_free(input);
    flipopt_result_free(result);
    flipopt_solver_free(solver);
    flipopt_problem_free(problem);
    flipopt_options_free(options);
}

static bool add_a_glpk_row(void *user, const flipopt_event *event)
{
    (void)event;
    glp_add_rows(user, 1);
    return true;
}

TEST(the_callback_may_use_glpk)
{
    glp_prob *own = glp_create_prob();
    flipopt_options *options = options_from("backend=glpk verbose");
    flipopt_solver *solver = flipopt_solver_new(options, add_a_glpk_row, own, NULL);
    flipopt_problem *problem = parse(WALL, "");
    flipopt_result *result = flipopt_solve(solver, problem, NULL);
    assert_int_equal(flipopt_result_cost(result), 15);
    assert_true(glp_get_num_rows(own) > 2);
    glp_delete_prob(own);
    int blocks;
    glp_mem_usage(&blocks, NULL, NULL, NULL);
    assert_int_equal(blocks, 0);
    glp_free_env();
    flipopt_result_free(result);
    flipopt_problem_free(problem);
    flipopt_solver_free(solver);
    flipopt_options_free(options);
}

TEST(whole_arrays_go_in_and_come_out)
{
    int32_t values[3];
    int32_t sides[3];
    char name[4];
    flipopt_problem *problem = parse("Lever: a b\nKnob: b c\nPedal: a c\nstart: a\n", "");
    flipopt_result *result = solve_with(problem, "");
    assert_true(flipopt_result_witness(result, values) && !flipopt_result_presses(result, values));
    assert_memory_equal(values, ((int32_t[]){1, 1, 1}), sizeof values);
    flipopt_result_free(result);

    assert_false(flipopt_problem_set_rhs_array(problem, (int32_t[]){1, 2, 0}, NULL));
    assert_true(flipopt_problem_set_rhs_array(problem, (int32_t[]){1, 1, 0}, NULL));
    flipopt_problem_rhs_array(problem, sides);
    assert_memory_equal(sides, ((int32_t[]){1, 1, 0}), sizeof sides);
    assert_true(flipopt_problem_set_real_costs(problem, (double[]){0.75, 0.25004, 0.5}, 4, NULL));
    assert_int_equal(flipopt_problem_decimals(problem), 2);
    result = solve_with(problem, "all");
    assert_true(flipopt_result_cost(result) == 75 && flipopt_result_optimum_count(result) == 2);
    assert_true(flipopt_result_optimum(result, 0, values) &&
                !flipopt_result_optimum(result, 2, values));
    assert_memory_equal(values, ((int32_t[]){0, 1, 1}), sizeof values);
    assert_int_equal(flipopt_result_nullity(result), 1);
    assert_int_equal(flipopt_problem_move_name(problem, 0, name, sizeof name), strlen("Lever"));
    assert_string_equal(name, "Lev");
    assert_int_equal(flipopt_problem_equation_name(problem, 3, name, sizeof name), 0);
    flipopt_result_free(result);
    flipopt_problem_free(problem);
}

TEST(packed_shots_are_decoded_into_arrays)
{
    uint8_t flips[3], statuses[3];
    int64_t costs[3];
    flipopt_problem *model = parse("error(0.1) D0 D1 L2\n", "matrix-only");
    flipopt_solver *solver = solver_with("");
    assert_true(
        flipopt_decode(solver, model, (uint8_t[]){3, 0, 1}, 3, flips, statuses, costs, NULL));
    assert_memory_equal(flips, ((uint8_t[]){4, 0, 0}), sizeof flips);
    assert_memory_equal(costs, ((int64_t[]){21972, 0, 0}), sizeof costs);
    assert_true(statuses[1] == FLIPOPT_STATUS_OPTIMAL && statuses[2] == FLIPOPT_STATUS_UNSOLVABLE);
    assert_false(flipopt_decode(solver, model, (uint8_t[]){4}, 1, NULL, NULL, NULL, NULL));
    assert_false(flipopt_decode(NULL, model, flips, 0, NULL, NULL, NULL, NULL));
    flipopt_solver_free(solver);
    flipopt_problem_free(model);
}

RUN_TESTS(cmocka_unit_test(whole_arrays_go_in_and_come_out),
          cmocka_unit_test(packed_shots_are_decoded_into_arrays),
          cmocka_unit_test(bad_arguments_are_errors),
          cmocka_unit_test(another_right_hand_side_is_not_prepared_again),
          cmocka_unit_test(a_built_problem_refuses_the_options_that_it_would_ignore),
          cmocka_unit_test(the_callback_can_stop_every_back_end),
          cmocka_unit_test(a_stop_during_elimination_is_unknown),
          cmocka_unit_test(the_callers_own_glpk_problem_survives_ours),
          cmocka_unit_test(null_for_an_object_or_a_name_is_a_usage_error),
          cmocka_unit_test(the_callback_may_use_glpk))
