#include "support/harness.h"

#include "compare/contender.h"

static size_t count_contenders(void)
{
    size_t count = 0;
    for (struct contender contender; contender_at(count, &contender);)
        count++;
    return count;
}

TEST(every_method_that_applies_agrees_on_the_refrigerator)
{
    write_file("fridge", FRIDGE);
    assert_prints("flipopt compare --to=json --time-limit=60 fridge >rows && grep -c "
                  "'\"optimal\",\"cost\":6,' rows && "
                  "grep -c '\"label\":\"chase\".*\"skipped\":\"the press below' rows",
                  0, text_of("%zu\n1\n", count_contenders() - 1));
}

TEST(a_reason_is_not_cut_at_a_colon_in_the_files_name)
{
    write_file("a: b", "01\n11\n\n00\n00\n");
    assert_contains(shell("flipopt compare 'a: b'").out, "not run: it needs the row-column rule\n");
}

TEST(work_counts_repeat_exactly)
{
    assert_prints("flipopt generate --size=4 -o board && for run in a b; do "
                  "flipopt compare --to=json --time-limit=60 board | grep -o '\"work\":{[^}]*}' "
                  ">$run || exit; done; cmp a b && wc -l <a",
                  0, text_of("%zu\n", count_contenders()));
}

TEST(a_slow_method_is_a_row_with_its_bounds)
{
    struct outcome_of_run run = shell("flipopt generate --size=15 --all-on | flipopt compare "
                                      "--time-limit=0.05 | grep 'glpk slack'");
    assert_int_equal(run.code, 0);
    assert_contains(run.out, " to 117 ");
    assert_contains(run.out, "stopped");
    assert_contains(run.out, "nothing to search");
}

TEST(a_sweep_has_a_column_for_each_size)
{
    assert_prints("flipopt compare --sizes=2..4 --to=markdown | head -n1 | tr -d ' '", 0,
                  "|method|2x2|3x3|4x4|\n");
    assert_refused("flipopt compare --sizes=4..2", "must rise");
}

/* The textbook MIP of a 13x13 board takes far longer than the test waits. */
TEST(ctrl_c_does_not_make_the_rest_of_a_sweep_slow)
{
    assert_prints(
        "timeout --preserve-status -s INT 1 flipopt compare --sizes=13..15 --time-limit=600", 3,
        "");
}

TEST(names_stay_text_in_every_format)
{
    write_file("=1+1", "</script><b>&\nOO\nO#\nend\n");
    assert_contains(shell("flipopt compare --to=csv =1+1").out,
                    "\n\"'=1+1\",1,</script><b>&,4,brute,optimal,1,1,");
    assert_contains(shell("flipopt --to=json =1+1").out, "\"name\":\"\\u003c/script><b>&\"");
    assert_contains(shell("flipopt --to=svg =1+1").out,
                    "<title>&#60;/script&#62;&#60;b&#62;&#38;</title>");
    assert_contains(shell("cp =1+1 \"$(printf 'a\\377\\n')<b>\" && flipopt --to=json a*b*").out,
                    "\"file\":\"a\xEF\xBF\xBD<b>\"");
    assert_prints("flipopt compare --sizes=2..2 --to=html | grep -o '</script>' | wc -l; "
                  "flipopt explain --to=html =1+1 | grep -o '</script>' | wc -l",
                  0, "2\n2\n");
}

RUN_TESTS(cmocka_unit_test(every_method_that_applies_agrees_on_the_refrigerator),
          cmocka_unit_test(a_reason_is_not_cut_at_a_colon_in_the_files_name),
          cmocka_unit_test(work_counts_repeat_exactly),
          cmocka_unit_test(a_slow_method_is_a_row_with_its_bounds),
          cmocka_unit_test(a_sweep_has_a_column_for_each_size),
          cmocka_unit_test(ctrl_c_does_not_make_the_rest_of_a_sweep_slow),
          cmocka_unit_test(names_stay_text_in_every_format))
