/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A round of preemption, on a cluster of 100 places of 1 GB. */
#include "tests/unit/model/fixture.h"
#include "tests/unit/model/suites.h"

#define MONITORED                                                                                  \
    A_AND_B, "root.a.user-limit-factor=4", "root.b.user-limit-factor=4",                           \
        "yarn.resourcemanager.scheduler.monitor.enable=true"
#define AT_ONCE "preemption.total_preemption_per_round=1", "preemption.natural_termination_factor=1"

/* Ann fills the cluster from `borrower`, and then bob wants this many places in `claimant`. */
static void fill_and_claim(YsFixture *fixture, const char *borrower, const char *claimant, int n)
{
    SUBMIT(fixture, "ann", borrower);
    ys_fixture_ask(fixture, 1, 99, 1);
    ys_fixture_run(fixture, 100);
    SUBMIT(fixture, "bob", claimant);
    ys_fixture_ask(fixture, 2, n - 1, 1);
}

/* The kills among what one round picks, once max_wait_before_kill has passed. */
static int pick_and_kill(YsFixture *fixture)
{
    ck_assert_int_eq(ys_fixture_preempt(fixture), 0);
    ys_fixture_run(fixture, 15);
    return ys_fixture_preempt(fixture);
}

START_TEST(a_borrower_owes_what_the_other_wants_up_to_its_guarantee)
{
    HUNDRED_GB(modest, MONITORED, AT_ONCE);
    HUNDRED_GB(greedy, MONITORED, AT_ONCE);
    fill_and_claim(modest, "a", "b", 40);
    fill_and_claim(greedy, "a", "b", 200);
    ck_assert_int_eq(pick_and_kill(modest), 40);
    ck_assert_int_eq(pick_and_kill(greedy), 75);
}
END_TEST

START_TEST(a_container_is_killed_only_after_the_wait)
{
    HUNDRED_GB(f, MONITORED, AT_ONCE);
    fill_and_claim(f, "a", "b", 40);
    ck_assert_int_eq(ys_fixture_preempt(f), 0);
    ys_fixture_run(f, 14);
    ck_assert_int_eq(ys_fixture_preempt(f), 0);
    ys_fixture_run(f, 1);
    ck_assert_int_eq(ys_fixture_preempt(f), 40);
}
END_TEST

START_TEST(a_round_takes_a_part_of_the_debt_and_at_most_a_part_of_the_cluster)
{
    HUNDRED_GB(of_debt, MONITORED, "preemption.total_preemption_per_round=1");
    HUNDRED_GB(of_cluster, MONITORED, "preemption.natural_termination_factor=1");
    fill_and_claim(of_debt, "a", "b", 40);
    fill_and_claim(of_cluster, "a", "b", 40);
    ck_assert_int_eq(pick_and_kill(of_debt), 8);     /* 0.2 of 40 */
    ck_assert_int_eq(pick_and_kill(of_cluster), 10); /* 0.1 of 100 */
}
END_TEST

/* With the whole cluster, b is a third above its guarantee. */
START_TEST(a_small_excess_is_ignored)
{
    HUNDRED_GB(strict, MONITORED, AT_ONCE, "preemption.max_ignored_over_capacity=0.3");
    HUNDRED_GB(lenient, MONITORED, AT_ONCE, "preemption.max_ignored_over_capacity=0.4");
    fill_and_claim(strict, "b", "a", 20);
    fill_and_claim(lenient, "b", "a", 20);
    ck_assert_int_eq(pick_and_kill(strict), 20);
    ck_assert_int_eq(pick_and_kill(lenient), 0);
}
END_TEST

START_TEST(a_queue_can_be_exempt)
{
    HUNDRED_GB(f, MONITORED, AT_ONCE, "root.a.disable_preemption=true");
    fill_and_claim(f, "a", "b", 40);
    ck_assert_int_eq(pick_and_kill(f), 0);
}
END_TEST

Suite *ys_preemption_suite(void)
{
    return YS_SUITE("preemption", a_borrower_owes_what_the_other_wants_up_to_its_guarantee,
                    a_container_is_killed_only_after_the_wait,
                    a_round_takes_a_part_of_the_debt_and_at_most_a_part_of_the_cluster,
                    a_small_excess_is_ignored, a_queue_can_be_exempt);
}
