/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Puts a scenario's traces and streams together, links launchers to their children, and holds the
 * whole to the bounds of one run. */
#include "workloads/workload.h"

#include <math.h>

#include "base/text/suggest.h"
#include "workloads/sources.h"

/* Launchers and their children */

/* A stream's place among launchers and children. */
typedef struct {
    int child; /* index among the spec's streams, or YS_NO_STREAM */
    int n_descendants;
    bool is_launched;
} Launch;

static bool refuse_name(const YsWorkloadSpec *spec, const YsSetting *launches, GError **error)
{
    g_autofree const char **names = g_new0(const char *, spec->n_streams + 1);
    for (unsigned i = 0; i < spec->n_streams; i++)
        names[i] = spec->streams[i].name;
    g_autofree char *remedy = ys_suggest_remedy(launches->value, names);
    return ys_fail(error, launches->origin, "%s names '%s', and there is no such stream. %s",
                   launches->key, launches->value, remedy);
}

static bool find_children(const YsWorkloadSpec *spec, Launch *links, GError **error)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < spec->n_streams; i++)
        g_hash_table_insert(by_name, ys_unconst(spec->streams[i].name),
                            ys_unconst(&spec->streams[i]));
    for (unsigned i = 0; i < spec->n_streams; i++) {
        const YsSetting *launches = spec->streams[i].values[YS_STREAM_LAUNCHES];
        links[i].child = YS_NO_STREAM;
        if (!launches)
            continue;
        const YsStreamSpec *child = g_hash_table_lookup(by_name, launches->value);
        if (!child)
            return refuse_name(spec, launches, error);
        links[i].child = (int)(child - spec->streams);
        links[child - spec->streams].is_launched = true;
    }
    return true;
}

/* Fails on a cycle. */
static bool count_descendants(const YsWorkloadSpec *spec, Launch *links, GError **error)
{
    for (unsigned i = 0; i < spec->n_streams; i++) {
        const YsSetting *launches = spec->streams[i].values[YS_STREAM_LAUNCHES];
        for (int next = links[i].child; next != YS_NO_STREAM; next = links[next].child) {
            if (++links[i].n_descendants > YS_MAX_LAUNCH_CHAIN)
                return ys_fail(
                    error, launches->origin,
                    "%s leads to a cycle of launchers, or a chain of more than %d. End it "
                    "with a stream that launches nothing",
                    launches->key, YS_MAX_LAUNCH_CHAIN);
        }
    }
    return true;
}

/* The workload */

static bool is_taken(const YsWorkload *workload, const YsWorkloadSpec *spec, const char *name)
{
    for (unsigned i = 0; i < spec->n_streams; i++) {
        if (g_str_equal(spec->streams[i].name, name))
            return true;
    }
    for (int i = 0; i < workload->n_sources; i++) {
        if (g_str_equal(workload->sources[i].name, name))
            return true;
    }
    return false;
}

