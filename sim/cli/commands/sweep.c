/* SPDX-License-Identifier: GPL-3.0-or-later */
/* `sweep` runs a grid of settings, at once or in the three steps --plan, --work and --collect. */
#include <unistd.h>

#include "sim/cli/command.h"
#include "sim/report/sweep/report.h"
#include "sim/study/compare/comparison.h"
#include "sim/study/condition.h"
#include "sim/study/sweep/remote.h"

typedef struct {
    YsSession *session;
    YsOutcomes *outcomes;
    YsData *data; /* NULL for the table */
} Reports;

static bool has(const YsSession *session, const char *option)
{
    return ys_arguments_has(session->arguments, option);
}

static bool check_step(const YsSession *session, GError **error)
{
    if (has(session, "plan") + has(session, "work") + has(session, "collect") > 1)
        return ys_fail(error, YS_NOWHERE,
                       "--plan, --work and --collect are three steps. Give one at a time");
    if (!has(session, "work") && !has(session, "collect"))
        return true;
    YsOrigin origin = {has(session, "work") ? "--work" : "--collect", 0};
    if (g_strv_contains(ys_arguments_paths(session->arguments), "-"))
        return ys_fail(
            error, origin,
            "it reads its lines from standard input, so no input can be '-'. Name a file");
    return !isatty(STDIN_FILENO) ||
           ys_fail(error, origin, "it reads its lines from standard input. Pipe them in");
}

static void add_point(unsigned point, const YsScenario *scenario, const YsSummary *summary,
                      void *data)
{
    const Reports *reports = data;
    if (summary) {
        ys_outcomes_add(reports->outcomes, point, scenario, summary);
        ys_findings_add_all(reports->session->findings, ys_summary_findings(summary));
    }
    if (reports->data)
        ys_put_sweep_point(reports->data, reports->outcomes, point, scenario, summary);
}

static bool fill(Reports *reports, const YsSweep *sweep, GError **error)
{
    if (!has(reports->session, "collect"))
        return ys_sweep_run(sweep, NULL, add_point, reports, error);
    g_autoptr(YsCollection) collection = ys_collection_read(sweep, stdin, error);
    if (!collection)
        return false;
    YsTrialSource source = ys_collection_source(collection);
    return ys_sweep_run(sweep, &source, add_point, reports, error);
}

static void judge(const YsOutcomes *outcomes, YsSession *session)
{
    for (guint i = 0; i < outcomes->n_requirements; i++) {
        const YsSweptRequirement *record = &outcomes->requirements[i];
        if (outcomes->sweep->runnable->len == 0)
            ys_session_fail_requirement(
                session, g_strdup_printf("%s: no point ran.", record->condition->text));
        else if (record->n_failures > 0)
            ys_session_fail_requirement(session, ys_describe_failures(outcomes, record));
    }
}

static bool report(YsSession *session, const YsSweep *sweep, const GPtrArray *requirements,
                   GError **error)
{
    if (!ys_session_open_page(session, error))
        return false;
    g_autoptr(YsOutcomes) outcomes = ys_outcomes_new(sweep, requirements);
    g_autoptr(YsData) data =
        session->format == YS_FORMAT_TABLE ? NULL : ys_data_new(session->format);
    if (data)
        ys_put_sweep_start(data, sweep);
    if (!fill(&(Reports){session, outcomes, data}, sweep, error) ||
        !ys_outcomes_check_scopes(outcomes, error) ||
        !ys_session_publish(session, ys_sweep_report(outcomes, data), error))
        return false;
    judge(outcomes, session);
    return true;
}

/* A plan and CSV have no place for the reason. */
static void tell_refusals(const YsSession *session, const YsSweep *sweep)
{
    g_autofree char *refusals = ys_describe_refusals(sweep);
    if (refusals && (has(session, "plan") || session->format == YS_FORMAT_CSV))
        ys_tell("note", "%s", refusals);
}

/* If Hadoop refuses the configuration as given, a point stands in for it, or else says why not. */
static bool find_scenario(YsSession *session, const YsSweep *sweep, GError **error)
{
    unsigned point = sweep->runnable->len > 0 ? ys_sweep_trial_id(sweep, 0).point : 0;
    if (!session->scenario)
        session->scenario = ys_grid_scenario(sweep->grid, point, NULL, error);
    return session->scenario != NULL;
}

static bool run_grid(YsSession *session, const YsGrid *grid, const GPtrArray *requirements,
                     GError **error)
{
    g_autoptr(YsSweep) sweep = ys_sweep_new(grid, &session->study, session->findings, error);
    if (!sweep || !find_scenario(session, sweep, error) ||
        !ys_session_check_runnable(session, error))
        return false;
    ys_session_show_findings(session, NULL);
    tell_refusals(session, sweep);
    if (!has(session, "plan"))
        return report(session, sweep, requirements, error);
    if (has(session, "html"))
        ys_tell("note", "only --collect writes the page of --html");
    ys_sweep_plan(sweep, stdout);
    return true;
}

static bool run(YsSession *session, GError **error)
{
    g_autoptr(GPtrArray) requirements = ys_session_requirements(session, ys_condition_parse, error);
    if (!requirements || !check_step(session, error))
        return false;
    g_autoptr(YsGrid) grid =
        ys_grid_new(session->draft, ys_arguments_all(session->arguments, "vary"),
                    ys_arguments_all(session->arguments, "set"), error);
    if (!grid)
        return false;
    if (!has(session, "work"))
        return run_grid(session, grid, requirements, error);
    if (isatty(STDOUT_FILENO))
        ys_progress_hide(session->progress);
    return ys_sweep_work(grid, &session->study, stdin, stdout, error);
}

static const YsOption OPTIONS[] = {
    {"vary", "KEY=VALUES", "A setting and its values: A,B,C or LOW..HIGH:STEP. Repeatable",
     YS_OPTION_TEXT},
    {"require", "CONDITION", "Exit with 1 unless it holds at every point that ran. Repeatable",
     YS_OPTION_TEXT},
    YS_HTML_OPTION,
    {"plan", NULL, "Print a line for each trial, to run elsewhere", YS_OPTION_TEXT},
    {"work", NULL, "Turn such lines on standard input into result lines", YS_OPTION_TEXT},
    {"collect", NULL, "Turn result lines on standard input, in any order, into the output",
     YS_OPTION_TEXT},
    {0},
};

const YsCommand YS_SWEEP_COMMAND = {
    .name = "sweep",
    .question = "How do the results move over a range of settings?",
    .example = "yarnsim sweep conf/ scenario.ini --vary load=1..3:0.5 --vary hadoop=3.3,3.4",
    .options = OPTIONS,
    .run = run,
    .start = YS_START_EVEN_IF_REFUSED,
};
