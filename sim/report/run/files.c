/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/report/run/files.h"

#include "sim/advice/wording.h"

struct YsAppLog {
    const YsAppColumns *columns;
    FILE *out;
    YsData *data;
    size_t next;       /* the number whose row is due */
    GHashTable *early; /* number to row */
};

static const char *limit_name(const YsCause *cause)
{
    return cause ? ys_limit_name(cause->limit) : "";
}

/* A cause keeps the amounts of its first application, so a later row cannot quote them. */
static char *diagnostics(const YsCause *cause)
{
    if (!cause)
        return g_strdup("");
    YsCause general = *cause;
    general.amounts = (YsAmounts){.most = cause->amounts.most};
    g_autofree char *words = ys_describe_cause(&general);
    return g_strconcat(words, *cause->setting ? "; see " : "", cause->setting, NULL);
}

static void put_outcome(YsData *data, const YsRecord *record)
{
    bool finished = record->outcome == YS_OUTCOME_FINISHED;
    const YsCause *hold = finished ? NULL : record->held_by;
    g_autofree char *why = diagnostics(record->reason ? record->reason : hold);
    ys_data_whole(data, "app", record->number);
    ys_data_text(data, "user", record->job->submission.user->name);
    ys_data_text(data, "queue", record->outcome == YS_OUTCOME_REJECTED ? "" : record->queue);
    ys_data_text(data, "outcome", ys_outcome_name(record->outcome));
    ys_data_text(data, "reason", limit_name(record->reason));
    ys_csv_time(data, "submitted", record->job->submit);
    ys_csv_time(data, "activated", record->activated);
    ys_csv_time(data, "started", record->started);
    ys_csv_time(data, "ended", record->ended);
    ys_data_text(data, "diagnostics", why);
    ys_data_text(data, "held_by", limit_name(record->held_by));
}

const YsAppColumns YS_OUTCOME_COLUMNS = {
    "app,user,queue,outcome,reason,submitted,activated,started,ended,diagnostics,held_by",
    put_outcome,
};

YsAppLog *ys_app_log_new(const YsAppColumns *columns, FILE *out)
{
    YsAppLog *log = g_new(YsAppLog, 1);
    *log = (YsAppLog){
        .columns = columns,
        .out = out,
        .data = ys_data_new(YS_FORMAT_CSV),
        .next = 1,
        .early = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    ys_csv_columns(log->data, columns->header);
    g_autofree char *header = ys_csv_take(log->data);
    fputs(header, out);
    return log;
}

void ys_app_log_free(YsAppLog *log)
{
    if (!log)
        return;
    ys_data_free(log->data);
    g_hash_table_unref(log->early);
    g_free(log);
}

void ys_app_log_add(YsAppLog *log, const YsRecord *record)
{
    ys_data_open(log->data, NULL, '{');
    log->columns->put(log->data, record);
    ys_data_close_row(log->data);
    g_hash_table_insert(log->early, GSIZE_TO_POINTER(record->number), ys_csv_take(log->data));
    const char *due;
    while ((due = g_hash_table_lookup(log->early, GSIZE_TO_POINTER(log->next)))) {
        fputs(due, log->out);
        g_hash_table_remove(log->early, GSIZE_TO_POINTER(log->next++));
    }
}

/* The case to replay */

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

static bool write_nodes(const YsScenario *scenario, FILE *out, GError **error)
{
    g_autoptr(YsData) data = ys_data_new(YS_FORMAT_CSV);
    ys_csv_columns(data, "count,memory_mb,vcores,label,exclusive,join,leave");
    for (unsigned i = 0; i < scenario->cluster.n_groups; i++) {
        const YsNodeGroup *group = &scenario->cluster.groups[i];
        if (!check_plain("label", group->label, error))
            return false;
        ys_data_open(data, NULL, '{');
        ys_data_whole(data, "count", group->count);
        ys_data_whole(data, "memory_mb", group->size.memory);
        ys_data_whole(data, "vcores", group->size.vcores);
        ys_csv_verbatim(data, "label", group->label);
        ys_data_bool(data, "exclusive", group->exclusive);
        ys_csv_time(data, "join", group->joins_later ? group->join : YS_NEVER);
        ys_csv_time(data, "leave", group->leave);
        ys_data_close_row(data);
    }
    ys_data_finish(data, out);
    return true;
}

static bool write_scenario(const YsScenario *scenario, FILE *out, G_GNUC_UNUSED GError **error)
{
    fprintf(out, "[run]\nhadoop = %s\nheartbeats = %s\n", scenario->version->name,
            scenario->heartbeats_on_exit ? "on-exit" : "periodic");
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
static char *join_groups(const YsUser *user)
{
    bool is_default = !user->groups[1] && g_str_equal(user->groups[0], user->name);
    return is_default ? NULL : g_strjoinv(" ", ys_unconst(user->groups));
}

static void put_job(YsData *data, const YsRecord *record)
{
    const YsJob *job = record->job;
    const YsSubmission *submission = &job->submission;
    g_autofree char *groups = join_groups(submission->user);
    ys_csv_time(data, "submit", job->submit);
    ys_csv_verbatim(data, "user", submission->user->name);
    ys_csv_verbatim(data, "groups", groups);
    ys_csv_verbatim(data, "queue", submission->queue);
    ys_csv_verbatim(data, "name", submission->name);
    ys_csv_verbatim(data, "label", submission->label);
    ys_data_whole_if(data, "priority", submission->has_priority, submission->priority);
    ys_data_resource(data, "am", submission->am);
    ys_csv_time(data, "startup", job->startup);
    ys_data_whole(data, "tasks", job->tasks);
    ys_data_resource(data, "task", job->task);
    ys_csv_verbatim(data, "kind", job->kind == YS_JOB_SESSION ? "session" : "batch");
    ys_csv_time(data, "duration", job->duration);
    ys_csv_time(data, "patience", job->patience);
    ys_data_whole_if(data, "lifetime", submission->has_lifetime, submission->lifetime);
}

const YsAppColumns YS_TRACE_COLUMNS = {
    "submit,user,groups,queue,name,label,priority,am_mb,am_vcores,startup,"
    "tasks,task_mb,task_vcores,kind,duration,patience,lifetime",
    put_job,
};
