/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The table of the fields of a job, and how a value of each kind is read and checked. */
#include "workloads/fields.h"

#include "base/text/dates.h"
#include "base/text/suggest.h"
#include "base/text/units.h"

#define LONGEST ((double)YS_LONGEST_TIME)

static const YsFieldInfo FIELDS[YS_N_FIELDS] = {
    [YS_FIELD_SUBMIT] = {"submit", NULL, YS_KIND_TIME, "0", 0, LONGEST},
    [YS_FIELD_USER] = {"user", NULL, YS_KIND_TEXT, "user", 0, 0},
    [YS_FIELD_GROUPS] = {"groups", NULL, YS_KIND_TEXT, NULL, 0, 0},
    [YS_FIELD_QUEUE] = {"queue", NULL, YS_KIND_TEXT, "default", 0, 0},
    [YS_FIELD_NAME] = {"name", NULL, YS_KIND_TEXT, "app", 0, 0},
    [YS_FIELD_LABEL] = {"label", NULL, YS_KIND_TEXT, NULL, 0, 0},
    [YS_FIELD_PRIORITY] = {"priority", NULL, YS_KIND_WHOLE, NULL, INT32_MIN, INT32_MAX},
    [YS_FIELD_AM_MB] = {"am_mb", "am_memory", YS_KIND_MEMORY, "1024", 0, INT32_MAX},
    [YS_FIELD_AM_VCORES] = {"am_vcores", NULL, YS_KIND_WHOLE, "1", 0, INT32_MAX},
    [YS_FIELD_STARTUP] = {"startup", NULL, YS_KIND_TIME, "0", 0, LONGEST},
    [YS_FIELD_TASKS] = {"tasks", NULL, YS_KIND_WHOLE, "0", 0, YS_MAX_TASKS},
    [YS_FIELD_TASK_MB] = {"task_mb", "task_memory", YS_KIND_MEMORY, "1024", 0, INT32_MAX},
    [YS_FIELD_TASK_VCORES] = {"task_vcores", NULL, YS_KIND_WHOLE, "1", 0, INT32_MAX},
    [YS_FIELD_KIND] = {"kind", NULL, YS_KIND_TEXT, "batch", 0, 0},
    [YS_FIELD_DURATION] = {"duration", NULL, YS_KIND_TIME, "0", 0, LONGEST},
    [YS_FIELD_PATIENCE] = {"patience", NULL, YS_KIND_TIME, NULL, 0, LONGEST},
    [YS_FIELD_LIFETIME] = {"lifetime", NULL, YS_KIND_SECONDS, NULL, INT32_MIN, INT32_MAX},
    [YS_FIELD_AM_LABEL] = {"am_label", NULL, YS_KIND_TEXT, NULL, 0, 0},
};

const YsFieldInfo *ys_field_info(YsField field)
{
    return &FIELDS[field];
}

bool ys_field_is_named(const YsFieldInfo *info, const char *name)
{
    return g_str_equal(info->name, name) || g_strcmp0(info->alias, name) == 0;
}

YsField ys_field_find(const char *name)
{
    YsField field = 0;
    while (field < YS_N_FIELDS && !ys_field_is_named(&FIELDS[field], name))
        field++;
    return field;
}

/* For a text that is no time. A number too great for seconds is most often a date. */
static bool refuse_time(const YsFieldInfo *info, const char *text, YsOrigin origin, GError **error)
{
    double number = 0;
    ys_parse_number("", text, origin, &number, NULL);
    const char *form = ys_date_in_number(number);
    if (!form)
        return ys_parse_time(info->name, text, origin, &(YsTime){0}, error);
    return ys_fail(error, origin,
                   "%s is '%.60s', which looks like %s, but a bare number is seconds. Give seconds "
                   "since the run's start, or a date like 2024-03-01 09:15:00%s",
                   info->name, text, form,
                   g_str_equal(form, "epoch milliseconds")
                       ? "; or add the unit ms, as in a column titled 'submit (ms)'"
                       : "");
}

static bool parse_time(const YsFieldInfo *info, const char *text, YsOrigin origin, int64_t *time,
                       GError **error)
{
    if (!ys_parse_time(info->name, text, origin, time, NULL))
        return error && refuse_time(info, text, origin, error);
    if (info->kind == YS_KIND_TIME)
        return true;
    if (*time % YS_SECOND != 0)
        return ys_fail(error, origin, "%s cannot be '%s'. Give whole seconds", info->name, text);
    *time /= YS_SECOND;
    return true;
}

static bool parse_whole_kind(const YsFieldInfo *info, const char *text, YsOrigin origin,
                             int64_t *value, GError **error)
{
    int64_t least = (int64_t)info->least;
    int64_t most = (int64_t)info->most;
    switch (info->kind) {
    case YS_KIND_MEMORY:
        return ys_parse_memory(info->name, text, origin, value, error);
    case YS_KIND_TIME:
        return parse_time(info, text, origin, value, error);
    case YS_KIND_SECONDS:
        /* A client can ask for a negative lifetime, which no other time may be. */
        return ys_parse_whole(info->name, text, origin, least, most, value, NULL) ||
               parse_time(info, text, origin, value, error);
    default:
        return ys_parse_whole(info->name, text, origin, least, most, value, error);
    }
}

static bool parse_kind(const YsFieldInfo *info, const char *text, YsOrigin origin, double *value,
                       GError **error)
{
    if (info->kind == YS_KIND_NUMBER)
        return ys_parse_number(info->name, text, origin, value, error);
    if (info->kind == YS_KIND_RATE)
        return ys_parse_rate(info->name, text, origin, value, error);
    int64_t whole = 0;
    if (!parse_whole_kind(info, text, origin, &whole, error))
        return false;
    *value = (double)whole;
    return true;
}

