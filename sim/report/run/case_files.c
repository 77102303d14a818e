/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/report/run/case_files.h"

#include "sim/report/csv.h"

static bool is_hadoop_key(const char *key)
{
    return !g_str_has_prefix(key, "stream.") && !g_str_has_prefix(key, "nodes.") &&
           !g_str_has_prefix(key, "run.") && !g_str_equal(key, "load") &&
           !g_str_equal(key, "hadoop");
}

/* The definition of a key that one of the two files should hold, or NULL. */
typedef const YsSetting *(*ChooseFunc)(const YsSettings *settings, const YsSetting *in_effect);

static const YsSetting *for_scheduler(const YsSettings *settings, const YsSetting *in_effect)
{
    bool belongs = g_str_has_prefix(in_effect->key, YS_CAPACITY_PREFIX) ||
                   in_effect != ys_settings_get_site(settings, in_effect->key);
    return belongs ? in_effect : NULL;
}

static const YsSetting *for_site(const YsSettings *settings, const YsSetting *in_effect)
{
    if (g_str_has_prefix(in_effect->key, YS_CAPACITY_PREFIX))
        return NULL;
    return ys_settings_get_site(settings, in_effect->key);
}

static void write_property(const YsSetting *setting, FILE *out)
{
    g_autofree char *xml = g_markup_printf_escaped("  <property>\n"
                                                   "    <name>%s</name>\n"
                                                   "    <value>%s</value>\n"
                                                   "  </property>\n",
                                                   setting->key, setting->value);
    fputs(xml, out);
}

static void write_xml(const YsSettings *settings, ChooseFunc choose, FILE *out)
{
    g_autoptr(GPtrArray) all = ys_settings_list(settings, "");
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<configuration>\n", out);
    for (guint i = 0; i < all->len; i++) {
        const YsSetting *setting = choose(settings, all->pdata[i]);
        if (setting && is_hadoop_key(setting->key))
            write_property(setting, out);
    }
    fputs("</configuration>\n", out);
}

static bool write_scheduler_xml(const YsScenario *scenario, FILE *out, G_GNUC_UNUSED GError **error)
{
    write_xml(ys_draft_settings(scenario->draft), for_scheduler, out);
    return true;
}

static bool write_site_xml(const YsScenario *scenario, FILE *out, G_GNUC_UNUSED GError **error)
{
    write_xml(ys_draft_settings(scenario->draft), for_site, out);
    return true;
}

static bool check_plain(const char *what, const char *name, GError **error)
{
    if (!name || (!strpbrk(name, ",\r\n") && name[0] != '"'))
        return true;
    return ys_fail(error, (YsOrigin){"--trace-out", 0},
                   "the %s '%s' has a comma, a quote or a line end, which the plain CSV of a case "
                   "cannot hold. Rename it.",
                   what, name);
}

static void add_plain(GString *row, const char *text)
{
    g_string_append(row, text);
    g_string_append_c(row, ',');
}

static void append_node_group(GString *row, const YsNodeGroup *group)
{
    ys_csv_add_whole(row, group->count);
    ys_csv_add_whole(row, group->size.memory);
    ys_csv_add_whole(row, group->size.vcores);
    add_plain(row, group->label);
    add_plain(row, group->exclusive ? "true" : "false");
    ys_csv_add_time(row, group->joins_later ? group->join : YS_NEVER);
    ys_csv_add_time(row, group->leave);
    ys_csv_end_row(row);
}

static bool write_nodes(const YsScenario *scenario, FILE *out, GError **error)
{
    YsCluster cluster = scenario->cluster;
    g_autoptr(GString) text = g_string_new("count,memory_mb,vcores,label,exclusive,join,leave\n");
    for (unsigned i = 0; i < cluster.n_groups; i++) {
        if (!check_plain("label", cluster.groups[i].label, error))
            return false;
        append_node_group(text, &cluster.groups[i]);
    }
    fputs(text->str, out);
    return true;
}

static bool write_scenario(const YsScenario *scenario, FILE *out, G_GNUC_UNUSED GError **error)
{
    fprintf(out, "[run]\nhadoop = %s\n", scenario->version->name);
    return true;
}

const YsCaseFile YS_CASE_FILES[] = {
    {"capacity-scheduler.xml", write_scheduler_xml},
    {"yarn-site.xml", write_site_xml},
    {"nodes.csv", write_nodes},
    {"scenario.ini", write_scenario},
    {0},
};

bool ys_case_check_names(const YsJob *job, GError **error)
{
    const YsSubmission *submission = &job->submission;
    for (const char *const *group = submission->user->groups; *group; group++) {
        if (!check_plain("user or group", *group, error))
            return false;
    }
    return check_plain("user", submission->user->name, error) &&
           check_plain("queue", submission->queue, error) &&
           check_plain("name", submission->name, error) &&
           check_plain("label", submission->label, error);
}

void ys_case_warn_of_launchers(const YsWorkload *workload, YsFindings *findings)
{
    if (!ys_workload_has_launchers(workload))
        return;
    YsFinding finding = {
        .id = "launchers-in-trace", .severity = YS_SEVERITY_WARNING, .origin = {"--trace-out", 0}};
    ys_findings_addf(
        findings, finding,
        "a trace cannot tie a launcher to its child, so each has the duration that it had in this "
        "run. A replay differs for one that is stuck, loses its AM or has batch tasks");
}

/* The default, a group of the user's own name, is left out: that name may have a space in it. */
static void add_groups(GString *row, const YsUser *user)
{
    bool is_default = !user->groups[1] && g_str_equal(user->groups[0], user->name);
    g_autofree char *groups = g_strjoinv(" ", ys_unconst(user->groups));
    add_plain(row, is_default ? "" : groups);
}

static void add_optional(GString *row, bool is_given, int64_t value)
{
    if (is_given)
        ys_csv_add_whole(row, value);
    else
        add_plain(row, "");
}

static void append_job(GString *row, const YsRecord *record)
{
    const YsJob *job = record->job;
    const YsSubmission *submission = &job->submission;
    ys_csv_add_time(row, job->submit);
    add_plain(row, submission->user->name);
    add_groups(row, submission->user);
    add_plain(row, submission->queue);
    add_plain(row, submission->name);
    add_plain(row, submission->label ? submission->label : "");
    add_optional(row, submission->has_priority, submission->priority);
    ys_csv_add_whole(row, submission->am.memory);
    ys_csv_add_whole(row, submission->am.vcores);
    ys_csv_add_time(row, job->startup);
    ys_csv_add_whole(row, job->tasks);
    ys_csv_add_whole(row, job->task.memory);
    ys_csv_add_whole(row, job->task.vcores);
    add_plain(row, job->kind == YS_JOB_SESSION ? "session" : "batch");
    ys_csv_add_time(row, job->duration);
    ys_csv_add_time(row, job->patience);
    add_optional(row, submission->has_lifetime, submission->lifetime);
    ys_csv_end_row(row);
}

const YsAppColumns YS_TRACE_COLUMNS = {
    "submit,user,groups,queue,name,label,priority,am_mb,am_vcores,startup,"
    "tasks,task_mb,task_vcores,kind,duration,patience,lifetime",
    append_job,
};
