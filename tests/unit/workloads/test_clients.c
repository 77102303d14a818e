/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Clients that react, on the real engine. */
#include "sim/engine/trial.h"
#include "sim/metrics/counts.h"
#include "tests/unit/metrics/fixture.h"
#include "tests/unit/workloads/fixture.h"
#include "tests/unit/workloads/suites.h"
#include "workloads/framework.h"

static YsScenario *crowded_scenario(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *text = g_string_new(
        "run.length=600 root.queues=default,b root.default.capacity=50 root.b.capacity=50 "
        "nodes.a.count=2 nodes.a.memory=6g nodes.a.vcores=8 nodes.b.memory=4g nodes.b.vcores=8 "
        "stream.loop.users=3 stream.loop.launches=child stream.loop.tasks=uniform(0,1) "
        "stream.loop.duration=uniform(0,9) stream.loop.startup=choice(0,2) stream.loop.retries=1 "
        "stream.loop.patience=exp(40) stream.loop.lifetime=uniform(20,200) "
        "stream.child.duration=exp(15) stream.child.tasks=uniform(0,3) stream.child.retries=2 "
        "stream.child.task_memory=choice(1g,3g) stream.child.patience=exp(20) "
        "stream.open.rate=2/min stream.open.queue=b stream.open.duration=exp(20) "
        "stream.open.retries=uniform(0,3) stream.open.backoff=exp(5)");
    const char *const CHOICES[][2] = {
        {"stream.loop.clients=2", "stream.loop.clients=5"},
        {"stream.loop.think=0", "stream.loop.think=exp(10)"},
        {"stream.loop.on_timeout=kill", "stream.loop.on_timeout=orphan"},
        {"stream.child.on_timeout=kill", "stream.child.on_timeout=orphan"},
        {"stream.child.queue=default", "stream.child.queue=b"},
        {"stream.child.kind=batch", "stream.child.kind=session"},
        {"nodes.b.join=90", "nodes.b.leave=200"},
        {"maximum-applications=10", "maximum-applications=40"},
        {"maximum-am-resource-percent=0.25", "maximum-am-resource-percent=0.6"},
        {"yarn.resourcemanager.scheduler.monitor.enable=false",
         "yarn.resourcemanager.scheduler.monitor.enable=true"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CHOICES); i++)
        g_string_append_printf(text, " %s", CHOICES[i][g_rand_int_range(random, 0, 2)]);
    g_autofree char *settings = g_string_free(text, FALSE);
    return scenario_of(settings);
}

static void note_record(const YsRecord *record, void *numbers)
{
    const int64_t fate[] = {record->number,  record->job->submit, record->outcome,
                            record->started, record->ended,       record->gave_up};
    g_array_append_vals(numbers, fate, G_N_ELEMENTS(fate));
}

static GArray *fates_of(const YsScenario *scenario, guint32 seed, bool takes_no_shortcuts)
{
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(int64_t));
    YsTrialOptions options = {.seed = seed,
                              .takes_no_shortcuts = takes_no_shortcuts,
                              .on_record = note_record,
                              .data = numbers};
    g_autoptr(YsResult) result = ys_trial_run(scenario, &options, NULL);
    ck_assert_ptr_nonnull(result);
    return numbers;
}

START_TEST(skipping_heartbeats_changes_no_reaction)
{
    const char *wanted = g_getenv("YS_PROPERTY_CASES");
    guint32 n_cases = wanted ? (guint32)g_ascii_strtoull(wanted, NULL, 10) : 100;
    for (guint32 seed = 1; seed <= n_cases; seed++) {
        g_autoptr(YsScenario) scenario = crowded_scenario(seed);
        g_autoptr(GArray) skipped = fates_of(scenario, seed, false);
        g_autoptr(GArray) complete = fates_of(scenario, seed, true);
        ck_assert_uint_gt(skipped->len, 60);
        ck_assert_msg(skipped->len == complete->len && memcmp(skipped->data, complete->data,
                                                              skipped->len * sizeof(int64_t)) == 0,
                      "seed %u differs", seed);
    }
}
END_TEST

START_TEST(a_loop_keeps_one_try_for_each_client)
{
    g_autoptr(YsWorkload) workload = ys_test_workload("s;clients=7;retries=2", 1, NULL);
    g_autoptr(YsArrivals) arrivals = ys_arrivals_new(workload, 1, 0);
    YsTries *tries = ys_arrivals_tries(arrivals);
    for (int i = 0; i < 1000; i++) {
        YsJob job;
        YsTry *try = ys_arrivals_take(arrivals, &job);
        ys_try_leave(tries, try, job.submit, i % 5 != 0);
        ys_try_end(tries, try);
        ck_assert_int_eq(tries->n_alive, 7);
    }
}
END_TEST

START_TEST(clients_that_pass_the_bounds_end_the_run)
{
    g_autoptr(YsWorkload) workload = ys_test_workload("s;at=0;retries=9", 1, NULL);
    g_autoptr(YsArrivals) arrivals = ys_arrivals_new(workload, 1, 0);
    YsTries *tries = ys_arrivals_tries(arrivals);
    tries->setbacks_left = 1;
    for (int i = 0; i < 2; i++) {
        YsJob job;
        ck_assert(ys_tries_check(tries, NULL));
        ys_try_leave(tries, ys_arrivals_take(arrivals, &job), 0, true);
    }
    g_autoptr(GError) error = NULL;
    ck_assert(!ys_tries_check(tries, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "the clients of stream s"));
}
END_TEST

START_TEST(the_overhead_can_be_told_from_the_container)
{
    for (int64_t heap = 0; heap < 9000; heap++) {
        int64_t container = ys_with_spark_overhead(heap);
        ck_assert_int_eq(container - ys_spark_overhead_within(container), heap);
    }
}
END_TEST

Suite *ys_clients_suite(void)
{
    return YS_SUITE("clients", skipping_heartbeats_changes_no_reaction,
                    a_loop_keeps_one_try_for_each_client, clients_that_pass_the_bounds_end_the_run,
                    the_overhead_can_be_told_from_the_container);
}
