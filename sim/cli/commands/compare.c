/* SPDX-License-Identifier: GPL-3.0-or-later */
/* `compare` runs the scenario and a variant of it on the same submissions. */
#include "sim/cli/command.h"
#include "sim/report/compare/report.h"
#include "sim/study/compare/comparison.h"
#include "sim/study/condition.h"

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

enum {
    MOST_QUEUES_NAMED = 20
};

/* "+3min in root.a, +2min in root.b" */
static char *describe_failures(const YsCondition *condition, const GPtrArray *failures)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(failures->len, MOST_QUEUES_NAMED); i++) {
        const YsScopeChange *change = failures->pdata[i];
        g_autofree char *value = (condition->is_delta ? ys_describe_rise : ys_describe_metric)(
            condition->metric, ys_guard_measure(condition, change));
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", value);
        if (condition->is_for_each)
            g_string_append_printf(text, " in %s", change->name);
        if (change->effect == YS_EFFECT_ONLY_BEFORE)
            g_string_append(text, " (it no longer gets submissions)");
    }
    if (failures->len > MOST_QUEUES_NAMED)
        g_string_append_printf(text, ", and it fails in %u more",
                               failures->len - MOST_QUEUES_NAMED);
    return g_string_free(text, FALSE);
}

static void judge(YsSession *session, const YsCondition *condition, const YsComparison *comparison)
{
    g_autoptr(GPtrArray) failures = ys_guard_failures(condition, comparison);
    if (failures->len == 0)
        return;
    g_autofree char *values = describe_failures(condition, failures);
    ys_session_fail_requirement(session,
                                g_strdup_printf("%s: %s%s is %s.", condition->text,
                                                condition->is_delta ? "the change in " : "",
                                                ys_metric(condition->metric)->name, values));
}

static bool conclude(YsSession *session, GPtrArray *requirements, const YsComparison *comparison,
                     GError **error)
{
    for (guint i = 0; i < requirements->len; i++) {
        if (!ys_guard_resolve(requirements->pdata[i], comparison, error))
            return false;
    }
    for (YsSide side = 0; side < YS_N_SIDES; side++)
        ys_findings_add_all(session->findings, ys_summary_findings(comparison->summaries[side]));
    if (!ys_session_publish(session, ys_comparison_report(comparison), error))
        return false;
    for (guint i = 0; i < requirements->len; i++)
        judge(session, requirements->pdata[i], comparison);
    return true;
}

static bool compare(YsSession *session, GError **error)
{
    const char *const *changes = ys_arguments_all(session->arguments, "with");
    if (!changes[0])
        return ys_fail(error, YS_NOWHERE,
                       "there is nothing to compare with. Add --with FILE or --with KEY=VALUE, as "
                       "in --with new/capacity-scheduler.xml or --with hadoop=3.5.");
    g_autoptr(GPtrArray) requirements =
        ys_session_requirements(session, ys_condition_parse_comparing, error);
    if (!requirements || !ys_session_check_runnable(session, error))
        return false;
    g_autoptr(YsScenario) variant = build_variant(session, changes, error);
    if (!variant || !ys_session_open_page(session, error))
        return false;
    g_autoptr(YsComparison) comparison =
        ys_comparison_new(session->scenario, variant, &session->study, error);
    return comparison && conclude(session, requirements, comparison, error);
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
