/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/report/run/timeline.h"

#include "base/text/units.h"
#include "model/resource.h"
#include "sim/report/data.h"
#include "sim/report/html/charts.h"

enum {
    USUAL_SAMPLES = 600,
    MOST_SAMPLES_AT_ONE_INTERVAL = 1000,
};

static const char ROOT[] = "root";
typedef struct {
    guint index; /* of the sample */
    int running; /* the rest is as in YsLeafSample */
    int waiting;
    int active;
    YsResource used;
    YsResource am_used;
    YsResource am_limit;
} Reading;

/* A leaf on a partition, or as `root` the sum of the partition's leaves. */
typedef struct {
    char *queue;
    char *partition;
    GArray *readings; /* of Reading, by rising index; there is none while it is idle */
} Series;

typedef struct {
    YsTime time;
    bool is_refused;
} Refresh;

struct YsTimeline {
    const YsCluster *cluster;
    GArray *refreshes;
    GArray *times; /* of YsTime, one for each sample */
    GTree *series; /* its keys are Series, by queue and then partition */
    Series *total; /* of all partitions */
};

static Series *series_new(const char *queue, const char *partition)
{
    Series *series = g_new(Series, 1);
    *series =
        (Series){g_strdup(queue), g_strdup(partition), g_array_new(FALSE, FALSE, sizeof(Reading))};
    return series;
}

static void free_series(void *data)
{
    Series *series = data;
    g_free(series->queue);
    g_free(series->partition);
    g_array_unref(series->readings);
    g_free(series);
}

static int compare_with_sample(const void *series, const void *sample)
{
    const Series *one = series;
    const YsLeafSample *other = sample;
    int order = strcmp(other->queue, one->queue);
    return order != 0 ? order : strcmp(other->partition, one->partition);
}

static int compare_series(const void *left, const void *right, void *data G_GNUC_UNUSED)
{
    const Series *one = left;
    return compare_with_sample(right,
                               &(YsLeafSample){.queue = one->queue, .partition = one->partition});
}

static Series *open_series(YsTimeline *timeline, const char *queue, const char *partition)
{
    Series *series = g_tree_search(timeline->series, compare_with_sample,
                                   &(YsLeafSample){.queue = queue, .partition = partition});
    if (!series) {
        series = series_new(queue, partition);
        g_tree_insert(timeline->series, series, series);
    }
    return series;
}

YsTimeline *ys_timeline_new(const YsCluster *cluster)
{
    YsTimeline *timeline = g_new(YsTimeline, 1);
    timeline->cluster = cluster;
    timeline->refreshes = g_array_new(FALSE, FALSE, sizeof(Refresh));
    timeline->times = g_array_new(FALSE, FALSE, sizeof(YsTime));
    timeline->series = g_tree_new_full(compare_series, NULL, free_series, NULL);
    timeline->total = series_new(ROOT, "");
    open_series(timeline, ROOT, ""); /* so that even an idle cluster has rows */
    return timeline;
}

void ys_timeline_free(YsTimeline *timeline)
{
    g_array_unref(timeline->refreshes);
    g_array_unref(timeline->times);
    g_tree_unref(timeline->series);
    free_series(timeline->total);
    g_free(timeline);
}

static void add_to_series(Series *series, guint index, const YsLeafSample *leaf)
{
    GArray *readings = series->readings;
    if (readings->len == 0 || g_array_index(readings, Reading, readings->len - 1).index != index)
        g_array_append_vals(readings, &(Reading){.index = index}, 1);
    Reading *sum = &g_array_index(readings, Reading, readings->len - 1);
    sum->running += leaf->running;
    sum->waiting += leaf->waiting;
    sum->active += leaf->active;
    sum->used = ys_plus(sum->used, leaf->used);
    sum->am_used = ys_plus(sum->am_used, leaf->am_used);
    sum->am_limit = ys_plus(sum->am_limit, leaf->am_limit);
}

