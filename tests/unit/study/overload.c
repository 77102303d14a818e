/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Overload is work that the cluster holds back and cannot catch up on, and nothing else. */
#include "tests/unit/study/fixture.h"
#include "tests/unit/study/suites.h"

#include <math.h>

#define HOUR 3600.0
#define DAY (24 * HOUR)

/* Four times the mean load from 18:00 to midnight, and none otherwise. */
#define EVENINGS " stream.s.profile=0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,1,1,1,1,1"

static double draw_between(GRand *rand, double low, double high)
{
    return round(exp(g_rand_double_range(rand, log(low), log(high))));
}

/* A stream that keeps `erlangs` applications running. */
static char *draw_stream(GRand *rand, double erlangs, double duration)
{
    return g_strdup_printf(g_rand_boolean(rand)
                               ? "stream.s.rate=%.0f/%.0f stream.s.duration=%.0f"
                               : "stream.s.rate=%.0f/%.0f stream.s.duration=exp(%.0f)",
                           erlangs, duration, duration);
}

static double growth_of(const char *settings)
{
    g_autoptr(YsSummary) summary = replicate(settings, 8, 1);
    return total_of(summary, YS_METRIC_BACKLOG_GROWTH).value;
}

static double overload_of(const char *settings)
{
    g_autoptr(YsThresholds) all = search(settings, NULL, "backlog_growth>1%");
    ck_assert_msg(nth_threshold(all, 0)->holds == YS_HOLDS_ABOVE, "%s", settings);
    ck_assert_int_eq(all->length_needed, 0);
    return nth_threshold(all, 0)->value;
}

START_TEST(nothing_is_flagged_where_nobody_waited)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int round = 0; round < 100; round++) {
        double length = draw_between(rand, HOUR, 28 * DAY);
        double duration = draw_between(rand, MAX(5, length / 200), 10 * DAY);
        g_autofree char *stream = draw_stream(rand, draw_between(rand, 1, 10), duration);
        g_autofree char *settings = g_strdup_printf(
            NODES_OF_100G "maximum-am-resource-percent=1 run.length=%.0f run.warmup=%.0f %s%s",
            length, round % 3 ? 0 : length / 10, stream, round % 4 ? "" : EVENINGS);
        g_autoptr(YsSummary) summary = replicate(settings, 2, 1);
        const YsScope *total = ys_summary_total(summary);
        ck_assert_msg(total->counts.blames.length == 0, "%s", settings);
        double growth = total_of(summary, YS_METRIC_BACKLOG_GROWTH).value;
        ck_assert_msg(growth == 0 || isnan(growth), "%s", settings);
        ck_assert(!ys_scope_is_unsteady(total));
        ck_assert(!(total_of(summary, YS_METRIC_WAIT_P95).value > 60));
    }
}
END_TEST

/* Little's law: the places are full when the rate times the mean duration is their number. */
START_TEST(overload_begins_where_the_places_are_full)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (int round = 0; round < 4; round++) {
        double places = draw_between(rand, 2, 40);
        double duration = draw_between(rand, HOUR / 2, 5 * DAY);
        g_autofree char *stream = draw_stream(rand, 5, duration);
        g_autofree char *settings =
            g_strdup_printf(NODES_OF_100G "max-parallel-apps=%.0f maximum-am-resource-percent=1 %s",
                            places, stream);
        double ratio = overload_of(settings) * 5 / places;
        ck_assert_msg(fabs(ratio - 1) < 0.1, "%g for %s", ratio, settings);
    }
}
END_TEST

START_TEST(a_run_of_any_length_is_right_or_says_that_it_is_too_short)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    for (int round = 0; round < 60; round++) {
        double length = draw_between(rand, HOUR, 28 * DAY);
        double duration = draw_between(rand, MAX(30, length / 100), length);
        bool is_overloaded = round % 2;
        g_autofree char *stream = draw_stream(rand, is_overloaded ? 15 : 6, duration);
        g_autofree char *settings = g_strdup_printf(TEN_AMS "run.length=%.0f %s", length, stream);
        g_autoptr(YsScenario) scenario = scenario_of(settings);
        g_autoptr(YsSummary) summary = replicate(settings, 8, 1);
        bool is_flagged = total_of(summary, YS_METRIC_BACKLOG_GROWTH).value > 0.01;
        ck_assert_msg(is_flagged == is_overloaded ||
                          ys_summary_length_needed(summary, scenario) > 0,
                      "%s", settings);
        ck_assert_msg(is_overloaded || !ys_scope_is_unsteady(ys_summary_total(summary)), "%s",
                      settings);
    }
}
END_TEST

