/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/cli/command.h"
#include "sim/cli/requirements.h"
#include "sim/cli/trace_out.h"
#include "sim/report/run/app_log.h"
#include "sim/report/run/page.h"
#include "sim/report/run/report.h"
#include "sim/study/replicate.h"

/* Up to this many submissions, one more trial takes no time to speak of. */
static const double QUICK_TRIAL = 100000;

/* How long the first replication lasts. Only running it tells; but a large load that is spread over
 * a period nearly always ends soon after it. */
static bool foresee_span(const YsSession *session, YsTime *span, GError **error)
{
    const YsScenario *scenario = session->scenario;
    *span = scenario->period_end;
    if (*span > 0 && ys_workload_expected_submissions(scenario->workload) > QUICK_TRIAL)
        return true;
    YsStudyOptions quiet = {.seed = session->study.seed, .cancel = session->study.cancel};
    g_autoptr(YsResult) result = ys_study_trial(scenario, &quiet, (YsTrialOptions){0}, error);
    if (result)
        *span = MAX(*span, ys_result_end(result));
    return result != NULL;
}

/* What watches the first replication. Each is NULL unless an option asks for it. */
typedef struct {
    YsTraceOut *trace;
    YsAppLog *apps;
    YsTimeline *timeline;
    FILE *timeline_csv;
} Watchers;

static void clear_watchers(Watchers *watchers)
{
    g_clear_pointer(&watchers->trace, ys_trace_out_free);
    g_clear_pointer(&watchers->apps, ys_app_log_free);
    g_clear_pointer(&watchers->timeline, ys_timeline_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watchers, clear_watchers)

static bool open_watchers(YsSession *session, Watchers *watchers, GError **error)
{
    /* The folder comes first, since the other files may be meant to go into it. */
    const char *folder = ys_arguments_last(session->arguments, "trace-out");
    watchers->trace = folder ? ys_trace_out_open(session, folder, error) : NULL;
    FILE *apps = NULL;
    if ((folder && !watchers->trace) || !ys_session_open_option(session, "apps", &apps, error) ||
        !ys_session_open_option(session, "timeline", &watchers->timeline_csv, error) ||
        !ys_session_open_page(session, "What becomes of this load", error))
        return false;
    watchers->apps = apps ? ys_app_log_new(&YS_OUTCOME_COLUMNS, apps) : NULL;
    watchers->timeline = watchers->timeline_csv || session->page ? ys_timeline_new() : NULL;
    return true;
}

static void write_record(const YsRecord *record, void *data)
{
    const Watchers *watchers = data;
    if (watchers->apps)
        ys_app_log_add(watchers->apps, record);
    if (watchers->trace)
        ys_trace_out_add(watchers->trace, record);
}

static YsSummary *simulate(YsSession *session, Watchers *watchers, GError **error)
{
    YsTrialOptions first = {.on_record = watchers->apps || watchers->trace ? write_record : NULL,
                            .data = watchers};
    if (watchers->timeline) {
        YsTime span = 0;
        if (!foresee_span(session, &span, error))
            return NULL;
        first.sampling = ys_timeline_sampling(watchers->timeline, span);
    }
    g_autoptr(YsSummary) summary =
        ys_replicate_watched(session->scenario, &session->study, first, error);
    if (!summary || (watchers->trace && !ys_trace_out_finish(watchers->trace, error)))
        return NULL;
    ys_findings_add_all(session->findings, ys_summary_findings(summary));
    ys_session_show_findings(session, NULL);
    return g_steal_pointer(&summary);
}

/* Simulates, and fills the files that the options ask for. */
static YsSummary *simulate_into_files(YsSession *session, GError **error)
{
    g_auto(Watchers) watchers = {0};
    YsSummary *summary =
        open_watchers(session, &watchers, error) ? simulate(session, &watchers, error) : NULL;
    if (summary && watchers.timeline_csv)
        ys_timeline_write_csv(watchers.timeline, watchers.timeline_csv);
    if (summary && session->page)
        ys_page_add_run(session->page, session->scenario, summary, watchers.timeline,
                        session->study.seed);
    return summary;
}

static bool run(YsSession *session, GError **error)
{
    g_autoptr(GPtrArray) requirements = ys_requirements_parse(session, error);
    if (!requirements || !ys_session_check_runnable(session, error))
        return false;
    g_autoptr(YsSummary) summary = simulate_into_files(session, error);
    if (!summary || !ys_requirements_resolve(requirements, summary, error) ||
        !ys_session_commit_outputs(session, error))
        return false;
    ys_report_run(session->scenario, summary, session->study.seed, session->format, stdout);
    ys_requirements_judge(requirements, summary, session);
    return true;
}

static const YsOption OPTIONS[] = {
    {"require", "CONDITION",
     "Exit with 1 unless it holds, as in 'wait_p95:root.etl<5min'. Repeatable", YS_OPTION_TEXT},
    {"apps", "FILE", "Write a CSV row for each application of the first replication",
     YS_OPTION_OUTPUT_PATH},
    {"trace-out", "DIR", "Write the settings, nodes and submissions as a case to replay",
     YS_OPTION_OUTPUT_PATH},
    {"timeline", "FILE", "Write a CSV of counts and usage over time, per queue and partition",
     YS_OPTION_OUTPUT_PATH},
    YS_HTML_OPTION,
    {0},
};

const YsCommand YS_RUN_COMMAND = {
    .name = "run",
    .question = "Under this load, what is accepted, what waits, what is rejected, and why?",
    .example = "yarnsim run capacity-scheduler.xml --nodes 20x64g/16 \\\n"
               "      --stream 'queue=default rate=30/h duration=exp(10min)'",
    .options = OPTIONS,
    .run = run,
};
