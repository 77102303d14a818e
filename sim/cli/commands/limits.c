/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/leaf_limits.h"
#include "sim/advice/room/fits.h"
#include "sim/cli/command.h"
#include "sim/cli/messages.h"
#include "sim/cli/process.h"
#include "sim/report/limits/access.h"
#include "sim/report/limits/report.h"

static bool run(YsSession *session, GError **error)
{
    ys_interrupt_release(); /* there is nothing to clean up */
    if (ys_arguments_has(session->arguments, "access")) {
        ys_report_access(session->scenario, session->format, stdout);
        return true;
    }
    YsSubmission sample;
    g_autoptr(YsScenario) sampled =
        ys_sample_scenario(session->draft, ys_arguments_last(session->arguments, "submit"),
                           session->study.seed, &sample, error);
    if (!sampled)
        return false;
    if (!session->scenario->has_nodes && session->format != YS_FORMAT_TABLE)
        ys_tell("warning", "there are no nodes, so shares of the cluster come to 0. Add --nodes "
                           "20x64g/16 (count, memory, vcores), or name a nodes.csv.");
    g_autoptr(GArray) leaves = ys_leaf_limits_list(session->scenario->config);
    g_autoptr(GArray) fits = ys_fits_list(session->scenario, leaves, &sample);
    YsLimitsReport report = {session->scenario, leaves, fits, sample.am};
    ys_report_limits(&report, session->format, stdout);
    return true;
}

static const YsOption OPTIONS[] = {
    {"submit", "'KEY=VALUE ...'", "The AM to count, as in 'am_memory=2g' (default: 1g)",
     YS_OPTION_TEXT},
    {"access", NULL, "List who can submit to each leaf, and through which ACL", YS_OPTION_TEXT},
    {0},
};

const YsCommand YS_LIMITS_COMMAND = {
    .name = "limits",
    .question = "What limits does this configuration really give each queue?",
    .example = "yarnsim limits capacity-scheduler.xml --nodes 20x64g/16",
    .options = OPTIONS,
    .run = run,
};