static void take_sample(YsTime time, const YsLeafSample *leaves, unsigned n_leaves, void *data)
{
    YsTimeline *timeline = data;
    guint index = timeline->times->len;
    g_array_append_val(timeline->times, time);
    for (unsigned i = 0; i < n_leaves; i++) {
        const YsLeafSample *leaf = &leaves[i];
        add_to_series(open_series(timeline, leaf->queue, leaf->partition), index, leaf);
        add_to_series(open_series(timeline, ROOT, leaf->partition), index, leaf);
        add_to_series(timeline->total, index, leaf);
    }
}

YsSampling ys_timeline_sampling(YsTimeline *timeline, YsTime span)
{
    return (YsSampling){
        .func = take_sample,
        .data = timeline,
        .interval = ys_round_time_up(span / USUAL_SAMPLES),
        .most_at_one_interval = MOST_SAMPLES_AT_ONE_INTERVAL,
    };
}

void ys_timeline_mark(YsTimeline *timeline, const YsRefreshOutcome *refresh)
{
    g_array_append_vals(timeline->refreshes, &(Refresh){refresh->time, refresh->refusal != NULL},
                        1);
}

static GPtrArray *timeline_list(const YsTimeline *timeline)
{
    GPtrArray *list = g_ptr_array_new();
    for (GTreeNode *at = g_tree_node_first(timeline->series); at; at = g_tree_node_next(at))
        g_ptr_array_add(list, g_tree_node_key(at));
    return list;
}

static int compare_by_index(const void *left, const void *right)
{
    return ys_sign_of_difference(((const Reading *)left)->index, ((const Reading *)right)->index);
}

/* All zeros where it was idle. */
static Reading series_at(const Series *series, guint index)
{
    Reading idle = {.index = index};
    guint found = 0;
    if (!g_array_binary_search(series->readings, &idle, compare_by_index, &found))
        return idle;
    return g_array_index(series->readings, Reading, found);
}

static bool is_idle(Reading reading)
{
    return reading.running + reading.waiting == 0 && ys_is_nothing(reading.used);
}

static bool series_is_root(const Series *series)
{
    return g_str_equal(series->queue, ROOT);
}

static void put_reading(YsData *data, const YsCustomResources *resources, const Series *series,
                        guint index)
{
    Reading reading = series_at(series, index);
    ys_data_text(data, "queue", series->queue);
    ys_data_text(data, "partition", series->partition);
    ys_data_whole(data, "running", reading.running);
    ys_data_whole(data, "waiting", reading.waiting);
    ys_data_whole(data, "active", reading.active);
    ys_data_resource(data, "used", reading.used);
    ys_data_custom(data, "used", reading.used, resources);
    ys_data_resource(data, "am_used", reading.am_used);
    if (!is_idle(reading) && !series_is_root(series))
        ys_data_resource(data, "am_limit", reading.am_limit);
}

/* The outcomes of the refreshes from `*next` on that a sample at `time` is the first to show. */
static char *list_refreshes(const YsTimeline *timeline, YsTime time, guint *next)
{
    GString *text = g_string_new(NULL);
    const Refresh *refreshes = (const Refresh *)timeline->refreshes->data;
    for (; *next < timeline->refreshes->len && refreshes[*next].time < time; ++*next)
        g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "",
                               refreshes[*next].is_refused ? "refused" : "applied");
    return g_string_free(text, FALSE);
}

void ys_timeline_write_csv(const YsTimeline *timeline, FILE *out)
{
    g_autoptr(GPtrArray) all = timeline_list(timeline);
    g_autoptr(YsData) data = ys_data_new(YS_FORMAT_CSV);
    ys_csv_columns(data, "time,queue,partition,running,waiting,active,used_mb,used_vcores,"
                         "am_used_mb,am_used_vcores,am_limit_mb,am_limit_vcores");
    ys_csv_custom_columns(data, "used", &timeline->cluster->resources);
    if (timeline->cluster->n_refreshes > 0)
        ys_csv_column(data, "refresh");
    for (guint index = 0, next_refresh = 0; index < timeline->times->len; index++) {
        YsTime time = g_array_index(timeline->times, YsTime, index);
        g_autofree char *refreshes = list_refreshes(timeline, time, &next_refresh);
        for (guint i = 0; i < all->len; i++) {
            ys_data_open(data, NULL, '{');
            ys_csv_time(data, "time", time);
            ys_csv_text(data, "refresh", refreshes);
            put_reading(data, &timeline->cluster->resources, all->pdata[i], index);
            ys_data_close_row(data);
        }
        g_autofree char *lines = ys_csv_take(data);
        fputs(lines, out);
    }
    ys_data_finish(data, out);
}

