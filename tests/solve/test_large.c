/* Inputs that are easy but long. */
#include "support/harness.h"

#include "problem/result.h"

TEST(one_long_equation_needs_one_move)
{
    assert_prints("{ echo p cnf 100000 1; echo x $(seq 100000) 0; } | flipopt | sed -n 1p", 0,
                  "1\n");
}

TEST(check_finds_many_named_buttons)
{
    assert_prints("{ seq 50000 | sed 's/.*/b&: &/'; echo start: $(seq 50000); } >panel; "
                  "{ echo 50000; seq 50000 | sed s/^/B/; } | flipopt check panel -",
                  0, "accepted\n");
}

TEST(glpk_and_sat_agree_on_long_codes_with_few_errors)
{
    assert_int_equal(
        shell("{ yes 2 | head -5990; yes -- -1 | head -10; } >weights; test -s weights").code, 0);
    for (int seed = 1; seed <= 4; seed++) {
        flipopt_problem *problem =
            generated(text_of("--code=ldpc --size=6000 --presses=25 --kind=xcnf --seed=%d", seed),
                      seed % 2 ? "" : "weights=weights");
        flipopt_result *glpk = solve_with(problem, "backend=glpk"),
                       *sat = solve_with(problem, "backend=sat");
        assert_true(is_proved(glpk) && is_proved(sat));
        assert_int_equal(flipopt_result_cost(glpk), flipopt_result_cost(sat));
        assert_true(glpk->work.variables < 6000);
        flipopt_result_free(glpk);
        flipopt_result_free(sat);
        flipopt_problem_free(problem);
    }
}

TEST(what_is_past_a_limit_is_refused_without_the_work)
{
    assert_refused("truncate -s 3G large; flipopt large",
                   "large: the file is larger than the limit");
    assert_refused("{ echo p cnf 72 36; seq 72 | xargs -n2 printf 'x%s %s 0\\n'; } | flipopt --all",
                   "too many to list");
#ifndef SANITIZED /* the sanitizers cannot start under a limit */
    assert_prints("flipopt generate --kind=painter --size=9 --cases=300 >walls; ulimit -v 2000000; "
                  "flipopt --threads=256 --backend=glpk walls | cmp - <(flipopt walls)",
                  0, "");
#endif
}

RUN_TESTS(cmocka_unit_test(one_long_equation_needs_one_move),
          cmocka_unit_test(check_finds_many_named_buttons),
          cmocka_unit_test(glpk_and_sat_agree_on_long_codes_with_few_errors),
          cmocka_unit_test(what_is_past_a_limit_is_refused_without_the_work))
