/* SPDX-License-Identifier: GPL-3.0-or-later */
/* When an accepted application may have its AM: the parallel gate and the two AM limits. */
#include "tests/unit/model/fixture.h"
#include "tests/unit/model/suites.h"

/* The guarantee of a is 25 GB, and with this maximum it is all that a can be left. */
#define A_CAPPED A_AND_B, "root.a.maximum-capacity=25"

START_TEST(the_am_limit_is_the_percent_of_the_guarantee_rounded_up)
{
    HUNDRED_GB(f, A_CAPPED);
    ck_assert_int_eq(ys_fixture_leaf(f, "a").am_limit.memory, 3 * GB); /* 10% is 2.5 GB */
    ck_assert_str_eq(SUBMIT(f, "ann", "a", .am.memory = 2 * GB), "active");
    ck_assert_str_eq(SUBMIT(f, "bob", "a", .am.memory = 2 * GB), "queue-am-limit");
    ck_assert_str_eq(SUBMIT(f, "cy", "a"), "active"); /* one that does not fit holds up no other */
    ys_fixture_finish(f, 1);
    ck_assert_str_eq(ys_fixture_state(f, 2), "active");
}
END_TEST

START_TEST(the_am_limit_is_larger_while_the_siblings_are_idle)
{
    HUNDRED_GB(f, A_AND_B, "maximum-am-resource-percent=0.25");
    ck_assert_int_eq(ys_fixture_leaf(f, "a").am_limit.memory, 25 * GB); /* of all 100 GB */
    SUBMIT(f, "bob", "b", .am.memory = 4 * GB);
    ys_fixture_ask(f, 1, 7, 8);
    ys_fixture_run(f, 8);
    SUBMIT(f, "ann", "a");
    ys_fixture_run(f, 1);
    ck_assert_int_eq(ys_fixture_leaf(f, "a").am_limit.memory, 10 * GB); /* of 100 - 4 - 7 x 8 */
}
END_TEST

START_TEST(the_first_am_is_let_past_both_limits)
{
    HUNDRED_GB(f, A_CAPPED);
    ck_assert_str_eq(SUBMIT(f, "ann", "a", .am.memory = 8 * GB), "active");
    ck_assert_str_eq(SUBMIT(f, "bob", "a"), "queue-am-limit");
}
END_TEST

START_TEST(a_users_am_limit_rests_on_the_guarantee_even_on_an_idle_cluster)
{
    HUNDRED_GB(f, A_AND_B);
    ck_assert_int_eq(ys_fixture_leaf(f, "a").user_am_limit.memory, 3 * GB); /* 10% of 25 GB */
    ck_assert_str_eq(SUBMIT(f, "ann", "a", .am.memory = 3 * GB), "active");
    ck_assert_str_eq(SUBMIT(f, "ann", "a"), "user-am-limit");
    ck_assert_str_eq(SUBMIT(f, "bob", "a"), "active");
}
END_TEST

START_TEST(users_share_the_am_limit_down_to_the_minimum_percent)
{
    HUNDRED_GB(f, "root.queues=a", "root.a.capacity=100", "maximum-am-resource-percent=0.5",
               "root.a.minimum-user-limit-percent=25", "root.a.user-limit-factor=1.5");
    const char *users[] = {"ann", "bob", "cy", "dee", "eve"};
    /* 50 GB x 1.5 / users, rounded up; but at most 50 GB, and no less than with four users. */
    const int gigabytes[] = {50, 38, 25, 19, 19};
    for (size_t i = 0; i < G_N_ELEMENTS(users); i++) {
        SUBMIT(f, users[i], "a");
        ck_assert_int_eq(ys_fixture_leaf(f, "a").user_am_limit.memory, gigabytes[i] * GB);
    }
}
END_TEST

START_TEST(pending_applications_go_by_priority_and_then_age)
{
    HUNDRED_GB(f, A_CAPPED, "yarn.cluster.max-application-priority=5");
    SUBMIT(f, "ann", "a", .am.memory = 3 * GB);
    SUBMIT(f, "ann", "a", .am.memory = 3 * GB);
    SUBMIT(f, "ann", "a", .am.memory = 3 * GB, .has_priority = true, .priority = 1);
    SUBMIT(f, "ann", "a", .am.memory = 3 * GB, .has_priority = true, .priority = 1);
    ys_fixture_finish(f, 1);
    ck_assert_str_eq(ys_fixture_state(f, 2), "queue-am-limit");
    ck_assert_str_eq(ys_fixture_state(f, 3), "active");
    ck_assert_str_eq(ys_fixture_state(f, 4), "queue-am-limit");
}
END_TEST

START_TEST(the_parallel_gate_counts_by_user_by_leaf_and_by_ancestor)
{
    HUNDRED_GB(f, A_AND_B, "user.ann.max-parallel-apps=1", "root.a.max-parallel-apps=1",
               "root.max-parallel-apps=3");
    ck_assert_str_eq(SUBMIT(f, "ann", "a"), "active");
    ck_assert_str_eq(SUBMIT(f, "ann", "b"), "max-parallel-apps"); /* ann has one */
    ck_assert_str_eq(SUBMIT(f, "bob", "a"), "max-parallel-apps"); /* a has one */
    ck_assert_str_eq(SUBMIT(f, "bob", "b"), "active");
    ck_assert_str_eq(SUBMIT(f, "bob", "b"), "active");
    ck_assert_str_eq(SUBMIT(f, "bob", "b"), "max-parallel-apps"); /* root has three */
    ys_fixture_finish(f, 4);
    ck_assert_str_eq(ys_fixture_state(f, 2), "max-parallel-apps");
    ck_assert_str_eq(ys_fixture_state(f, 3), "max-parallel-apps");
    ck_assert_str_eq(ys_fixture_state(f, 6), "active");
}
END_TEST

START_TEST(there_is_no_parallel_gate_before_3_3)
{
    FIXTURE(f, .hadoop = "3.2", .nodes = 1, .node_gb = 100,
            .settings = LIST(A_AND_B, "root.a.max-parallel-apps=1"));
    ck_assert_str_eq(SUBMIT(f, "ann", "a"), "active");
    ck_assert_str_eq(SUBMIT(f, "ann", "a"), "active");
}
END_TEST

Suite *ys_activation_suite(void)
{
    return YS_SUITE("activation", the_am_limit_is_the_percent_of_the_guarantee_rounded_up,
                    the_am_limit_is_larger_while_the_siblings_are_idle,
                    the_first_am_is_let_past_both_limits,
                    a_users_am_limit_rests_on_the_guarantee_even_on_an_idle_cluster,
                    users_share_the_am_limit_down_to_the_minimum_percent,
                    pending_applications_go_by_priority_and_then_age,
                    the_parallel_gate_counts_by_user_by_leaf_and_by_ancestor,
                    there_is_no_parallel_gate_before_3_3);
}
