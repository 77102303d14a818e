/* SPDX-License-Identifier: GPL-3.0-or-later */
/* `threshold` searches for where conditions begin to hold; without a load, it sends a burst to each
 * leaf. */
#include "sim/report/threshold.h"
#include "sim/advice/capacity/capacity.h"
#include "sim/cli/command.h"
#include "sim/cli/process.h"

static bool send_bursts(YsSession *session, GError **error)
{
    YsSubmission sample;
    g_autoptr(YsScenario) sampled =
        ys_sample_scenario(session->draft, ys_arguments_last(session->arguments, "submit"),
                           session->study.seed, &sample, error);
    if (!sampled || !ys_session_open_page(session, error))
        return false;
    if (!session->page)
        ys_interrupt_release(); /* there is nothing to clean up */
    g_autoptr(GArray) thresholds = ys_bursts_send(session->scenario, &sample);
    YsBurstResult result = {session->scenario, &sample, thresholds};
    return ys_session_publish(session, ys_burst_report(&result), error);
}

static bool run(YsSession *session, GError **error)
{
    const char *const *varied = ys_arguments_all(session->arguments, "vary");
    if (!session->scenario->has_load && !varied[0] &&
        !ys_arguments_last(session->arguments, "until"))
        return send_bursts(session, error);
    if (ys_arguments_last(session->arguments, "submit"))
        return ys_fail(error, (YsOrigin){"--submit", 0},
                       "it describes the bursts that are sent when there is no load, --vary or "
                       "--until. Leave it out.");
    if (varied[0] && varied[1])
        return ys_fail(error, (YsOrigin){"--vary", 0},
                       "threshold varies one key at a time. Fix the others with --set.");
    if (!ys_session_check_runnable(session, error) || !ys_session_open_page(session, error))
        return false;
    YsThresholdRequest request = {varied[0], ys_arguments_all(session->arguments, "until"),
                                  session->page != NULL};
    g_autoptr(YsThresholds) found =
        ys_thresholds_find(session->scenario, &request, &session->study, session->findings, error);
    YsThresholdResult result = {session->scenario, found, session->study.seed};
    return found && ys_session_publish(session, ys_threshold_report(&result), error);
}

static const YsOption OPTIONS[] = {
    {"vary", "KEY[=LOW..HIGH]", "The setting to vary (default: load)", YS_OPTION_TEXT},
    {"until", "CONDITION",
     "What to look for, as in 'rejection_rate>1%'. Repeatable (default: where overload, waiting "
     "and rejection begin)",
     YS_OPTION_TEXT},
    {"submit", "'KEY=VALUE ...'",
     "Without a load: what the burst to each leaf repeats, as in 'am_memory=2g'", YS_OPTION_TEXT},
    YS_HTML_OPTION,
    {0},
};

const YsCommand YS_THRESHOLD_COMMAND = {
    .name = "threshold",
    .question = "At what load, or value of any setting, does it start to fail, and on which limit?",
    .example =
        "yarnsim threshold capacity-scheduler.xml --nodes 20x64g/16 \\\n"
        "      --stream 'queue=default rate=30/h duration=exp(10min)' --until 'wait_p95>1min'",
    .options = OPTIONS,
    .run = run,
};
