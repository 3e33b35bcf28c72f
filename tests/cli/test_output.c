#include "support/harness.h"

static int make_files(void)
{
    return shell("rm -rf d && mkdir d && cd d && flipopt generate --size=9 -o board && echo old "
                 ">model.lp")
        .code;
}

static void assert_untouched(void)
{
    assert_prints("cat d/model.lp; ls -A d", 0, "old\nboard\nmodel.lp\n");
}

TEST(a_write_that_fails_leaves_the_old_file)
{
    assert_int_equal(make_files(), 0);
    assert_refused("ulimit -f 1; flipopt export -o d/model.lp d/board",
                   "d/model.lp: File too large");
    assert_refused("flipopt export -o d/model.lp --bound=1 d/board", "--bound");
    assert_refused("flipopt export -o d/missing/model.lp d/board", "No such file or directory");
    assert_refused("flipopt export --to=lp -o /dev/full d/board", "No space left on device");
    assert_refused("flipopt d/board >/dev/full", "standard output: No space left on device");
    assert_untouched();
}

TEST(the_output_never_replaces_an_input)
{
    assert_int_equal(make_files(), 0);
    assert_refused("flipopt export --to=lp -o d/../d/board d/board", "would replace an input");
    assert_refused("flipopt export --to=lp -o d/board <d/board", "would replace an input");
    assert_refused("ln -sf d/board link.lp; flipopt export -o link.lp d/board",
                   "would replace an input");
    assert_refused("flipopt --target=d/board -o d/board link.lp", "would replace an input");
    assert_prints("flipopt generate --size=9 | cmp - d/board", 0, "");
}

TEST(a_file_keeps_its_mode_and_a_link_stays_a_link)
{
    assert_int_equal(make_files(), 0);
    assert_prints(
        "chmod 640 d/model.lp; ln -sf d/model.lp link.lp; flipopt export -o link.lp d/board; "
        "stat -c %a d/model.lp; readlink link.lp; tail -n1 d/model.lp",
        0, "640\nd/model.lp\nEnd\n");
}

TEST(a_closed_pipe_is_a_quiet_end)
{
    struct outcome_of_run run =
        shell("flipopt generate --size=99 -o board; flipopt export --to=lp board | head -c1");
    assert_string_equal(run.out, "\\");
    assert_true(!*run.err || strstr(run.err, "Broken pipe")); /* if our parent ignores the signal */
}

TEST(a_killed_run_leaves_no_temporary_file)
{
    assert_int_equal(make_files(), 0);
    shell("flipopt generate --size=61 -o hard; : >notes; flipopt --backend=sat --verbose -o "
          "d/model.lp hard 2>notes & "
          "until [ -s notes ]; do sleep 0.02; done; kill $!; wait $!");
    assert_untouched();
}

RUN_TESTS(cmocka_unit_test(a_write_that_fails_leaves_the_old_file),
          cmocka_unit_test(the_output_never_replaces_an_input),
          cmocka_unit_test(a_file_keeps_its_mode_and_a_link_stays_a_link),
          cmocka_unit_test(a_closed_pipe_is_a_quiet_end),
          cmocka_unit_test(a_killed_run_leaves_no_temporary_file))
