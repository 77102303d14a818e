/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/resource.h"

#include "tests/unit/model/suites.h"

#define AMOUNT(mb, cores) ((YsResource){.memory = (mb), .vcores = (cores)})

static const YsCalculator BY_MEMORY = {.is_dominant = false,
                                       .minimum_allocation = {.memory = 1024, .vcores = 1}};
static const YsCalculator DOMINANT = {.is_dominant = true,
                                      .minimum_allocation = {.memory = 1024, .vcores = 2}};
static const YsResource CLUSTER = {.memory = 10240, .vcores = 10};

#define WITH_GPUS(mb, cores, gpus) ((YsResource){.value = {mb, cores, gpus}})

static const YsCalculator GPUS = {.is_dominant = true,
                                  .n_custom = 1,
                                  .custom_order = {YS_FIRST_CUSTOM},
                                  .minimum_allocation = {.memory = 1024, .vcores = 1}};

static bool is(YsResource amount, int64_t memory, int64_t vcores)
{
    return amount.memory == memory && amount.vcores == vcores;
}

START_TEST(the_default_calculator_ignores_vcores)
{
    ck_assert(ys_fits(&BY_MEMORY, AMOUNT(1024, 9), AMOUNT(1024, 1)));
    ck_assert(!ys_fits(&DOMINANT, AMOUNT(1024, 9), AMOUNT(1024, 1)));
    ck_assert(is(ys_round_up(&BY_MEMORY, AMOUNT(1025, 9)), 2048, 1));
    ck_assert(is(ys_round_down(&BY_MEMORY, AMOUNT(1023, 9)), 0, 0));
    ck_assert(is(ys_lesser(&BY_MEMORY, CLUSTER, AMOUNT(1024, 9), AMOUNT(1024, 1)), 1024, 9));
}
END_TEST

START_TEST(the_larger_share_decides_and_then_the_smaller)
{
    ck_assert_int_gt(ys_compare(&DOMINANT, CLUSTER, AMOUNT(1024, 6), AMOUNT(5120, 1)), 0);
    ck_assert_int_lt(ys_compare(&DOMINANT, CLUSTER, AMOUNT(1024, 5), AMOUNT(5120, 2)), 0);
    ck_assert_int_eq(ys_compare(&DOMINANT, CLUSTER, AMOUNT(1024, 5), AMOUNT(5120, 1)), 0);
    ck_assert_int_eq(ys_compare(&DOMINANT, YS_NOTHING, AMOUNT(1024, 6), AMOUNT(5120, 1)), 0);
}
END_TEST

START_TEST(any_step_truncates_towards_zero)
{
    for (int64_t step = 1; step <= 16; step++) {
        for (int64_t value = -40; value <= 40; value++)
            ck_assert_int_eq(ys_truncate_to_step(value, step), value - value % step);
    }
}
END_TEST

START_TEST(a_float_fraction_can_lose_a_megabyte)
{
    ck_assert(is(ys_times(AMOUNT(102400, 100), (double)0.7F), 71679, 69));
}
END_TEST

START_TEST(the_calculators_scale_with_different_rounding)
{
    ck_assert(is(ys_scale(&BY_MEMORY, AMOUNT(10243, 30), 0.1), 1024, 1));
    ck_assert(is(ys_scale(&DOMINANT, AMOUNT(10243, 30), 0.1), 2048, 4));
}
END_TEST

START_TEST(ratio_goes_by_part_and_divide_by_share)
{
    ck_assert(ys_ratio(&DOMINANT, AMOUNT(1024, 4), AMOUNT(8192, 2)) == 2);
    ck_assert(ys_divide(&DOMINANT, CLUSTER, AMOUNT(1024, 4), AMOUNT(8192, 2)) == 0.5F);
    ck_assert(ys_ratio(&DOMINANT, YS_NOTHING, YS_NOTHING) == 0);
}
END_TEST

START_TEST(a_request_is_raised_rounded_and_capped)
{
    YsResource most = {.memory = 3000, .vcores = 4};
    ck_assert(is(ys_normalise(&DOMINANT, YS_NOTHING, most), 1024, 2));
    ck_assert(is(ys_normalise(&DOMINANT, AMOUNT(2049, 3), most), 3000, 4));
    ck_assert(is(ys_normalise(&BY_MEMORY, AMOUNT(1025, 3), most), 2048, 1));
}
END_TEST

START_TEST(a_custom_share_counts_only_where_the_base_has_some)
{
    YsResource small = WITH_GPUS(1024, 1, 2);
    YsResource large = WITH_GPUS(4096, 4, 1);
    ck_assert_int_gt(ys_compare(&GPUS, WITH_GPUS(10240, 10, 4), small, large), 0);
    ck_assert_int_lt(ys_compare(&GPUS, CLUSTER, small, large), 0);
    ck_assert_int_eq(ys_compare(&GPUS, CLUSTER, small, AMOUNT(1024, 1)), 0);
    ck_assert_int_gt(ys_compare(&GPUS, WITH_GPUS(10240, 10, 40), small, AMOUNT(1024, 1)), 0);
    ck_assert_int_gt(ys_compare(&GPUS, YS_NOTHING, small, AMOUNT(1024, 1)), 0);
    ck_assert_int_eq(ys_compare(&GPUS, YS_NOTHING, small, large), 0);
}
END_TEST

START_TEST(a_minimum_of_0_rounds_nothing)
{
    YsResource most = WITH_GPUS(8192, 4, 4);
    ck_assert(ys_is_equal(ys_normalise(&GPUS, YS_NOTHING, most), AMOUNT(1024, 1)));
    ck_assert(ys_is_equal(ys_normalise(&GPUS, WITH_GPUS(1, 1, 3), most), WITH_GPUS(1024, 1, 3)));
    ck_assert(ys_is_equal(ys_scale(&GPUS, most, 0.1), WITH_GPUS(1024, 1, 1)));
}
END_TEST

START_TEST(a_nan_ratio_displaces_those_before_it)
{
    YsCalculator old = GPUS;
    old.has_nan_ratios = true;
    ck_assert(ys_ratio(&GPUS, AMOUNT(5120, 1), CLUSTER) == 0.5F);
    ck_assert(isnan(ys_ratio(&old, AMOUNT(5120, 1), CLUSTER)));
    old.n_custom = 2;
    old.custom_order[0] = YS_FIRST_CUSTOM + 1;
    old.custom_order[1] = YS_FIRST_CUSTOM;
    ck_assert(ys_ratio(&old, WITH_GPUS(5120, 1, 1), WITH_GPUS(10240, 10, 4)) == 0.25F);
}
END_TEST

Suite *ys_resource_suite(void)
{
    return YS_SUITE("resource", the_default_calculator_ignores_vcores,
                    the_larger_share_decides_and_then_the_smaller, any_step_truncates_towards_zero,
                    a_float_fraction_can_lose_a_megabyte,
                    the_calculators_scale_with_different_rounding,
                    ratio_goes_by_part_and_divide_by_share, a_request_is_raised_rounded_and_capped,
                    a_custom_share_counts_only_where_the_base_has_some,
                    a_minimum_of_0_rounds_nothing, a_nan_ratio_displaces_those_before_it);
}