static char *format_bound(YsKind kind, double bound)
{
    switch (kind) {
    case YS_KIND_MEMORY:
        return ys_format_memory((int64_t)bound);
    case YS_KIND_TIME:
        return ys_format_time((YsTime)bound);
    case YS_KIND_RATE:
        return ys_format_rate(bound);
    default:
        return ys_format_number(bound);
    }
}

bool ys_field_parse(const YsFieldInfo *info, const char *text, YsOrigin origin, double *value,
                    GError **error)
{
    if (!parse_kind(info, text, origin, value, error))
        return false;
    if (*value >= info->least && *value <= info->most)
        return true;
    bool is_low = *value < info->least;
    g_autofree char *bound = format_bound(info->kind, is_low ? info->least : info->most);
    return ys_fail(error, origin, "%s cannot be '%s'. Give at %s %s", info->name, text,
                   is_low ? "least" : "most", bound);
}

bool ys_field_read(const YsFieldInfo *info, const YsSetting *setting, double *value, GError **error)
{
    if (!setting)
        return !info->fallback || ys_field_parse(info, info->fallback, YS_NOWHERE, value, error);
    YsFieldInfo named = *info;
    named.name = setting->key;
    return ys_field_parse(&named, setting->value, setting->origin, value, error);
}

void ys_job_set_number(YsJob *job, YsField field, int64_t value)
{
    switch (field) {
    case YS_FIELD_SUBMIT:
        job->submit = value;
        break;
    case YS_FIELD_PRIORITY:
        job->submission.priority = (int32_t)value;
        job->submission.has_priority = true;
        break;
    case YS_FIELD_AM_MB:
        job->submission.am.memory = value;
        break;
    case YS_FIELD_AM_VCORES:
        job->submission.am.vcores = value;
        break;
    case YS_FIELD_STARTUP:
        job->startup = value;
        break;
    case YS_FIELD_TASKS:
        job->tasks = (int32_t)value;
        break;
    case YS_FIELD_TASK_MB:
        job->task.memory = value;
        break;
    case YS_FIELD_TASK_VCORES:
        job->task.vcores = value;
        break;
    case YS_FIELD_DURATION:
        job->duration = value;
        break;
    case YS_FIELD_PATIENCE:
        job->patience = value;
        break;
    case YS_FIELD_LIFETIME:
        job->submission.lifetime = (int32_t)value;
        job->submission.has_lifetime = true;
        break;
    default:
        g_assert(field >= YS_FIELD_AM_CUSTOM);
        if (field < YS_FIELD_TASK_CUSTOM)
            job->submission.am.value[YS_FIRST_CUSTOM + field - YS_FIELD_AM_CUSTOM] = value;
        else
            job->task.value[YS_FIRST_CUSTOM + field - YS_FIELD_TASK_CUSTOM] = value;
    }
}

int ys_resource_uses_add(YsResourceUses *uses, YsResourceUse use, GError **error)
{
    int i = 0;
    while (i < uses->count && !g_str_equal(uses->uses[i].name, use.name))
        i++;
    if (i == YS_MAX_CUSTOM_RESOURCES) {
        ys_fail(error, use.origin,
                "%s is one custom resource too many: at most %d can be in use, and %s and %s are. "
                "Leave out the one that matters least",
                use.name, YS_MAX_CUSTOM_RESOURCES, uses->uses[0].name, uses->uses[1].name);
        return -1;
    }
    if (i == uses->count)
        uses->uses[uses->count++] = use;
    uses->uses[i].declares |= use.declares;
    return YS_FIRST_CUSTOM + i;
}

YsRow ys_row_default(void)
{
    /* Readers call this for every row, so it does not parse the table; a test holds them equal. */
    return (YsRow){
        .user = "user",
        .job.submission = {.queue = "default", .name = "app", .am = {.memory = 1024, .vcores = 1}},
        .job.task = {.memory = 1024, .vcores = 1},
        .job.patience = YS_NEVER,
        .job.kind = YS_JOB_BATCH,
    };
}

static bool parse_job_kind(const char *text, YsOrigin origin, YsJobKind *kind, GError **error)
{
    static const char *const NAMES[] = {
        [YS_JOB_BATCH] = "batch", [YS_JOB_SESSION] = "session", NULL};
    int chosen = ys_choose("kind", text, NAMES, origin, error);
    *kind = MAX(chosen, 0);
    return chosen >= 0;
}

static const char **text_of(YsRow *row, YsField field)
{
    switch (field) {
    case YS_FIELD_USER:
        return &row->user;
    case YS_FIELD_GROUPS:
        return &row->groups;
    case YS_FIELD_QUEUE:
        return &row->job.submission.queue;
    case YS_FIELD_NAME:
        return &row->job.submission.name;
    case YS_FIELD_AM_LABEL:
        return &row->job.submission.am_label;
    default:
        return &row->job.submission.label;
    }
}

bool ys_row_parse(YsRow *row, YsField field, const char *text, YsOrigin origin, GError **error)
{
    if (*text == '\0')
        return true;
    if (field == YS_FIELD_KIND)
        return parse_job_kind(text, origin, &row->job.kind, error);
    if (FIELDS[field].kind == YS_KIND_TEXT) {
        *text_of(row, field) = text;
        return true;
    }
    double value = 0;
    if (!ys_field_parse(&FIELDS[field], text, origin, &value, error))
        return false;
    ys_job_set_number(&row->job, field, (int64_t)value);
    return true;
}
