#include "support/harness.h"

#include "base/quota.h"

#include <limits.h>

TEST(the_tightest_quota_on_the_way_up_counts)
{
    assert_int_equal(shell("mkdir -p groups/pod/box groups/cpu").code, 0);
    write_file("membership", "0::/pod/box\n");
    write_file("groups/pod/box/cpu.max", "max 100000\n");
    assert_int_equal(cores_in_quota("membership", "groups"), UINT_MAX);
    write_file("groups/pod/cpu.max", "250000 100000\n");
    write_file("groups/cpu.max", "800000 100000\n");
    assert_int_equal(cores_in_quota("membership", "groups"), 3);

    write_file("membership", "5:cpuset:/pod\n4:cpu,cpuacct:/docker/unseen\n");
    write_file("groups/cpu/cpu.cfs_period_us", "100000\n");
    write_file("groups/cpu/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(cores_in_quota("membership", "groups"), UINT_MAX);
    write_file("groups/cpu/cpu.cfs_quota_us", "50000\n");
    assert_int_equal(cores_in_quota("membership", "groups"), 1);
    assert_int_equal(cores_in_quota("missing", "groups"), UINT_MAX);
}

RUN_TESTS(cmocka_unit_test(the_tightest_quota_on_the_way_up_counts))
