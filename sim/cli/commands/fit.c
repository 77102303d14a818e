/* SPDX-License-Identifier: GPL-3.0-or-later */
/* `fit` describes a history as a scenario. */
#include "sim/report/fit.h"
#include "sim/cli/command.h"
#include "sim/scenario/scenario.h"

/* Builds no scenario, since that would take a configuration. */
static GPtrArray *read_traces(YsSession *session, GError **error)
{
    YsInputs inputs = ys_session_inputs(session);
    inputs.conf_dir = NULL;
    session->draft = ys_inputs_read(&inputs, session->findings, error);
    const YsVersion *version =
        session->draft ? ys_scenario_version(session->draft, session->findings, error) : NULL;
    return version ? ys_replay_traces(session->draft, version, session->findings, error) : NULL;
}

static bool run(YsSession *session, GError **error)
{
    g_autoptr(GPtrArray) traces = read_traces(session, error);
    ys_session_show_findings(session, *error);
    g_autoptr(YsFit) fit =
        traces ? ys_fit_new(traces, ys_replay_date(session->draft), error) : NULL;
    if (!fit)
        return false;
    YsCluster cluster;
    bool is_read = ys_nodes_read(session->draft, &cluster, error);
    if (is_read)
        ys_session_print(session, ys_fit_report(&(YsFitResult){fit, cluster}));
    g_free(ys_unconst(cluster.groups));
    return is_read;
}

const YsCommand YS_FIT_COMMAND = {
    .name = "fit",
    .question = "What scenario looks like my cluster's history?",
    .example = "yarnsim fit apps.json --nodes 20x64g/16 > scenario.ini",

    .start = YS_START_WITH_OPTIONS,
    .run = run,
};
