/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps the rows of a trace packed, with each name stored once, since there may be millions. */
#include "workloads/trace.h"

#include <string.h>

/* Names are indices into the trace's strings, of which the first is NULL. */
typedef struct {
    YsTime submit;
    YsTime startup;
    YsTime duration;
    YsTime patience;
    int32_t am_mb;
    int32_t am_vcores;
    int32_t task_mb;
    int32_t task_vcores;
    int32_t tasks;
    int32_t priority;
    int32_t lifetime;
    uint32_t user;
    uint32_t groups;
    uint32_t queue;
    uint32_t name;
    uint32_t label;
    uint32_t am_label;
    bool has_priority;
    bool has_lifetime;
    bool is_session;
} PackedRow;

struct YsTrace {
    char *path;
    char *name;
    GArray *rows;
    int64_t n_tasks;
    GPtrArray *strings;
    GHashTable *indices; /* string to its index; NULL once the trace is finished */
};

struct YsBoundTrace {
    const YsTrace *trace;
    const char **strings; /* by the trace's indices */
    const YsUser **users; /* likewise, for the strings that name users */
};

static char *name_after(const char *path)
{
    if (g_str_equal(path, "-"))
        return g_strdup("stdin");
    char *name = g_path_get_basename(path);
    if (g_str_has_suffix(name, ".gz") && *name != '.')
        *strrchr(name, '.') = '\0';
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return name;
}

YsTrace *ys_trace_new(const char *path)
{
    YsTrace *trace = g_atomic_rc_box_new0(YsTrace);
    trace->path = g_strdup(path);
    trace->name = name_after(path);
    trace->rows = g_array_new(FALSE, FALSE, sizeof(PackedRow));
    trace->strings = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(trace->strings, NULL);
    trace->indices = g_hash_table_new(g_str_hash, g_str_equal);
    return trace;
}

YsTrace *ys_trace_ref(YsTrace *trace)
{
    return g_atomic_rc_box_acquire(trace);
}

static void clear_trace(void *data)
{
    YsTrace *trace = data;
    if (trace->indices)
        g_hash_table_unref(trace->indices);
    g_ptr_array_unref(trace->strings);
    g_array_unref(trace->rows);
    g_free(trace->name);
    g_free(trace->path);
}

void ys_trace_unref(YsTrace *trace)
{
    if (trace)
        g_atomic_rc_box_release_full(trace, clear_trace);
}

static uint32_t intern(YsTrace *trace, const char *text)
{
    if (!text)
        return 0;
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(trace->indices, text));
    if (index == 0) {
        char *copy = g_strdup(text);
        index = trace->strings->len;
        g_ptr_array_add(trace->strings, copy);
        g_hash_table_insert(trace->indices, copy, GUINT_TO_POINTER(index));
    }
    return index;
}

void ys_trace_add(YsTrace *trace, const YsRow *row)
{
    g_return_if_fail(trace->indices);
    const YsJob *job = &row->job;
    const YsSubmission *submission = &job->submission;
    trace->n_tasks += job->tasks;
    PackedRow packed = {
        .submit = job->submit,
        .startup = job->startup,
        .duration = job->duration,
        .patience = job->patience,
        .am_mb = (int32_t)submission->am.memory,
        .am_vcores = (int32_t)submission->am.vcores,
        .task_mb = (int32_t)job->task.memory,
        .task_vcores = (int32_t)job->task.vcores,
        .tasks = job->tasks,
        .priority = submission->priority,
        .lifetime = submission->lifetime,
        .user = intern(trace, row->user),
        .groups = intern(trace, row->groups),
        .queue = intern(trace, submission->queue),
        .name = intern(trace, submission->name),
        .label = intern(trace, submission->label),
        .am_label = intern(trace, submission->am_label),
        .has_priority = submission->has_priority,
        .has_lifetime = submission->has_lifetime,
        .is_session = job->kind == YS_JOB_SESSION,
    };
    g_array_append_val(trace->rows, packed);
}

static PackedRow *row_at(const YsTrace *trace, size_t index)
{
    return &g_array_index(trace->rows, PackedRow, index);
}

