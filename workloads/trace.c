/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps the rows of a trace packed, with each name stored once, since there may be millions. */
#include "workloads/trace.h"

#include <string.h>

#include "workloads/plan.h"

/* What most rows lack, and so is kept apart. */
typedef struct {
    const YsRecorded *recorded;
    YsTime linger;
    int64_t master; /* wide, to leave no padding */
    uint32_t plan;  /* an index into the trace's plans, of which the first is NULL */
    uint32_t am_label;
    int32_t am[YS_MAX_CUSTOM_RESOURCES];
    int32_t task[YS_MAX_CUSTOM_RESOURCES];
} Extras;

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
    uint32_t extras; /* an index too; the first are all zeros */
    bool has_priority;
    bool has_lifetime;
    bool is_session;
} PackedRow;

struct YsTrace {
    char *path;
    char *name;
    GArray *rows;
    int64_t n_tasks;
    GArray *extras;
    GPtrArray *plans;
    GHashTable *plan_indices;
    YsResourceUses resources;
    GPtrArray *strings;
    GHashTable *indices; /* string to its index; NULL once the trace is finished */
};

/* For each custom resource of the cluster, its place among those of a trace, or -1. */
typedef struct {
    int of[YS_MAX_CUSTOM_RESOURCES];
} Places;

struct YsBoundTrace {
    const YsTrace *trace;
    const char **strings; /* by the trace's indices */
    const YsUser **users; /* likewise, for the strings that name users */
    GPtrArray *plans;     /* by the trace's indices too */
    Places places;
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
    trace->extras = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Extras)), 1);
    trace->plans = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(trace->plans, NULL);
    trace->plan_indices = g_hash_table_new(ys_plan_hash, ys_plans_equal);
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
    g_hash_table_unref(trace->plan_indices);
    g_ptr_array_unref(trace->plans);
    g_array_unref(trace->extras);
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

static const char *keep_string(YsTrace *trace, const char *text)
{
    uint32_t index = intern(trace, text);
    return trace->strings->pdata[index];
}

static uint32_t intern_plan(YsTrace *trace, const YsPlan *plan)
{
    YsStage *stages = NULL;
    g_autofree YsPlan *copy = ys_plan_copy(plan, &stages);
    for (int i = 0; i < plan->n_stages; i++) {
        stages[i].name = keep_string(trace, stages[i].name);
        stages[i].label = keep_string(trace, stages[i].label);
    }
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(trace->plan_indices, copy));
    if (index == 0) {
        index = trace->plans->len;
        g_hash_table_insert(trace->plan_indices, copy, GUINT_TO_POINTER(index));
        g_ptr_array_add(trace->plans, g_steal_pointer(&copy));
    }
    return index;
}

static void keep_resources(YsTrace *trace, const YsResourceUses *resources)
{
    for (int i = 0; resources && i < resources->count; i++) {
        YsResourceUse use = resources->uses[i];
        use.name = keep_string(trace, use.name);
        use.origin.file = keep_string(trace, use.origin.file);
        ys_resource_uses_add(&trace->resources, use, NULL);
    }
}

