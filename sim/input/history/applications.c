/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Makes a job of each recorded application. What the record does not tell, such as the sizes of its
 * containers, is estimated, and each estimate is noted as an assumption. */
#include "sim/input/history/applications.h"

#include <math.h>
#include <string.h>

#include "base/text/units.h"
#include "sim/input/history/history.h"

/* The fields in which a ResourceManager describes an application, and what they mean */

/* What is not told is NULL, or not positive. Times are milliseconds since 1970. */
typedef struct {
    const char *id;
    const char *user;
    const char *name;
    const char *queue;
    const char *label;
    YsTime submit;
    YsTime launch;
    YsTime end; /* or when the record was made, if the application had not ended */
    int64_t memory_seconds;
    int64_t vcore_seconds;
    int32_t priority;
    bool has_priority;
    bool has_started;
    bool has_ended;
    bool was_killed;
    bool is_unmanaged;
} RecordedApp;

/* As milliseconds, even ten times this is still in 1970. */
#define SECONDS_TO_2001 INT64_C(1000000000)

typedef enum {
    /* The numbers come first. */
    SUBMIT,
    START,
    LAUNCH,
    FINISH,
    ELAPSED,
    MEMORY_SECONDS,
    VCORE_SECONDS,
    PRIORITY,
    N_NUMBERS,
    ID = N_NUMBERS,
    USER,
    NAME,
    QUEUE,
    STATE,
    LABEL,
    AM_LABEL,
    AM_HOST,
    UNMANAGED,
    N_FIELDS
} Field;

/* Comparing lengths first saves a seventh of the instructions of the `history` benchmark. */
#define NAMED(name, field)                                                                         \
    {                                                                                              \
        name, sizeof(name) - 1, field                                                              \
    }

static const struct {
    const char *name;
    size_t length;
    Field field;
} NAMES[] = {
    NAMED("id", ID),
    NAMED("appId", ID),
    NAMED("user", USER),
    NAMED("name", NAME),
    NAMED("queue", QUEUE),
    NAMED("state", STATE),
    NAMED("appState", STATE),
    NAMED("submitTime", SUBMIT),
    NAMED("startedTime", START),
    NAMED("startTime", START),
    NAMED("launchTime", LAUNCH),
    NAMED("finishedTime", FINISH),
    NAMED("finishTime", FINISH),
    NAMED("elapsedTime", ELAPSED),
    NAMED("memorySeconds", MEMORY_SECONDS),
    NAMED("vcoreSeconds", VCORE_SECONDS),
    NAMED("priority", PRIORITY),
    NAMED("appNodeLabelExpression", LABEL),
    NAMED("applicationNodeLabel", LABEL),
    NAMED("amNodeLabelExpression", AM_LABEL),
    NAMED("appMasterHost", AM_HOST),
    NAMED("unmanagedApplication", UNMANAGED),
};

static const char *or_null(const char *text)
{
    return *text ? text : NULL;
}

/* Hadoop writes "<Not set>" and "<DEFAULT_PARTITION>" for no label. */
static const char *label_in(const char *text)
{
    return *text == '<' || g_str_equal(text, "null") ? NULL : or_null(text);
}

static bool has_started(const char *const *texts, const int64_t *numbers)
{
    static const char *const RAN[] = {"RUNNING", "FINISHING", "FINISHED", NULL};
    static const char *const WAITING[] = {"NEW", "NEW_SAVING", "SUBMITTED", "ACCEPTED", NULL};
    if (numbers[LAUNCH] > 0 || numbers[MEMORY_SECONDS] > 0 || g_strv_contains(RAN, texts[STATE]))
        return true;
    return !g_strv_contains(WAITING, texts[STATE]) && !*texts[MEMORY_SECONDS] && !*texts[LAUNCH] &&
           !g_str_equal(texts[AM_HOST], "N/A");
}

