/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The shortcuts never change an answer. $YS_PROPERTY_CASES says how many cases to try, and
 * $YS_PROPERTY_SEED the seed of the first. */
#include "sim/engine/trial.h"
#include "sim/metrics/counts.h"
#include "tests/unit/engine/random_case.h"
#include "tests/unit/runner.h"

static const char *name_of(const YsCause *cause)
{
    return cause ? ys_limit_name(cause->limit) : "-";
}

#define NUMBER " %" G_GINT64_FORMAT

static void describe(const YsRecord *record, void *lines)
{
    g_ptr_array_add(
        lines, g_strdup_printf("application" NUMBER " %s at" NUMBER NUMBER NUMBER
                               ", preempted" NUMBER NUMBER ", held" NUMBER NUMBER ", %s %s %s",
                               record->number, ys_outcome_name(record->outcome), record->activated,
                               record->started, record->ended, record->preempted, record->lost_work,
                               record->am_held, record->held, name_of(record->reason),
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

static guint32 number_from(const char *variable, guint32 fallback)
{
    const char *text = g_getenv(variable);
    return text ? (guint32)g_ascii_strtoull(text, NULL, 10) : fallback;
}

/* Prints the first difference, if there is one. */
static bool shortcuts_agree(guint32 seed)
{
    g_autoptr(YsScenario) scenario = ys_random_scenario(seed);
    g_autoptr(GPtrArray) quick = run(scenario, seed, false);
    g_autoptr(GPtrArray) literal = run(scenario, seed, true);
    ck_assert_uint_gt(literal->len, 0);
    for (guint i = 0; i < MAX(quick->len, literal->len); i++) {
        const char *with = i < quick->len ? quick->pdata[i] : "nothing";
        const char *without = i < literal->len ? literal->pdata[i] : "nothing";
        if (!g_str_equal(with, without)) {
            g_printerr("seed %u\n  with shortcuts: %s\n  without:        %s\n", seed, with,
                       without);
            return false;
        }
    }
    return true;
}

START_TEST(shortcuts_change_no_application)
{
    guint32 first = number_from("YS_PROPERTY_SEED", 1);
    guint32 n_cases = number_from("YS_PROPERTY_CASES", 150);
    guint n_differing = 0;
    for (guint32 seed = first; seed < first + n_cases; seed++)
        n_differing += !shortcuts_agree(seed);
    ck_assert_uint_eq(n_differing, 0);
}
END_TEST

/* Few cases reach the next two corners. A change to random_case.c needs new seeds for them. */

START_TEST(a_vetoed_container_does_not_hide_a_fuller_node)
{
    ck_assert(shortcuts_agree(165));
}
END_TEST

START_TEST(a_users_refusal_outlasts_being_forgotten)
{
    ck_assert(shortcuts_agree(392));
}
END_TEST

void ys_add_suites(SRunner *runner)
{
    srunner_add_suite(runner, YS_SUITE("shortcuts", shortcuts_change_no_application,
                                       a_vetoed_container_does_not_hide_a_fuller_node,
                                       a_users_refusal_outlasts_being_forgotten));
}
