/* A GLPK that was built without thread-local state, and that the host is using. */
#include "support/harness.h"

#include "api/solver.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
const char *__wrap_glp_config(const char *option);
int __wrap_glp_init_env(void);

const char *__wrap_glp_config(const char *option)
{
    (void)option;
    return NULL;
}

int __wrap_glp_init_env(void)
{
    return 1;
}
/* NOLINTEND(bugprone-reserved-identifier) */

TEST(glpk_is_refused_with_the_cause)
{
    assert_contains(answer_to(WALL, "backend=glpk"), "without thread-local state");
    flipopt_solver *solver = solver_with("backend=glpk threads=4");
    assert_int_equal(solver->options.threads, 1);
    flipopt_solver_free(solver);
}

TEST(auto_does_without_it)
{
    flipopt_problem *problem = generated("--code=ldpc --size=600 --presses=3 --kind=xcnf", "");
    flipopt_result *result = solve_with(problem, "");
    assert_int_equal(flipopt_result_status(result), FLIPOPT_STATUS_OPTIMAL);
    assert_true(flipopt_result_cost(result) <= 3);
    flipopt_result_free(result);
    flipopt_problem_free(problem);
}

RUN_TESTS(cmocka_unit_test(glpk_is_refused_with_the_cause), cmocka_unit_test(auto_does_without_it))
