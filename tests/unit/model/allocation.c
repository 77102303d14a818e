/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Who gets a node on its heartbeat, and how much one user may hold. */
#include "tests/unit/model/fixture.h"
#include "tests/unit/model/suites.h"

#define ONLY_A "root.queues=a", "root.a.capacity=100"

START_TEST(a_heartbeat_assigns_one_container_unless_more_are_allowed)
{
    HUNDRED_GB(usual, ONLY_A);
    HUNDRED_GB(eager, ONLY_A, "per-node-heartbeat.maximum-offswitch-assignments=3");
    YsFixture *both[] = {usual, eager};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        SUBMIT(both[i], "ann", "a");
        ys_fixture_ask(both[i], 1, 50, 1);
        ys_fixture_run(both[i], 4);
    }
    ck_assert_int_eq(ys_fixture_gb(usual, 1), 4);
    ck_assert_int_eq(ys_fixture_gb(eager, 1), 12);
}
END_TEST

/* Submits applications 1 and 2, each with a task of 1 GB for every place in the cluster. */
static void compete(YsFixture *fixture, const char *first_queue, const char *second_queue)
{
    SUBMIT(fixture, "ann", first_queue);
    SUBMIT(fixture, "bob", second_queue);
    ys_fixture_ask(fixture, 1, 100, 1);
    ys_fixture_ask(fixture, 2, 100, 1);
}

START_TEST(the_least_utilised_queue_goes_first)
{
    HUNDRED_GB(f, A_AND_B);
    compete(f, "a", "b");
    ys_fixture_run(f, 20);
    ck_assert_int_eq(ys_fixture_gb(f, 1), 5); /* each has a fifth of its guarantee */
    ck_assert_int_eq(ys_fixture_gb(f, 2), 15);
}
END_TEST

START_TEST(fifo_serves_the_oldest_and_fair_the_smallest)
{
    HUNDRED_GB(fifo, ONLY_A);
    HUNDRED_GB(fair, ONLY_A, "root.a.ordering-policy=fair");
    compete(fifo, "a", "a");
    compete(fair, "a", "a");
    ys_fixture_run(fifo, 20);
    ys_fixture_run(fair, 20);
    ck_assert_int_eq(ys_fixture_gb(fifo, 1), 20);
    ck_assert_int_eq(ys_fixture_gb(fair, 1), 10);
    ck_assert_int_eq(ys_fixture_gb(fair, 2), 10);
}
END_TEST

START_TEST(no_container_takes_a_queue_past_its_maximum)
{
    HUNDRED_GB(f, A_AND_B, "root.a.maximum-capacity=50", "root.a.user-limit-factor=4");
    SUBMIT(f, "ann", "a");
    ys_fixture_ask(f, 1, 100, 5);
    ys_fixture_run(f, 20);
    ck_assert_int_eq(ys_fixture_gb(f, 1), 46); /* the AM and nine tasks */
    ck_assert_str_eq(ys_fixture_obstacle(f, 1), "queue-max-capacity");
}
END_TEST

START_TEST(a_container_that_fits_only_the_whole_node_reserves_it)
{
    FIXTURE(f, .nodes = 2, .node_gb = 8, .settings = LIST(ONLY_A, "maximum-am-resource-percent=1"));
    SUBMIT(f, "ann", "a", .am.memory = 6 * GB);
    SUBMIT(f, "ann", "a", .am.memory = 6 * GB);
    SUBMIT(f, "bob", "a", .am.memory = 3 * GB);
    ys_fixture_run(f, 2); /* each node has 2 GB left, and bob has reserved the first */
    ck_assert_int_eq(ys_fixture_gb(f, 3), 0);
    ck_assert_int_eq(ys_fixture_queue(f, "a", "").used.memory, (6 + 6 + 3) * GB);
    ys_fixture_finish(f, 1);
    ys_fixture_ask(f, 2, 1, 4); /* it is the older, and only the first node has room */
    ys_fixture_run(f, 1);
    ck_assert_int_eq(ys_fixture_gb(f, 3), 3);
    ck_assert_int_eq(ys_fixture_gb(f, 2), 6);
}
END_TEST

/* Only a user who is above the limit is refused, so each ends one container past it. */
START_TEST(a_lone_user_stops_at_the_guarantee_times_the_factor)
{
    HUNDRED_GB(usual, A_AND_B);
    HUNDRED_GB(doubled, A_AND_B, "root.a.user-limit-factor=2");
    YsFixture *both[] = {usual, doubled};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        SUBMIT(both[i], "ann", "a");
        ys_fixture_ask(both[i], 1, 100, 1);
        ys_fixture_run(both[i], 100);
        ck_assert_str_eq(ys_fixture_obstacle(both[i], 1), "user-limit");
    }
    ck_assert_int_eq(ys_fixture_gb(usual, 1), 25 + 1);
    ck_assert_int_eq(ys_fixture_gb(doubled, 1), 50 + 1);
}
END_TEST

START_TEST(the_minimum_percent_leaves_room_for_a_later_user)
{
    HUNDRED_GB(f, ONLY_A, "root.a.minimum-user-limit-percent=50");
    compete(f, "a", "a");
    ys_fixture_run(f, 100);
    ck_assert_int_eq(ys_fixture_gb(f, 1), 50 + 1);
    ck_assert_int_eq(ys_fixture_gb(f, 2), 49);
}
END_TEST

START_TEST(a_users_weight_multiplies_the_limit)
{
    HUNDRED_GB(f, A_AND_B, "root.a.user-settings.ann.weight=0.5");
    SUBMIT(f, "ann", "a");
    ys_fixture_ask(f, 1, 100, 1);
    ys_fixture_run(f, 100);
    ck_assert_int_eq(ys_fixture_gb(f, 1), 12 + 1); /* half of 25, rounded down */
}
END_TEST

Suite *ys_allocation_suite(void)
{
    return YS_SUITE(
        "allocation", a_heartbeat_assigns_one_container_unless_more_are_allowed,
        the_least_utilised_queue_goes_first, fifo_serves_the_oldest_and_fair_the_smallest,
        no_container_takes_a_queue_past_its_maximum,
        a_container_that_fits_only_the_whole_node_reserves_it,
        a_lone_user_stops_at_the_guarantee_times_the_factor,
        the_minimum_percent_leaves_room_for_a_later_user, a_users_weight_multiplies_the_limit);
}