static RecordedApp interpret(const char *const *texts, const int64_t *numbers)
{
    const char *label = label_in(texts[LABEL]);
    return (RecordedApp){
        .id = or_null(texts[ID]),
        .user = or_null(texts[USER]),
        .name = or_null(texts[NAME]),
        .queue = or_null(texts[QUEUE]),
        .label = label ? label : label_in(texts[AM_LABEL]),
        .submit = numbers[SUBMIT] > 0 ? numbers[SUBMIT] : numbers[START],
        .launch = numbers[LAUNCH],
        .end = numbers[FINISH] > 0 ? numbers[FINISH] : numbers[START] + numbers[ELAPSED],
        .memory_seconds = numbers[MEMORY_SECONDS],
        .vcore_seconds = numbers[VCORE_SECONDS],
        .priority = (int32_t)CLAMP(numbers[PRIORITY], INT32_MIN, INT32_MAX),
        .has_priority = *texts[PRIORITY] != '\0',
        .has_started = has_started(texts, numbers),
        .has_ended = numbers[FINISH] > 0,
        .was_killed = g_str_equal(texts[STATE], "KILLED"),
        .is_unmanaged = g_str_equal(texts[UNMANAGED], "true"),
    };
}

/* Returns why the application cannot be replayed, or NULL. `app` borrows the fields' strings. */
static const char *read_fields(GString *const *fields, RecordedApp *app)
{
    const int64_t most = INT64_MAX / 4; /* so that sums and differences cannot overflow */
    const char *texts[N_FIELDS];
    int64_t numbers[N_NUMBERS] = {0};
    g_string_ascii_up(fields[STATE]);
    g_string_ascii_down(fields[UNMANAGED]);
    for (Field field = 0; field < N_FIELDS; field++) {
        texts[field] = g_strstrip(fields[field]->str);
        if (field < N_NUMBERS && *texts[field] &&
            !ys_parse_whole("", texts[field], YS_NOWHERE, -most, most, &numbers[field], NULL))
            return "a time, a usage or the priority is not a whole number in range";
    }
    *app = interpret(texts, numbers);
    if (app->submit <= 0)
        return "there is no start time";
    if (app->submit >= SECONDS_TO_2001 && app->submit < 10 * SECONDS_TO_2001)
        return "the times are in seconds since 1970, where Hadoop writes milliseconds";
    if (app->has_started && !app->has_ended && !*texts[ELAPSED])
        return "there is neither a finish time nor an elapsed time";
    return NULL;
}

/* From an application to a job */

enum {
    USUAL_CONTAINER_MB = 1024,
    SMALL_CONTAINER_STEP_MB = 128,
};

/* An application that never ran, and waits to be given the run time of those that did. */
typedef struct {
    YsRow row;
    YsRecordedFacts facts;
    int line;
} Unstarted;

struct YsApplications {
    YsHistory *history;
    GString *fields[N_FIELDS]; /* of the current application, as written */
    GStringChunk *strings;     /* of `unstarted` */
    GHashTable *containers;
    GArray *unstarted;
    GArray *run_times; /* of YsTime */
};

YsApplications *ys_applications_new(const YsInputFile *source)
{
    YsApplications *apps = g_new(YsApplications, 1);
    *apps = (YsApplications){
        .history = ys_history_new(source),
        .strings = g_string_chunk_new(1 << 16),
        .containers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .unstarted = g_array_new(FALSE, FALSE, sizeof(Unstarted)),
        .run_times = g_array_new(FALSE, FALSE, sizeof(YsTime)),
    };
    for (Field field = 0; field < N_FIELDS; field++)
        apps->fields[field] = g_string_new(NULL);
    ys_history_set_epoch(apps->history, 0);
    return apps;
}

void ys_applications_free(YsApplications *apps)
{
    ys_history_free(apps->history);
    for (Field field = 0; field < N_FIELDS; field++)
        g_string_free(apps->fields[field], TRUE);
    g_string_chunk_free(apps->strings);
    g_hash_table_unref(apps->containers);
    g_array_unref(apps->unstarted);
    g_array_unref(apps->run_times);
    g_free(apps);
}