/* Returns their index. Neighbouring rows share equal ones. */
static uint32_t keep_extras(YsTrace *trace, const YsRow *row)
{
    const YsJob *job = &row->job;
    if (!ys_row_has_extras(row) && !job->recorded)
        return 0;
    keep_resources(trace, row->resources);
    Extras extras = {job->recorded, job->linger, job->master,
                     job->plan ? intern_plan(trace, job->plan) : 0,
                     .am_label = intern(trace, job->submission.am_label)};
    for (int i = 0; i < YS_MAX_CUSTOM_RESOURCES; i++) {
        extras.am[i] = (int32_t)job->submission.am.value[YS_FIRST_CUSTOM + i];
        extras.task[i] = (int32_t)job->task.value[YS_FIRST_CUSTOM + i];
    }
    GArray *all = trace->extras;
    if (memcmp(&extras, &g_array_index(all, Extras, all->len - 1), sizeof extras) != 0)
        g_array_append_val(all, extras);
    return all->len - 1;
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
        .extras = keep_extras(trace, row),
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

const YsResourceUses *ys_trace_resources(const YsTrace *trace)
{
    return &trace->resources;
}

bool ys_trace_has_plans(const YsTrace *trace)
{
    return trace->plans->len > 1;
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

static void add_extras(YsJob *job, const Extras *extras, const char *const *strings,
                       const GPtrArray *plans)
{
    job->recorded = extras->recorded;
    job->linger = extras->linger;
    job->master = (YsMasterName)extras->master;
    job->plan = plans->pdata[extras->plan];
    job->submission.am_label = strings[extras->am_label];
    for (int i = 0; i < YS_MAX_CUSTOM_RESOURCES; i++) {
        job->submission.am.value[YS_FIRST_CUSTOM + i] = extras->am[i];
        job->task.value[YS_FIRST_CUSTOM + i] = extras->task[i];
    }
}

YsRow ys_trace_row(const YsTrace *trace, size_t index)
{
    const PackedRow *row = row_at(trace, index);
    const char *const *strings = (const char *const *)trace->strings->pdata;
    YsRow unpacked = {unpack(row, strings), strings[row->user], strings[row->groups],
                      trace->resources.count > 0 ? &trace->resources : NULL};
    if (row->extras)
        add_extras(&unpacked.job, &g_array_index(trace->extras, Extras, row->extras), strings,
                   trace->plans);
    return unpacked;
}

/* Binding */

static Places find_places(const YsResourceUses *own, const YsCustomResources *resources)
{
    Places places;
    for (int i = 0; i < YS_MAX_CUSTOM_RESOURCES; i++) {
        int place = i < resources->count ? own->count - 1 : -1;
        while (place >= 0 && !g_str_equal(own->uses[place].name, resources->names[i]))
            place--;
        places.of[i] = place;
    }
    return places;
}

static void move_amounts(YsResource *size, Places places)
{
    YsResource own = *size;
    for (int i = 0; i < YS_MAX_CUSTOM_RESOURCES; i++)
        size->value[YS_FIRST_CUSTOM + i] =
            places.of[i] < 0 ? 0 : own.value[YS_FIRST_CUSTOM + places.of[i]];
}

static void bind_plans(YsBoundTrace *bound, YsNames *names)
{
    const GPtrArray *plans = bound->trace->plans;
    bound->plans = g_ptr_array_new_full(plans->len, g_free);
    g_ptr_array_add(bound->plans, NULL);
    for (guint index = 1; index < plans->len; index++) {
        YsStage *stages = NULL;
        YsPlan *plan = ys_plan_copy(plans->pdata[index], &stages);
        for (int i = 0; i < plan->n_stages; i++) {
            stages[i].label = ys_names_intern(names, stages[i].label);
            move_amounts(&stages[i].size, bound->places);
        }
        g_ptr_array_add(bound->plans, plan);
    }
}

YsBoundTrace *ys_trace_bind(const YsTrace *trace, YsNames *names,
                            const YsCustomResources *resources)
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
    bound->places = find_places(&trace->resources, resources);
    bind_plans(bound, names);
    return bound;
}

void ys_bound_trace_free(YsBoundTrace *bound)
{
    if (!bound)
        return;
    g_free(bound->strings);
    g_free(bound->users);
    g_ptr_array_unref(bound->plans);
    g_free(bound);
}

void ys_bound_trace_get(const YsBoundTrace *bound, size_t index, YsJob *job)
{
    const PackedRow *row = row_at(bound->trace, index);
    *job = unpack(row, bound->strings);
    job->submission.user = bound->users[row->user];
    if (!row->extras)
        return;
    add_extras(job, &g_array_index(bound->trace->extras, Extras, row->extras), bound->strings,
               bound->plans);
    move_amounts(&job->submission.am, bound->places);
    move_amounts(&job->task, bound->places);
}