START_TEST(a_peak_that_the_next_day_catches_up_on_is_no_overload)
{
    ck_assert_double_eq(growth_of(TEN_AMS TEN_ERLANG EVENINGS " load=0.8"), 0);
    ck_assert_double_lt(growth_of(TEN_AMS TEN_ERLANG EVENINGS " load=0.8 run.length=3d"), 0.01);
    ck_assert_double_gt(growth_of(TEN_AMS TEN_ERLANG EVENINGS " load=1.25"), 0.1);
}
END_TEST

START_TEST(a_burst_that_is_draining_is_no_overload)
{
    for (int hour = 0; hour < 24; hour += 5) {
        g_autofree char *settings =
            g_strdup_printf(TEN_AMS TEN_ERLANG
                            " load=0.5 stream.b.at=%dh stream.b.burst=1600 stream.b.duration=10min",
                            hour);
        ck_assert_double_eq(growth_of(settings), 0);
    }
    ck_assert_double_eq(
        growth_of(TEN_AMS "stream.s.every=1s stream.s.until=1min stream.s.duration=1h"), 0);
}
END_TEST

START_TEST(a_nightly_schedule_and_heavy_tails_get_longer_runs)
{
    ck_assert_double_eq_tol(
        overload_of(TEN_AMS "stream.s.every=1d stream.s.burst=240 stream.s.duration=1h"), 1, 0.06);
    /* The mean duration is 9.86 minutes. */
    double load = overload_of(TEN_AMS "max-parallel-apps=4 stream.s.rate=24/h "
                                      "stream.s.duration=lognormal(median=5min,p95=34min)");
    ck_assert_double_eq_tol(load, 10 / 9.86, 0.08);
}
END_TEST

START_TEST(a_closed_loop_has_no_growing_backlog)
{
    ck_assert_double_eq(
        growth_of(TEN_AMS "stream.s.clients=300 stream.s.think=exp(8h) stream.s.duration=1h"), 0);
}
END_TEST

START_TEST(tasks_that_queue_are_a_backlog_although_every_am_starts)
{
    /* The user's limit of 9,500 GB lets ten tasks start, and hundreds of AMs. */
    const char *settings =
        "nodes.n.count=5 nodes.n.memory=20000g nodes.n.vcores=100 maximum-am-resource-percent=1 "
        "root.default.user-limit-factor=0.095 yarn.scheduler.maximum-allocation-mb=1024000 "
        "stream.s.rate=10/h stream.s.tasks=1 stream.s.task_memory=1000g stream.s.duration=1h";
    ck_assert_double_eq_tol(overload_of(settings), 1, 0.1);
}
END_TEST

START_TEST(overload_that_turns_into_rejections_or_timeouts_is_still_overload)
{
    static const char *const CAPS[] = {" maximum-applications=60", " stream.s.patience=1h"};
    for (size_t i = 0; i < G_N_ELEMENTS(CAPS); i++) {
        g_autofree char *settings = g_strconcat(TEN_AMS TEN_ERLANG " load=2", CAPS[i], NULL);
        g_autoptr(YsSummary) summary = replicate(settings, 8, 1);
        ck_assert_double_eq_tol(total_of(summary, YS_METRIC_BACKLOG_GROWTH).value, 0.5, 0.03);
        ck_assert(!ys_scope_is_unsteady(ys_summary_total(summary)));
    }
}
END_TEST

Suite *overload_suite(void)
{
    return YS_SUITE("overload", nothing_is_flagged_where_nobody_waited,
                    overload_begins_where_the_places_are_full,
                    a_run_of_any_length_is_right_or_says_that_it_is_too_short,
                    a_peak_that_the_next_day_catches_up_on_is_no_overload,
                    a_burst_that_is_draining_is_no_overload,
                    a_nightly_schedule_and_heavy_tails_get_longer_runs,
                    a_closed_loop_has_no_growing_backlog,
                    tasks_that_queue_are_a_backlog_although_every_am_starts,
                    overload_that_turns_into_rejections_or_timeouts_is_still_overload);
}
