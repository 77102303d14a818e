/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/study/compare/comparison.h"
#include "tests/unit/compare/suites.h"
#include "tests/unit/metrics/fixture.h"

#define CLUSTER                                                                                    \
    "nodes.n.count=10 nodes.n.memory=10g nodes.n.vcores=10 maximum-am-resource-percent=1 "
#define TEN_ERLANG CLUSTER "stream.s.rate=60/h stream.s.duration=exp(10min) "
#define BURST CLUSTER "stream.s.at=0 stream.s.burst=10 stream.s.duration=10min "

static YsComparison *compare(const YsScenario *before, const YsScenario *after)
{
    YsComparison *comparison = ys_comparison_new(before, after, &(YsStudyOptions){.seed = 1}, NULL);
    ck_assert_ptr_nonnull(comparison);
    return comparison;
}

static bool holds(const YsComparison *comparison, const char *text)
{
    g_autoptr(YsCondition) condition = ys_condition_parse_comparing(text, YS_NOWHERE, NULL);
    ck_assert(condition && ys_guard_resolve(condition, comparison, NULL));
    g_autoptr(GPtrArray) failures = ys_guard_failures(condition, comparison);
    return failures->len == 0;
}

START_TEST(the_change_agrees_with_erlang_and_pairing_narrows_it)
{
    const double with_10_places = 0.2146;
    const double with_11_places = 0.1632;
    g_autoptr(YsScenario) before = scenario_of(TEN_ERLANG "maximum-applications=10");
    g_autoptr(YsScenario) after = scenario_of(TEN_ERLANG "maximum-applications=11");
    g_autoptr(YsComparison) comparison = compare(before, after);
    const YsScopeChange *total = ys_comparison_total(comparison);
    YsEstimate rise = ys_change_estimate(total, YS_METRIC_REJECTION_RATE);
    YsEstimate alone = ys_change_side(total, YS_BEFORE, YS_METRIC_REJECTION_RATE);
    ck_assert_double_eq_tol(rise.value, with_11_places - with_10_places, 0.005);
    ck_assert_double_lt(rise.high - rise.low, alone.high - alone.low);
    ck_assert_int_eq(total->effect, YS_EFFECT_GAINS);
    ck_assert_int_eq(comparison->applications->n_unmatched[YS_BEFORE], 0);
}
END_TEST

START_TEST(a_change_is_judged_exactly_at_its_bound)
{
    g_autoptr(YsScenario) before = scenario_of(BURST "maximum-applications=3");
    g_autoptr(YsScenario) after = scenario_of(BURST "maximum-applications=2");
    g_autoptr(YsComparison) comparison = compare(before, after);
    ck_assert_uint_eq(comparison->replications, 1);
    ck_assert(holds(comparison, "delta.finish_rate:each>=-10%"));
    ck_assert(!holds(comparison, "delta.finish_rate:each>-10%"));
    ck_assert(holds(comparison, "delta.accepted:default<=-1"));
    ck_assert(holds(comparison, "delta.wait_p95>-1min"));
    ck_assert(!holds(comparison, "accepted:each>2"));
}
END_TEST

START_TEST(a_wait_that_becomes_endless_fails_any_bound)
{
    g_autoptr(YsScenario) before = scenario_of(BURST "load=1");
    g_autoptr(YsScenario) after = scenario_of(BURST "nodes.n.count=0");
    g_autoptr(YsComparison) comparison = compare(before, after);
    ck_assert(!holds(comparison, "delta.wait_p95<100d"));
}
END_TEST

Suite *comparison_suite(void)
{
    return YS_SUITE("comparison", the_change_agrees_with_erlang_and_pairing_narrows_it,
                    a_change_is_judged_exactly_at_its_bound,
                    a_wait_that_becomes_endless_fails_any_bound);
}
