/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/cli/command.h"
#include "sim/cli/requirements.h"
#include "sim/input/input.h"
#include "sim/report/compare/page.h"
#include "sim/report/compare/report.h"

static YsScenario *build_variant(YsSession *session, const char *const *changes, GError **error)
{
    YsInputs inputs = ys_session_inputs(session);
    g_autoptr(YsDraft) draft = ys_inputs_read_variant(&inputs, session->scenario->draft, changes,
                                                      session->findings, error);
    YsScenario *variant = draft ? ys_scenario_new(draft, session->findings, error) : NULL;
    if (!variant)
        g_prefix_error(error, "in the variant, ");
    ys_session_show_findings(session, *error);
    return variant;
}

static bool report(YsSession *session, const YsComparison *comparison, GError **error)
{
    for (YsSide side = 0; side < YS_N_SIDES; side++)
        ys_findings_add_all(session->findings, ys_summary_findings(comparison->summaries[side]));
    ys_session_show_findings(session, NULL);
    if (session->page)
        ys_page_add_comparison(session->page, comparison);
    if (!ys_session_commit_outputs(session, error))
        return false;
    ys_report_comparison(comparison, session->format, stdout);
    return true;
}

static bool compare(YsSession *session, GError **error)
{
    const char *const *changes = ys_arguments_all(session->arguments, "with");
    if (!changes[0])
        return ys_fail(error, YS_NOWHERE,
                       "there is nothing to compare with. Add --with FILE or --with KEY=VALUE, as "
                       "in --with new/capacity-scheduler.xml or --with hadoop=3.5.");
    g_autoptr(GPtrArray) requirements = ys_requirements_parse_comparing(session, error);
    if (!requirements || !ys_session_check_runnable(session, error))
        return false;
    g_autoptr(YsScenario) variant = build_variant(session, changes, error);
    if (!variant || !ys_session_open_page(session, "Who gains and who loses", error))
        return false;
    g_autoptr(YsComparison) comparison =
        ys_compare(session->scenario, variant, &session->study, error);
    if (!comparison || !ys_requirements_resolve_comparing(requirements, comparison, error) ||
        !report(session, comparison, error))
        return false;
    ys_requirements_judge_comparing(requirements, comparison, session);
    return true;
}

static const YsOption OPTIONS[] = {
    {"with", "FILE|KEY=VALUE",
     "A setting to change, or a file or folder that replaces its counterpart. Repeatable: all form "
     "one variant",
     YS_OPTION_INPUT_PATH},
    {"require", "CONDITION",
     "Exit with 1 unless it holds for the variant, or for the change, as in "
     "'delta.finish_rate:each>-1%'. Repeatable",
     YS_OPTION_TEXT},
    YS_HTML_OPTION,
    {0},
};

const YsCommand YS_COMPARE_COMMAND = {
    .name = "compare",
    .question = "Who gains and who loses from this edit, upgrade or change of nodes?",
    .example = "yarnsim compare conf/ scenario.ini --with new/capacity-scheduler.xml \\\n"
               "      --require 'delta.finish_rate:each>-1%'",
    .options = OPTIONS,
    .run = compare,
};
