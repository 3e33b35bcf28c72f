#include "support/harness.h"

#include "problem/problem.h"

static void assert_agrees_with_brute_force(const char *generate, const char *options,
                                           const char *method)
{
    for (int seed = 1; seed <= 8; seed++) {
        struct sample sample;
        flipopt_problem *problem =
            parse(shell("flipopt generate %s --seed=%d", generate, seed).out, options);
        flipopt_result *result = solve_with(problem, method);
        sample_of(&sample, problem);
        assert_int_equal(flipopt_result_status(result), FLIPOPT_STATUS_OPTIMAL);
        assert_int_equal(flipopt_result_cost(result), brute_force(&sample, NULL));
        flipopt_result_free(result);
        flipopt_problem_free(problem);
    }
}

TEST(the_classic_methods_agree_with_brute_force)
{
    static const char *const methods[] = {"method=brute", "method=bfs", "method=chase"};
    write_file("weights", "3 1 4 1 5 9 2 6 5 3 5 8 9 7 -9 0");
    for (size_t m = 0; m < COUNT_OF(methods); m++) {
        assert_agrees_with_brute_force("--size=4", "", methods[m]);
        assert_agrees_with_brute_force("--size=3x5", "", methods[m]);
        assert_agrees_with_brute_force("--size=1x8", "from=grid", methods[m]);
        assert_agrees_with_brute_force("--size=4 --target=either", "target=either", methods[m]);
    }
    assert_agrees_with_brute_force("--size=4", "weights=weights force=1", "method=brute");
    assert_agrees_with_brute_force("--size=4", "weights=weights forbid=2", "method=chase");
    assert_agrees_with_brute_force("--kind=fridge", "", "method=formula");
    assert_agrees_with_brute_force("--kind=fridge --size=2x6", "from=fridge", "method=formula");
}

TEST(a_classic_method_says_why_it_refuses_a_board)
{
    write_file("weights", "1 2 3 4");
    assert_contains(answer_to(WALL, "method=formula"),
                    "formula does not apply: it needs the row-column rule");
    assert_contains(answer_to("+--\n---\n---\n", "method=formula"), "both sides even");
    assert_contains(answer_to(FRIDGE, "method=chase"), "the press below a cell");
    assert_contains(answer_to("01\n11\n", "method=bfs weights=weights"), "equal, positive costs");
    assert_refused("flipopt generate --size=7 | flipopt --method=brute", "at most 40 moves");
    assert_refused("flipopt generate --size=6 | flipopt --method=bfs", "at most 28 cells");
}

RUN_TESTS(cmocka_unit_test(the_classic_methods_agree_with_brute_force),
          cmocka_unit_test(a_classic_method_says_why_it_refuses_a_board))