/* Charts */

enum {
    MOST_SERIES = 5,
    MOST_MARKS = 60,
};

/* An idle leaf has no reading, and keeps the limit that it had last, or will have first. */
static void add_am_limits(const Series *leaf, guint n_samples, double *limits)
{
    const Reading *readings = (const Reading *)leaf->readings->data;
    for (guint i = 0, at = 0; i < n_samples; i++) {
        if (at + 1 < leaf->readings->len && readings[at + 1].index <= i)
            at++;
        limits[i] += (double)readings[at].am_limit.memory;
    }
}

/* Megabytes at each sample. The caller frees them. */
static double *list_am_limits(const YsTimeline *timeline, const Series *series)
{
    g_autoptr(GPtrArray) all = timeline_list(timeline);
    double *limits = g_new0(double, timeline->times->len);
    for (guint i = 0; i < all->len; i++) {
        const Series *leaf = all->pdata[i];
        if (!series_is_root(leaf) && (leaf == series || series == timeline->total))
            add_am_limits(leaf, timeline->times->len, limits);
    }
    return limits;
}

static YsLineChart *new_chart(const char *what, const char *place, YsMeasure measure, bool is_small)
{
    g_autofree char *title = g_strconcat(what, " in ", place, NULL);
    YsLineChart *chart =
        ys_line_chart_new(title, (YsChartAxis){.title = "time", .measure = YS_MEASURE_SECONDS},
                          (YsChartAxis){.measure = measure});
    if (is_small)
        ys_line_chart_make_small(chart);
    return chart;
}

static void plot(YsLineChart *chart, const YsTimeline *timeline, guint index, double value)
{
    ys_line_chart_add_point(chart,
                            (double)g_array_index(timeline->times, YsTime, index) / YS_SECOND,
                            (YsEstimate){.value = value});
}

/* Marks the refreshes on the chart, and adds it. */
static void add_chart(YsDocument *document, const YsTimeline *timeline, YsLineChart *chart)
{
    YsTime end = g_array_index(timeline->times, YsTime, timeline->times->len - 1);
    for (guint i = 0; i < MIN(timeline->refreshes->len, MOST_MARKS); i++) {
        Refresh refresh = g_array_index(timeline->refreshes, Refresh, i);
        if (refresh.time <= end)
            ys_line_chart_mark_x(chart, refresh.is_refused ? "refused refresh" : "refresh",
                                 (YsEstimate){.value = (double)refresh.time / YS_SECOND});
    }
    ys_add_line_chart(document, chart);
}

static void add_applications(YsDocument *document, const YsTimeline *timeline, const Series *series,
                             const char *place)
{
    g_autoptr(YsLineChart) chart =
        new_chart("Applications", place, YS_MEASURE_COUNT, series != timeline->total);
    ys_line_chart_add_line(chart, "active", YS_LINE_PLAIN);
    for (guint i = 0; i < timeline->times->len; i++)
        plot(chart, timeline, i, series_at(series, i).active);
    ys_line_chart_add_line(chart, "waiting", YS_LINE_PLAIN);
    for (guint i = 0; i < timeline->times->len; i++)
        plot(chart, timeline, i, series_at(series, i).waiting);
    add_chart(document, timeline, chart);
}

static void add_masters(YsDocument *document, const YsTimeline *timeline, const Series *series,
                        const char *place)
{
    bool is_leaf = series != timeline->total;
    g_autoptr(YsLineChart) chart = new_chart("AM memory", place, YS_MEASURE_MEGABYTES, is_leaf);
    ys_line_chart_add_line(chart, "in use", YS_LINE_PLAIN);
    for (guint i = 0; i < timeline->times->len; i++)
        plot(chart, timeline, i, (double)series_at(series, i).am_used.memory);
    g_autofree double *limits = list_am_limits(timeline, series);
    ys_line_chart_add_line(chart, is_leaf ? "limit" : "sum of the queues' limits", YS_LINE_DASHED);
    for (guint i = 0; i < timeline->times->len; i++)
        plot(chart, timeline, i, limits[i]);
    add_chart(document, timeline, chart);
}

