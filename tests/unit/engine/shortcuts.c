/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Skipping heartbeats never changes an answer. Set $YS_PROPERTY_CASES to try more cases. */
#include "sim/engine/trial.h"
#include "sim/metrics/counts.h"
#include "tests/unit/engine/random_case.h"
#include "tests/unit/runner.h"

static const char *name_of(const YsCause *cause)
{
    return cause ? ys_limit_name(cause->limit) : "-";
}

static void describe(const YsRecord *record, void *lines)
{
    g_ptr_array_add(lines, g_strdup_printf("%" G_GINT64_FORMAT ": outcome %d at %" G_GINT64_FORMAT
                                           " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT ", %s %s %s",
                                           record->number, record->outcome, record->activated,
                                           record->started, record->ended, name_of(record->reason),
                                           name_of(record->am_held_by), name_of(record->held_by)));
}

static GPtrArray *run(const YsScenario *scenario, guint32 seed, bool takes_no_shortcuts)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    YsTrialOptions options = {.seed = seed,
                              .takes_no_shortcuts = takes_no_shortcuts,
                              .on_record = describe,
                              .data = lines};
    ys_result_free(ys_trial_run(scenario, &options, NULL));
    return lines;
}

START_TEST(skipping_changes_no_application)
{
    const char *wanted = g_getenv("YS_PROPERTY_CASES");
    guint32 n_cases = wanted ? (guint32)g_ascii_strtoull(wanted, NULL, 10) : 200;
    guint n_compared = 0;
    for (guint32 seed = 1; seed <= n_cases; seed++) {
        g_autoptr(YsScenario) scenario = ys_random_scenario(seed);
        g_autoptr(GPtrArray) skipped = run(scenario, seed, false);
        g_autoptr(GPtrArray) complete = run(scenario, seed, true);
        ck_assert_uint_eq(skipped->len, complete->len);
        for (guint i = 0; i < skipped->len; i++, n_compared++)
            if (!g_str_equal(skipped->pdata[i], complete->pdata[i]))
                ck_abort_msg("seed %u: '%s' with skipping, '%s' without", seed,
                             (char *)skipped->pdata[i], (char *)complete->pdata[i]);
    }
    ck_assert_uint_gt(n_compared, (guint64)20 * n_cases);
}
END_TEST

void ys_add_suites(SRunner *runner)
{
    srunner_add_suite(runner, YS_SUITE("skipping", skipping_changes_no_application));
}
