#include "support/harness.h"

enum { CELLS = 16, BOARDS = 1 << CELLS };

/* Makes every set of moves on a clean board, and notes the fewest that give each board. */
static void tabulate(const struct sample *sample, int64_t *optima)
{
    uint32_t masks[CELLS] = {0};
    for (size_t move = 0; move < CELLS; move++)
        for (size_t cell = 0; cell < CELLS; cell++)
            masks[move] |= (uint32_t)sample->toggles[cell][move] << cell;
    for (uint32_t board = 0; board < BOARDS; board++)
        optima[board] = NO_SOLUTION;
    for (uint32_t pressed = 0; pressed < BOARDS; pressed++) {
        uint32_t board = 0;
        for (size_t move = 0; move < CELLS; move++)
            board ^= pressed >> move & 1 ? masks[move] : 0;
        optima[board] = MIN(optima[board], __builtin_popcount(pressed));
    }
}

/* The problem comes from the judge's text, so that its matrix is the reader's. */
static void check_every_board(const char *text, bool is_fridge)
{
    static int64_t optima[BOARDS];
    struct sample sample;
    sample_board(&sample, &(struct random){1}, 4, 4, is_fridge);
    tabulate(&sample, optima);
    flipopt_problem *problem = parse(text, "");
    FOR_SETTINGS (backend, backend_setting) {
        flipopt_solver *solver = solver_with(backend.words);
        for (uint32_t board = 0; board < BOARDS; board++) {
            for (size_t cell = 0; cell < CELLS; cell++) {
                sample.rhs[cell] = board >> cell & 1;
                flipopt_problem_set_rhs(problem, cell, sample.rhs[cell], NULL);
            }
            flipopt_result *result = flipopt_solve(solver, problem, NULL);
            if (!result || !result_is_right(&sample, result, optima[board]))
                fail_msg("%s is wrong on board %u", backend.words, board);
            flipopt_result_free(result);
        }
        flipopt_solver_free(solver);
    }
    flipopt_problem_free(problem);
}

TEST(all_refrigerators_agree_with_brute_force)
{
    check_every_board(FRIDGE, true);
}

TEST(all_walls_of_size_4_agree_with_brute_force)
{
    check_every_board("4 yyyy yyyy yyyy yyyy", false);
}

RUN_TESTS(cmocka_unit_test(all_refrigerators_agree_with_brute_force),
          cmocka_unit_test(all_walls_of_size_4_agree_with_brute_force))