static int64_t count_on_nodes(const YsCluster *cluster, int resource, YsTime time)
{
    int64_t count = 0;
    for (const YsNodeGroup *group = cluster->groups; group < cluster->groups + cluster->n_groups;
         group++) {
        if (group->join <= time && (time <= group->leave || group->leave < group->join))
            count += group->count * group->size.value[resource];
    }
    return count;
}

static bool has_used(const Series *series, int resource)
{
    for (guint i = 0; i < series->readings->len; i++) {
        if (g_array_index(series->readings, Reading, i).used.value[resource] > 0)
            return true;
    }
    return false;
}

/* A chart for each custom resource that the series has used. */
static void add_custom_resources(YsDocument *document, const YsTimeline *timeline,
                                 const Series *series, const char *place)
{
    const YsCustomResources *resources = &timeline->cluster->resources;
    bool is_leaf = series != timeline->total;
    for (int k = 0; k < resources->count; k++) {
        int resource = YS_FIRST_CUSTOM + k;
        if (!has_used(series, resource))
            continue;
        g_autoptr(YsLineChart) chart =
            new_chart(ys_resource_noun(resources->names[k]), place, YS_MEASURE_COUNT, false);
        ys_line_chart_add_line(chart, "in use or reserved", YS_LINE_PLAIN);
        for (guint i = 0; i < timeline->times->len; i++)
            plot(chart, timeline, i, (double)series_at(series, i).used.value[resource]);
        if (!is_leaf)
            ys_line_chart_add_line(chart, "on the nodes", YS_LINE_DASHED);
        for (guint i = 0; !is_leaf && i < timeline->times->len; i++)
            plot(chart, timeline, i,
                 (double)count_on_nodes(timeline->cluster, resource,
                                        g_array_index(timeline->times, YsTime, i)));
        add_chart(document, timeline, chart);
    }
}

static void add_worst_leaves(YsDocument *document, const YsTimeline *timeline,
                             const GPtrArray *ranked)
{
    g_autoptr(GPtrArray) all = timeline_list(timeline);
    guint shown = 0;
    for (guint rank = 0; rank < MIN(ranked->len, MOST_SERIES); rank++) {
        const YsScope *leaf = ranked->pdata[rank];
        for (guint i = 0; i < all->len && shown < MOST_SERIES; i++) {
            const Series *series = all->pdata[i];
            if (!g_str_equal(series->queue, leaf->name) || series_is_root(series))
                continue;
            if (shown++ == 0)
                ys_add_section(document, "The worst queues over time");
            g_autofree char *place = g_strconcat(series->queue, *series->partition ? " on " : "",
                                                 series->partition, NULL);
            add_applications(document, timeline, series, place);
            add_masters(document, timeline, series, place);
            add_custom_resources(document, timeline, series, place);
        }
    }
}

void ys_add_timeline(YsDocument *document, const YsTimeline *timeline, const GPtrArray *ranked)
{
    if (timeline->total->readings->len == 0 || timeline->times->len < 2)
        return;
    g_autofree char *interval = ys_format_time(g_array_index(timeline->times, YsTime, 1));
    ys_add_section(document, "The cluster over time");
    ys_add_text(
        document,
        "The first replication, sampled every %s. An application is active once it has passed the "
        "limits on ApplicationMasters (AMs), and waiting until its AM runs, so it can be both. One "
        "queue may be at its AM limit while the sum is far off.",
        interval);
    add_applications(document, timeline, timeline->total, "the cluster");
    add_masters(document, timeline, timeline->total, "the cluster");
    add_custom_resources(document, timeline, timeline->total, "the cluster");
    add_worst_leaves(document, timeline, ranked);
}
