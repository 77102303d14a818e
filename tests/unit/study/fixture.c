/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tests/unit/study/fixture.h"

#include <check.h>

YsSummary *replicate(const char *settings, unsigned replications, unsigned jobs)
{
    g_autoptr(YsScenario) scenario = scenario_of(settings);
    YsStudyOptions options = {.seed = 1, .replications = replications, .jobs = jobs};
    YsSummary *summary = ys_replicate(scenario, &options, (YsTrialOptions){0}, NULL);
    ck_assert_ptr_nonnull(summary);
    return summary;
}

YsThresholds *search(const char *settings, const char *vary, const char *until)
{
    g_autoptr(YsScenario) scenario = scenario_of(settings);
    g_autoptr(GError) error = NULL;
    YsThresholdRequest request = {vary, (const char *[]){until, NULL}, false};
    YsThresholds *all =
        ys_thresholds_find(scenario, &request, &(YsStudyOptions){.seed = 1}, NULL, &error);
    ck_assert_msg(all, "%s", error ? error->message : "");
    return all;
}
