/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The search on made-up assessments, whose best answers are known. */
#include "sim/study/tune/explore.h"

#include <math.h>

#include "tests/unit/metrics/fixture.h"
#include "tests/unit/tune/suites.h"

#define PLACES "maximum-applications=1..200"
#define AM_PERCENT "maximum-am-resource-percent=0.1..1"

/* The first parameter must lie in a window, and a second must reach a value. */
typedef struct {
    double least;
    double most;
    double second_least;
} Target;

static bool assess(const double *values, YsAssessment *assessment, void *data,
                   G_GNUC_UNUSED GError **error)
{
    const Target *target = data;
    bool is_short =
        values[0] < target->least || (target->second_least > 0 && values[1] < target->second_least);
    unsigned faults = is_short ? YS_FAULT_UNMET : 0;
    faults |= values[0] > target->most ? YS_FAULT_STUCK : 0;
    *assessment = (YsAssessment){.faults = faults, .shortfall = faults};
    return true;
}

/* The values that are found, as text, or "none". */
static void assert_finds(const char *settings, const char *const *vary, Target target,
                         const char *expected)
{
    g_autoptr(YsScenario) scenario = scenario_of(settings);
    g_autoptr(GArray) parameters = ys_parameters_parse(scenario, vary, NULL);
    g_auto(YsExplorer) explorer = {parameters, assess, .data = &target};
    const YsCandidate *found = ys_explore(&explorer, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < parameters->len; i++)
        g_string_append_printf(text, "%s%.15g", i ? " " : "", found->values[i]);
    ck_assert_str_eq(found->assessment.faults ? "none" : text->str, expected);
}

START_TEST(a_window_of_one_value_is_found_from_either_side)
{
    for (int only = 1; only <= 200; only++) {
        g_autofree char *expected = g_strdup_printf("%d", only);
        assert_finds("maximum-applications=60", (const char *[]){PLACES, NULL},
                     (Target){only, only, 0}, expected);
    }
}
END_TEST

START_TEST(the_value_is_round_and_near_the_present_one)
{
    const char *vary[] = {AM_PERCENT, NULL};
    assert_finds("maximum-am-resource-percent=0.1", vary, (Target){0.333, 0.777, 0}, "0.34");
    assert_finds("maximum-am-resource-percent=1", vary, (Target){0.333, 0.777, 0}, "0.77");
    assert_finds("maximum-am-resource-percent=0.555", vary, (Target){0.333, 0.777, 0}, "0.555");
}
END_TEST

START_TEST(from_outside_the_range_the_lowest_value_is_taken)
{
    assert_finds("", (const char *[]){PLACES, NULL}, (Target){18, INFINITY, 0}, "18");
}
END_TEST

START_TEST(keys_that_help_only_together_are_found)
{
    assert_finds("maximum-applications=10", (const char *[]){PLACES, AM_PERCENT, NULL},
                 (Target){18, INFINITY, 0.42}, "18 0.42");
}
END_TEST

START_TEST(an_empty_window_gives_none)
{
    assert_finds("", (const char *[]){PLACES, NULL}, (Target){18, 17, 0}, "none");
}
END_TEST

Suite *explore_suite(void)
{
    return YS_SUITE("explore", a_window_of_one_value_is_found_from_either_side,
                    the_value_is_round_and_near_the_present_one,
                    from_outside_the_range_the_lowest_value_is_taken,
                    keys_that_help_only_together_are_found, an_empty_window_gives_none);
}
