/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/advice/room/bursts.h"
#include "sim/advice/room/fits.h"
#include "sim/cli/command.h"
#include "sim/cli/interrupt.h"
#include "sim/report/threshold/bursts.h"
#include "sim/report/threshold/page.h"
#include "sim/report/threshold/report.h"

static bool send_bursts(YsSession *session, GError **error)
{
    YsSubmission sample;
    g_autoptr(YsScenario) sampled =
        ys_sample_scenario(session->draft, ys_arguments_last(session->arguments, "submit"),
                           session->study.seed, &sample, error);
    if (!sampled || !ys_session_open_page(session, "Where a burst starts to fail", error))
        return false;
    if (!session->page)
        ys_interrupt_release(); /* there is nothing to clean up */
    g_autoptr(GArray) thresholds = ys_bursts_send(session->scenario, &sample);
    YsBurstReport report = {session->scenario, &sample, thresholds};
    if (session->page)
        ys_page_add_bursts(session->page, &report);
    if (!ys_session_commit_outputs(session, error))
        return false;
    ys_report_bursts(&report, session->format, stdout);
    return true;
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
    if (!ys_session_check_runnable(session, error) ||
        !ys_session_open_page(session, "Where it starts to fail", error))
        return false;
    YsThresholdRequest request = {varied[0], ys_arguments_all(session->arguments, "until"),
                                  session->page != NULL};
    g_autoptr(YsThresholds) found =
        ys_thresholds_find(session->scenario, &request, &session->study, session->findings, error);
    if (!found)
        return false;
    if (session->page)
        ys_page_add_thresholds(session->page, session->scenario, found);
    ys_session_show_findings(session, NULL);
    if (!ys_session_commit_outputs(session, error))
        return false;
    ys_report_thresholds(session->scenario, found, session->study.seed, session->format, stdout);
    return true;
}

static const YsOption OPTIONS[] = {
    {"vary", "KEY[=LOW..HIGH]", "The setting to vary (default: load)", false},
    {"until", "CONDITION",
     "What to look for, as in 'rejection_rate>1%'. Repeatable (default: where overload, waiting "
     "and rejection begin)",
     false},
    {"submit", "'KEY=VALUE ...'",
     "Without a load: what the burst to each leaf repeats, as in 'am_memory=2g'", false},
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
