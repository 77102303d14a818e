/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How each partition is split down the tree. */
#include "tests/unit/model/fixture.h"
#include "tests/unit/model/suites.h"

START_TEST(a_guarantee_and_a_maximum_are_parts_of_the_parents)
{
    HUNDRED_GB(f, A_AND_B, "root.b.maximum-capacity=75", "root.b.queues=c,d",
               "root.b.c.capacity=50", "root.b.d.capacity=50", "root.b.d.maximum-capacity=50");
    ck_assert_int_eq(ys_fixture_queue(f, "c", "").min.memory, 75 * GB / 2);
    ck_assert_int_eq(ys_fixture_queue(f, "c", "").max.memory, 75 * GB);
    ck_assert_int_eq(ys_fixture_queue(f, "d", "").max.memory, 75 * GB / 2);
}
END_TEST

START_TEST(each_label_is_split_on_its_own_and_access_gives_no_share)
{
    FIXTURE(f, .nodes = 4, .node_gb = 10, .gpu_nodes = 2,
            .settings = LIST(A_AND_B, "root.accessible-node-labels.gpu.capacity=100",
                             "root.a.accessible-node-labels.gpu.capacity=100",
                             "root.b.accessible-node-labels=gpu"));
    ck_assert_int_eq(ys_fixture_queue(f, "a", "").min.memory, 10 * GB);
    ck_assert_int_eq(ys_fixture_queue(f, "b", "").min.memory, 30 * GB);
    ck_assert_int_eq(ys_fixture_queue(f, "a", "gpu").min.memory, 20 * GB);
    ck_assert_int_eq(ys_fixture_queue(f, "b", "gpu").min.memory, 0);
}
END_TEST

START_TEST(weights_split_in_proportion)
{
    HUNDRED_GB(f, "root.queues=a,b", "root.a.capacity=2w", "root.b.capacity=6w");
    ck_assert_int_eq(ys_fixture_queue(f, "a", "").min.memory, 25 * GB);
    ck_assert_int_eq(ys_fixture_queue(f, "b", "").min.memory, 75 * GB);
}
END_TEST

START_TEST(amounts_are_scaled_down_to_what_there_is)
{
    HUNDRED_GB(f, "root.queues=a,b", "root.a.capacity=[memory=40Gi,vcores=10]",
               "root.b.capacity=[memory=160Gi,vcores=10]");
    ck_assert_int_eq(ys_fixture_queue(f, "a", "").min.memory, 20 * GB);
    ck_assert_int_eq(ys_fixture_queue(f, "b", "").min.memory, 80 * GB);
}
END_TEST

Suite *ys_capacity_suite(void)
{
    return YS_SUITE("capacity", a_guarantee_and_a_maximum_are_parts_of_the_parents,
                    each_label_is_split_on_its_own_and_access_gives_no_share,
                    weights_split_in_proportion, amounts_are_scaled_down_to_what_there_is);
}
