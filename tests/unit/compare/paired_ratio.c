/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib.h>
#include <math.h>

#include "sim/study/compare/pairing.h"
#include "tests/unit/compare/suites.h"

START_TEST(counts_get_the_paired_t_interval)
{
    YsPairedRatio ratio = {0};
    ys_paired_ratio_add(&ratio, (YsFraction){100, 1}, (YsFraction){101, 1});
    ck_assert(isnan(ys_paired_ratio_half_width(&ratio)));
    ys_paired_ratio_add(&ratio, (YsFraction){500, 1}, (YsFraction){502, 1});
    ys_paired_ratio_add(&ratio, (YsFraction){900, 1}, (YsFraction){903, 1});
    ck_assert_double_eq_tol(ys_paired_ratio_half_width(&ratio), 4.302653 / sqrt(3), 1e-5);
}
END_TEST

START_TEST(equal_sides_have_no_width)
{
    YsPairedRatio ratio = {0};
    for (int i = 1; i <= 20; i++) {
        YsFraction both = {sqrt(i), 7.0 + (i * i)};
        ys_paired_ratio_add(&ratio, both, both);
    }
    ck_assert_double_eq(ys_paired_ratio_half_width(&ratio), 0);
}
END_TEST

START_TEST(against_a_constant_it_is_the_interval_of_the_other_side)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    YsPairedRatio rising = {0};
    YsPairedRatio falling = {0};
    YsRatio alone = {0};
    for (int i = 0; i < 30; i++) {
        YsFraction varied = {g_rand_double_range(random, 0, 9), g_rand_double_range(random, 9, 30)};
        YsFraction half = {i + 1, 2 * (i + 1)};
        ys_paired_ratio_add(&rising, half, varied);
        ys_paired_ratio_add(&falling, varied, half);
        ys_ratio_add(&alone, varied);
    }
    ck_assert_double_eq_tol(ys_paired_ratio_half_width(&rising), ys_ratio_half_width(&alone), 1e-9);
    ck_assert_double_eq_tol(ys_paired_ratio_half_width(&falling), ys_ratio_half_width(&alone),
                            1e-9);
}
END_TEST

Suite *paired_ratio_suite(void)
{
    return YS_SUITE("paired ratio", counts_get_the_paired_t_interval, equal_sides_have_no_width,
                    against_a_constant_it_is_the_interval_of_the_other_side);
}