static void add_trace(YsWorkload *workload, const YsWorkloadSpec *spec, const YsTrace *trace)
{
    char *name = g_strdup(ys_trace_name(trace));
    for (int number = 2; is_taken(workload, spec, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", ys_trace_name(trace), number);
    }
    workload->sources[workload->n_sources++] =
        (YsJobSource){.name = name,
                      .trace = trace,
                      .rows = ys_trace_bind(trace, workload->names, &spec->resources)};
    size_t length = ys_trace_length(trace);
    if (length == 0)
        return;
    workload->expected_submissions += (double)length * spec->load;
    workload->expected_tasks += (double)ys_trace_n_tasks(trace) * spec->load;
    workload->end = MAX(workload->end, ys_trace_submit_time(trace, length - 1));
    workload->has_stages |= ys_trace_has_plans(trace);
    workload->is_random |= spec->load != floor(spec->load);
}

static bool check_size(double submissions, YsOrigin origin, const char *what, GError **error)
{
    if (submissions <= YS_MAX_SUBMISSIONS)
        return true;
    return ys_fail(error, origin,
                   "%s would make about %.2g submissions in one run, and the most is %d. Lower "
                   "the rates, the bursts, load or run.length",
                   what, submissions, YS_MAX_SUBMISSIONS);
}

static bool check_tasks(double tasks, GError **error)
{
    if (tasks <= YS_MAX_TASKS_IN_ALL)
        return true;
    return ys_fail(
        error, YS_NOWHERE,
        "the load would ask for about %.2g tasks in one run, and the most is %.0f. Lower "
        "tasks, the rates, load or run.length",
        tasks, YS_MAX_TASKS_IN_ALL);
}

static bool add_stream(YsWorkload *workload, const YsStreamSpec *spec, YsTime length,
                       YsFindings *findings, GError **error)
{
    YsStream *stream =
        ys_stream_new(spec, spec->is_fixed ? 1 : workload->load,
                      spec->is_fixed ? YS_LONGEST_TIME : length, workload->names, error);
    if (!stream)
        return false;
    workload->sources[workload->n_sources++] =
        (YsJobSource){.name = g_strdup(spec->name), .stream = stream};
    const YsSchedule *schedule = &stream->schedule;
    double jobs = ys_schedule_expected_jobs(schedule);
    workload->expected_submissions += jobs;
    workload->expected_tasks += jobs * ys_stream_mean_tasks(stream);
    workload->end = MAX(workload->end, ys_schedule_end(schedule));
    workload->is_random |= ys_stream_is_random(stream);
    workload->has_retries |= stream->policy.counts_tries;
    workload->has_launchers |= stream->policy.launches;
    workload->has_stages |= ys_stream_has_stages(stream);
    ys_stream_warn(spec, stream, findings);
    /* An arrival takes time to draw even if it brings no job. */
    double work = fmax(jobs, ys_schedule_expected_arrivals(schedule));
    g_autofree char *what = g_strconcat("stream ", spec->name, NULL);
    return check_size(work, spec->origin, what, error);
}

static bool add_streams(YsWorkload *workload, const YsWorkloadSpec *spec, YsFindings *findings,
                        GError **error)
{
    g_autofree Launch *links = g_new0(Launch, spec->n_streams);
    if (!find_children(spec, links, error) || !count_descendants(spec, links, error))
        return false;
    for (unsigned i = 0; i < spec->n_streams; i++) {
        YsStreamSpec written = spec->streams[i];
        written.is_launched = links[i].is_launched;
        if (!add_stream(workload, &written, spec->length, findings, error))
            return false;
        YsStream *stream = workload->sources[spec->n_traces + i].stream;
        stream->policy.child_stream = (int)spec->n_traces + links[i].child;
        workload->expected_submissions +=
            links[i].n_descendants * ys_schedule_expected_jobs(&stream->schedule);
    }
    return true;
}

static void warn_of_two_group_lists(const YsNames *names, YsFindings *findings)
{
    const YsUser *user = ys_names_user_with_two_lists(names);
    if (!user)
        return;
    g_autofree char *groups = g_strjoinv(" ", ys_unconst(user->groups));
    YsFinding finding = {.id = "two-group-lists",
                         .severity = YS_SEVERITY_WARNING,
                         .fix = "Give a user the same groups everywhere"};
    ys_findings_addf(findings, finding,
                     "user %s has different groups in two streams, and only the first (%s) count",
                     user->name, groups);
}

YsWorkload *ys_workload_new(const YsWorkloadSpec *spec, YsFindings *findings, GError **error)
{
    if (spec->n_traces + spec->n_streams > YS_MAX_STREAMS) {
        ys_fail(error, YS_NOWHERE, "there are more than %d streams. Join some", YS_MAX_STREAMS);
        return NULL;
    }
    g_autoptr(YsWorkload) workload = g_new0(YsWorkload, 1);
    workload->names = ys_names_new();
    workload->sources = g_new(YsJobSource, spec->n_traces + spec->n_streams);
    workload->load = spec->load;
    for (unsigned i = 0; i < spec->n_traces; i++)
        add_trace(workload, spec, spec->traces[i]);
    if (!add_streams(workload, spec, findings, error) ||
        !check_size(workload->expected_submissions, YS_NOWHERE, "the load", error) ||
        !check_tasks(workload->expected_tasks, error))
        return NULL;
    warn_of_two_group_lists(workload->names, findings);
    return g_steal_pointer(&workload);
}

void ys_workload_free(YsWorkload *workload)
{
    if (!workload)
        return;
    for (int i = 0; i < workload->n_sources; i++) {
        g_free(workload->sources[i].name);
        ys_stream_free(workload->sources[i].stream);
        ys_bound_trace_free(workload->sources[i].rows);
    }
    g_free(workload->sources);
    ys_names_free(workload->names);
    g_free(workload);
}

int ys_workload_n_streams(const YsWorkload *workload)
{
    return workload->n_sources;
}

const char *ys_workload_stream_name(const YsWorkload *workload, int stream)
{
    return workload->sources[stream].name;
}

bool ys_workload_is_random(const YsWorkload *workload)
{
    return workload->is_random;
}

bool ys_workload_has_retries(const YsWorkload *workload)
{
    return workload->has_retries;
}

bool ys_workload_has_launchers(const YsWorkload *workload)
{
    return workload->has_launchers;
}

bool ys_workload_has_stages(const YsWorkload *workload)
{
    return workload->has_stages;
}

int ys_workload_child_stream(const YsWorkload *workload, int stream)
{
    const YsStream *source = workload->sources[stream].stream;
    return source && source->policy.launches ? source->policy.child_stream : YS_NO_STREAM;
}

bool ys_workload_adds_overhead(const YsWorkload *workload, int stream, YsField field)
{
    const YsStream *source = workload->sources[stream].stream;
    return source && source->adds_overhead[field];
}

double ys_workload_expected_submissions(const YsWorkload *workload)
{
    return workload->expected_submissions;
}

YsTime ys_workload_end(const YsWorkload *workload)
{
    return workload->end;
}

int ys_workload_n_users(const YsWorkload *workload)
{
    return ys_names_n_users(workload->names);
}

const YsUser *ys_workload_user(const YsWorkload *workload, int id)
{
    return ys_names_user(workload->names, id);
}
