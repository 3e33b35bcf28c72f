/* Inputs that are easy but long. */
#include "support/harness.h"

#include "problem/options.h"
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

TEST(the_lean_and_the_full_model_agree_on_long_codes)
{
    assert_int_equal(shell("{ seq 5990 | sed s/.*/2/; seq 10 | sed s/.*/-1/; } >weights").code, 0);
    for (int seed = 1; seed <= 4; seed++) {
        flipopt_problem *problem =
            generated(text_of("--code=ldpc --size=6000 --presses=25 --kind=xcnf --seed=%d", seed),
                      seed % 2 ? "" : "weights=weights");
        flipopt_options *options = options_from("backend=glpk");
        options->keeps_seeds = true; /* and so to the full model */
        flipopt_solver *solver = flipopt_solver_new(options, NULL, NULL, NULL);
        flipopt_result *lean = solve_with(problem, "backend=glpk"),
                       *full = flipopt_solve(solver, problem, NULL);
        assert_true(is_proved(lean) && is_proved(full));
        assert_int_equal(flipopt_result_cost(lean), flipopt_result_cost(full));
        assert_true(lean->work.variables < 6000 && full->work.variables > 6000);
        flipopt_result_free(lean);
        flipopt_result_free(full);
        flipopt_solver_free(solver);
        flipopt_options_free(options);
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
          cmocka_unit_test(the_lean_and_the_full_model_agree_on_long_codes),
          cmocka_unit_test(what_is_past_a_limit_is_refused_without_the_work))
