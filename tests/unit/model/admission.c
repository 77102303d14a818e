/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which submissions are accepted: the limits on applications, the ACL walk and the order of checks.
 */
#include "tests/unit/model/fixture.h"
#include "tests/unit/model/suites.h"

START_TEST(a_leaf_takes_its_share_of_the_maximum_applications)
{
    HUNDRED_GB(f, A_AND_B, "maximum-applications=10");
    ck_assert_int_eq(ys_fixture_leaf(f, "a").max_apps, 2); /* 2.5, truncated */
    ck_assert_int_eq(ys_fixture_leaf(f, "b").max_apps, 7);
    ck_assert_str_eq(SUBMIT(f, "ann", "a"), "active");
    ck_assert_str_eq(SUBMIT(f, "bob", "a"), "active");
    ck_assert_str_eq(SUBMIT(f, "cy", "a"), "queue-max-apps");
    ys_fixture_finish(f, 1);
    ck_assert_str_eq(SUBMIT(f, "cy", "a"), "active");
}
END_TEST

START_TEST(a_leafs_own_maximum_beats_the_global_one_which_beats_the_share)
{
    HUNDRED_GB(f, A_AND_B, "global-queue-max-application=40", "root.a.maximum-applications=60");
    ck_assert_int_eq(ys_fixture_leaf(f, "a").max_apps, 60);
    ck_assert_int_eq(ys_fixture_leaf(f, "b").max_apps, 40);
}
END_TEST

START_TEST(the_share_is_that_of_the_best_label_only_from_3_4)
{
    const char *const *settings = LIST(A_AND_B, "root.accessible-node-labels.gpu.capacity=100",
                                       "root.a.accessible-node-labels.gpu.capacity=100");
    FIXTURE(older, .hadoop = "3.3", .nodes = 1, .node_gb = 100, .gpu_nodes = 1,
            .settings = settings);
    FIXTURE(newer, .hadoop = "3.4", .nodes = 1, .node_gb = 100, .gpu_nodes = 1,
            .settings = settings);
    ck_assert_int_eq(ys_fixture_leaf(older, "a").max_apps, 2500);
    ck_assert_int_eq(ys_fixture_leaf(newer, "a").max_apps, 10000);
}
END_TEST

START_TEST(a_user_takes_the_percent_times_the_factor_but_no_more_than_the_leaf)
{
    HUNDRED_GB(f, A_AND_B, "global-queue-max-application=4", "root.a.minimum-user-limit-percent=25",
               "root.a.user-limit-factor=2", "root.b.user-limit-factor=2");
    ck_assert_int_eq(ys_fixture_leaf(f, "a").max_apps_per_user, 2); /* 4 x 25% x 2 */
    ck_assert_int_eq(ys_fixture_leaf(f, "b").max_apps_per_user, 4); /* not 4 x 100% x 2 */
    ck_assert_str_eq(SUBMIT(f, "ann", "a"), "active");
    ck_assert_str_eq(SUBMIT(f, "ann", "a"), "active");
    ck_assert_str_eq(SUBMIT(f, "ann", "a"), "user-max-apps");
    ck_assert_str_eq(SUBMIT(f, "bob", "a"), "active");
}
END_TEST

#define ROOT_FOR_BOSS                                                                              \
    "yarn.acl.enable=true", "root.acl_submit_applications= ", "root.acl_administer_queue=boss"

START_TEST(either_right_on_the_leaf_or_an_ancestor_admits)
{
    HUNDRED_GB(f, A_AND_B, ROOT_FOR_BOSS, "root.a.acl_submit_applications=ann",
               "root.b.acl_submit_applications= staff");
    ck_assert_str_eq(SUBMIT(f, "ann", "a"), "active");
    ck_assert_str_eq(SUBMIT(f, "boss", "a"), "active");
    ck_assert_str_eq(SUBMIT(f, "bob", "a"), "acl");
    ck_assert_str_eq(SUBMIT(f, "bob", "b"), "active");
}
END_TEST

START_TEST(a_leaf_is_open_until_both_acls_of_root_are_closed)
{
    HUNDRED_GB(f, A_AND_B, "yarn.acl.enable=true",
               "root.acl_submit_applications= ", "root.a.acl_submit_applications=ann");
    ck_assert_str_eq(SUBMIT(f, "bob", "a"), "active");
}
END_TEST

/* Each submission mends the fault that rejected the one before, and keeps the others. */
START_TEST(the_first_check_that_fails_gives_the_reason)
{
    FIXTURE(f, .nodes = 1, .node_gb = 100, .gpu_nodes = 1,
            .settings = LIST(A_AND_B, ROOT_FOR_BOSS, "maximum-applications=1",
                             "root.a.accessible-node-labels= ", "root.a.state=STOPPED",
                             "root.a.maximum-applications=0", "root.b.maximum-applications=1"));
    ck_assert_str_eq(SUBMIT(f, "boss", "b"), "active");
    ck_assert_str_eq(
        SUBMIT(f, "ann", "a", .label = "gpu", .am.memory = 9 * GB, .has_lifetime = true),
        "lifetime");
    ck_assert_str_eq(SUBMIT(f, "ann", "a", .label = "gpu", .am.memory = 9 * GB), "container-size");
    ck_assert_str_eq(SUBMIT(f, "ann", "a", .label = "gpu"), "label-access");
    ck_assert_str_eq(SUBMIT(f, "ann", "a"), "acl");
    ck_assert_str_eq(SUBMIT(f, "boss", "a"), "system-max-apps");
    ys_fixture_finish(f, 1);
    ck_assert_str_eq(SUBMIT(f, "boss", "a"), "stopped");
}
END_TEST

START_TEST(only_a_leaf_takes_submissions)
{
    HUNDRED_GB(f, A_AND_B);
    ck_assert_str_eq(SUBMIT(f, "ann", "c"), "unknown-queue");
    ck_assert_str_eq(SUBMIT(f, "ann", "root"), "parent-queue");
}
END_TEST

Suite *ys_admission_suite(void)
{
    return YS_SUITE("admission", a_leaf_takes_its_share_of_the_maximum_applications,
                    a_leafs_own_maximum_beats_the_global_one_which_beats_the_share,
                    the_share_is_that_of_the_best_label_only_from_3_4,
                    a_user_takes_the_percent_times_the_factor_but_no_more_than_the_leaf,
                    either_right_on_the_leaf_or_an_ancestor_admits,
                    a_leaf_is_open_until_both_acls_of_root_are_closed,
                    the_first_check_that_fails_gives_the_reason, only_a_leaf_takes_submissions);
}