void ys_trace_move(YsTrace *trace, YsTime shift)
{
    for (size_t i = 0; i < trace->rows->len; i++)
        row_at(trace, i)->submit += shift;
}

static int by_submit_time(const void *one, const void *other)
{
    YsTime left = ((const PackedRow *)one)->submit;
    YsTime right = ((const PackedRow *)other)->submit;
    return (left > right) - (left < right);
}

static bool is_in_order(const YsTrace *trace)
{
    for (size_t i = 1; i < trace->rows->len; i++) {
        if (row_at(trace, i)->submit < row_at(trace, i - 1)->submit)
            return false;
    }
    return true;
}

static void spread_first_groups(YsTrace *trace)
{
    g_autofree uint32_t *first = g_new0(uint32_t, trace->strings->len);
    for (size_t i = 0; i < trace->rows->len; i++) {
        const PackedRow *row = row_at(trace, i);
        if (!first[row->user])
            first[row->user] = row->groups;
    }
    for (size_t i = 0; i < trace->rows->len; i++)
        row_at(trace, i)->groups = first[row_at(trace, i)->user];
}

void ys_trace_finish(YsTrace *trace)
{
    if (!trace->indices)
        return;
    g_hash_table_unref(g_steal_pointer(&trace->indices));
    if (!is_in_order(trace))
        g_array_sort(trace->rows, by_submit_time); /* stable */
    spread_first_groups(trace);
}

const char *ys_trace_path(const YsTrace *trace)
{
    return trace->path;
}

const char *ys_trace_name(const YsTrace *trace)
{
    return trace->name;
}

int64_t ys_trace_n_tasks(const YsTrace *trace)
{
    return trace->n_tasks;
}

size_t ys_trace_length(const YsTrace *trace)
{
    return trace->rows->len;
}

YsTime ys_trace_submit_time(const YsTrace *trace, size_t index)
{
    return row_at(trace, index)->submit;
}

static YsJob unpack(const PackedRow *row, const char *const *strings)
{
    return (YsJob){
        .submission.queue = strings[row->queue],
        .submission.name = strings[row->name],
        .submission.label = strings[row->label],
        .submission.am_label = strings[row->am_label],
        .submission.am = {.memory = row->am_mb, .vcores = row->am_vcores},
        .submission.priority = row->priority,
        .submission.lifetime = row->lifetime,
        .submission.has_priority = row->has_priority,
        .submission.has_lifetime = row->has_lifetime,
        .submit = row->submit,
        .startup = row->startup,
        .duration = row->duration,
        .patience = row->patience,
        .task = {.memory = row->task_mb, .vcores = row->task_vcores},
        .tasks = row->tasks,
        .kind = row->is_session ? YS_JOB_SESSION : YS_JOB_BATCH,
    };
}

YsRow ys_trace_row(const YsTrace *trace, size_t index)
{
    const PackedRow *row = row_at(trace, index);
    const char *const *strings = (const char *const *)trace->strings->pdata;
    return (YsRow){unpack(row, strings), strings[row->user], strings[row->groups]};
}

YsBoundTrace *ys_trace_bind(const YsTrace *trace, YsNames *names)
{
    const char *const *strings = (const char *const *)trace->strings->pdata;
    YsBoundTrace *bound = g_new(YsBoundTrace, 1);
    bound->trace = trace;
    bound->strings = g_new(const char *, trace->strings->len);
    bound->users = g_new0(const YsUser *, trace->strings->len);
    for (guint i = 0; i < trace->strings->len; i++)
        bound->strings[i] = ys_names_intern(names, strings[i]);
    for (size_t i = 0; i < trace->rows->len; i++) {
        const PackedRow *row = row_at(trace, i);
        if (!bound->users[row->user])
            bound->users[row->user] =
                ys_names_add_user(names, strings[row->user], strings[row->groups]);
    }
    return bound;
}

void ys_bound_trace_free(YsBoundTrace *bound)
{
    if (!bound)
        return;
    g_free(bound->strings);
    g_free(bound->users);
    g_free(bound);
}

void ys_bound_trace_get(const YsBoundTrace *bound, size_t index, YsJob *job)
{
    const PackedRow *row = row_at(bound->trace, index);
    *job = unpack(row, bound->strings);
    job->submission.user = bound->users[row->user];
}