GString *ys_applications_field(YsApplications *apps, const char *name, size_t length)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        if (NAMES[i].length == length && memcmp(NAMES[i].name, name, length) == 0)
            return g_string_truncate(apps->fields[NAMES[i].field], 0);
    }
    return NULL;
}

GHashTable *ys_applications_containers(YsApplications *apps)
{
    return apps->containers;
}

static YsRecordedFacts facts_of(const RecordedApp *app)
{
    return (YsRecordedFacts){.id = app->id, .known_until = app->has_ended ? YS_NEVER : app->end};
}

static YsRow row_of(const RecordedApp *app)
{
    YsRow row = ys_row_default();
    YsSubmission *submission = &row.job.submission;
    row.job.submit = app->submit;
    row.user = app->user ? app->user : row.user;
    submission->queue = app->queue ? app->queue : submission->queue;
    submission->name = app->name ? app->name : submission->name;
    submission->label = app->label;
    submission->priority = app->priority;
    submission->has_priority = app->has_priority;
    return row;
}

/* The memory for each vcore is a mean over unlike containers. It is rounded down to a size that the
 * scheduler is unlikely to round up again, and the number of tasks makes up the difference. */
static int64_t guess_container_mb(const RecordedApp *app)
{
    if (app->vcore_seconds <= 0)
        return USUAL_CONTAINER_MB;
    /* The vcore-seconds were cut to a whole number, and the tenth forgives what error is left. */
    double per_vcore = (double)app->memory_seconds / ((double)app->vcore_seconds + 0.5);
    double multiple = floor(per_vcore / USUAL_CONTAINER_MB + 0.1);
    if (multiple >= 1)
        return (int64_t)MIN(multiple, INT32_MAX) * USUAL_CONTAINER_MB;
    return MAX(1, llround(per_vcore / SMALL_CONTAINER_STEP_MB)) * SMALL_CONTAINER_STEP_MB;
}

/* Without memory-seconds, only a log's own lines tell what an application held. */
static void size_by_log(YsHistory *history, const YsSeenContainers *seen, YsJob *job)
{
    if (seen->am.memory == 0)
        ys_history_assume(history, "am_memory", "an AM of unknown size is taken to be 1g");
    ys_history_assume(history, "tasks",
                      seen->am.memory || seen->most_held
                          ? "without memory-seconds, an application holds throughout the most "
                            "tasks that the log shows it with at once"
                          : "without memory-seconds, an application is taken to have no tasks");
    job->tasks = seen->most_held;
}

/* Returns the mean memory. */
static int64_t size_by_usage(YsHistory *history, const RecordedApp *app,
                             const YsSeenContainers *seen, YsJob *job)
{
    if (seen->task.memory == 0) {
        job->task.memory = guess_container_mb(app);
        ys_history_assume(history, "task_memory",
                          "a container's size is taken from the memory-seconds per vcore-second");
    }
    if (seen->am.memory == 0) {
        job->submission.am.memory = guess_container_mb(app);
        ys_history_assume(history, "am_memory",
                          "each AM is taken to be as large as its application's mean container");
    }
    ys_history_assume(history, "tasks",
                      "an application holds, throughout, as many tasks as give its memory-seconds");
    double mean_mb = (double)app->memory_seconds * YS_SECOND / (double)job->duration;
    return llround(CLAMP(mean_mb, 1, 1e15));
}

static YsTime find_run_time(YsHistory *history, const RecordedApp *app)
{
    if (!app->has_ended)
        ys_history_assume(history, "duration",
                          "applications that were still running end where the record does");
    if (app->launch > 0)
        return app->end - app->launch;
    ys_history_assume(
        history, "duration",
        "without a launchTime, a wait counts as run time, as far as the vcore-seconds allow");
    /* A running AM holds a vcore, so what the vcore-seconds cannot cover was spent waiting. */
    YsTime elapsed = app->end - app->submit;
    bool has_waited = !app->is_unmanaged && app->vcore_seconds > 0 &&
                      app->vcore_seconds + 1 < elapsed / YS_SECOND;
    return has_waited ? app->vcore_seconds * YS_SECOND : elapsed;
}

