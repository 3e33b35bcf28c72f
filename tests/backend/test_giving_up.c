/* The linker replaces the run of `pairing` by one that gives up at once. */
#include "support/harness.h"

#include "backend/native/coset.h"

run_fn give_up __asm__("__wrap_pairing_run");

static int attempts;

void give_up(struct coset *coset, const struct plan *plan)
{
    (void)coset;
    (void)plan;
    attempts++;
}

/* The optimum of the all-on 47x47 board is 971 (OEIS A075464). */
TEST(the_next_method_takes_over_unless_one_was_asked_for)
{
    const char *board = shell("flipopt generate --kind=painter --all-on --size=47").out;
    assert_string_equal(answer_to(board, ""), "971\n");
    assert_int_equal(attempts, 1);
    assert_contains(answer_to(board, "method=pairing"), "pairing does not apply");
}

RUN_TESTS(cmocka_unit_test(the_next_method_takes_over_unless_one_was_asked_for))