static void add_started(YsApplications *apps, const RecordedApp *app, const YsSeenContainers *seen,
                        int line)
{
    YsHistory *history = apps->history;
    YsRow row = row_of(app);
    YsJob *job = &row.job;
    YsRecordedFacts facts = facts_of(app);
    job->duration = find_run_time(history, app);
    job->submission.am = seen->am.memory ? seen->am : job->submission.am;
    job->task = seen->task.memory ? seen->task : job->task;
    if (app->memory_seconds > 0 && job->duration > 0)
        facts.mean_mb = size_by_usage(history, app, seen, job);
    else if (job->duration >= 0)
        size_by_log(history, seen, job);
    if (app->is_unmanaged) {
        ys_history_assume(history, "am_memory",
                          "an unmanaged AM is replayed as a container of the least size");
        job->submission.am.memory = 0;
    }
    if (job->duration >= 0)
        g_array_append_val(apps->run_times, job->duration);
    ys_history_add_recorded(history, &row, facts, line);
}

static const char *keep(YsApplications *apps, const char *text)
{
    return text ? g_string_chunk_insert_const(apps->strings, text) : NULL;
}

static void add_unstarted(YsApplications *apps, const RecordedApp *app, int line)
{
    YsRow row = row_of(app);
    YsRecordedFacts facts = facts_of(app);
    if (app->has_ended && !app->was_killed) {
        ys_history_assume(apps->history, "duration",
                          "applications that failed before they started run for no time");
        ys_history_add_recorded(apps->history, &row, facts, line);
        return;
    }
    if (app->was_killed && app->end >= app->submit) {
        ys_history_assume(apps->history, "patience",
                          "applications that were killed while waiting give up after as long");
        row.job.patience = MIN(app->end - app->submit, YS_LONGEST_TIME);
    }
    YsSubmission *submission = &row.job.submission;
    row.user = keep(apps, row.user);
    submission->queue = keep(apps, submission->queue);
    submission->name = keep(apps, submission->name);
    submission->label = keep(apps, submission->label);
    facts.id = keep(apps, facts.id);
    g_array_append_vals(apps->unstarted, &(Unstarted){row, facts, line}, 1);
}

void ys_applications_next(YsApplications *apps, int line)
{
    RecordedApp app = {0};
    const char *fault = read_fields(apps->fields, &app);
    const YsSeenContainers *seen = app.id ? g_hash_table_lookup(apps->containers, app.id) : NULL;
    if (fault)
        ys_history_skip(apps->history, fault, line);
    else if (app.has_started)
        add_started(apps, &app, seen ? seen : &(YsSeenContainers){0}, line);
    else
        add_unstarted(apps, &app, line);
    if (seen)
        g_hash_table_remove(apps->containers, app.id);
    for (Field field = 0; field < N_FIELDS; field++)
        g_string_truncate(apps->fields[field], 0);
}

static int by_time(const void *one, const void *other)
{
    YsTime left = *(const YsTime *)one;
    YsTime right = *(const YsTime *)other;
    return (left > right) - (left < right);
}

static YsTime median(GArray *times)
{
    g_array_sort(times, by_time);
    return times->len ? g_array_index(times, YsTime, times->len / 2) : 0;
}

bool ys_applications_finish(YsApplications *apps, GError **error)
{
    YsTime usual = apps->unstarted->len ? median(apps->run_times) : 0;
    for (guint i = 0; i < apps->unstarted->len; i++) {
        Unstarted *unstarted = &g_array_index(apps->unstarted, Unstarted, i);
        ys_history_assume(apps->history, "duration",
                          "applications that never started are AMs of 1g, with the median run "
                          "time of the others");
        unstarted->row.job.duration = usual;
        ys_history_add_recorded(apps->history, &unstarted->row, unstarted->facts, unstarted->line);
    }
    return ys_history_finish(apps->history, error);
}
