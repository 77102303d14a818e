/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/report/parts.h"

#include "base/text/units.h"
#include "model/scheduler.h"
#include "sim/report/html/charts.h"

enum {
    MOST_PARTITIONS = 12,
    MOST_BARS = 10,
    MOST_UNFOLDED_QUEUES = 30,
    MOST_ROWS = 2000,
    INDENT = 5,
};

typedef struct {
    char *path;
    YsResource guaranteed;    /* megabytes, summed over its leaves */
    const YsLeafLimits *leaf; /* NULL for a parent */
    GPtrArray *children;
} Queue;

static void free_queue(void *data)
{
    Queue *queue = data;
    g_free(queue->path);
    g_ptr_array_unref(queue->children);
    g_free(queue);
}

/* Adds a share to the queue and to those above it, and makes those that are new. */
static Queue *grant(GHashTable *queues, const char *path, YsResource share)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *above = dot ? g_strndup(path, (gsize)(dot - path)) : NULL;
    Queue *parent = above ? grant(queues, above, share) : NULL;
    Queue *queue = g_hash_table_lookup(queues, path);
    if (!queue) {
        queue = g_new(Queue, 1);
        *queue = (Queue){.path = g_strdup(path), .children = g_ptr_array_new()};
        g_hash_table_insert(queues, queue->path, queue);
        if (parent)
            g_ptr_array_add(parent->children, queue);
    }
    queue->guaranteed = ys_plus(queue->guaranteed, share);
    return queue;
}

/* "64 GB", or "64 GB, 4 GPUs" on a partition where `root` has any. */
static char *describe_share(YsResource share, const Queue *root, const YsCustomResources *resources)
{
    g_autofree char *memory = ys_describe_memory(share.memory);
    GString *text = g_string_new(memory);
    for (int i = 0; i < resources->count; i++) {
        int64_t count = share.value[YS_FIRST_CUSTOM + i];
        g_autofree char *amount = ys_describe_amount(resources->names[i], count);
        if (count > 0 || root->guaranteed.value[YS_FIRST_CUSTOM + i] > 0)
            g_string_append_printf(text, ", %s", amount);
    }
    return g_string_free(text, FALSE);
}

static void add_rows(YsTable *table, const YsCustomResources *resources, const Queue *root,
                     const Queue *queue, int depth)
{
    if (ys_table_rows(table) >= MOST_ROWS)
        return;
    const YsLeafLimits *leaf = queue->leaf;
    const char *dot = strrchr(queue->path, '.');
    ys_table_take(table, g_strdup_printf("%*s%s", depth * INDENT, "", dot ? dot + 1 : queue->path));
    ys_table_take(table, describe_share(queue->guaranteed, root, resources));
    ys_table_take(table, leaf ? describe_share(leaf->max, root, resources) : NULL);
    ys_table_take(table, leaf ? ys_describe_memory(leaf->am_limit.memory) : NULL);
    ys_table_take(table, leaf ? ys_format_whole(leaf->max_apps) : NULL);
    for (guint i = 0; i < queue->children->len; i++)
        add_rows(table, resources, root, queue->children->pdata[i], depth + 1);
}

static void add_tree(YsDocument *document, const YsCustomResources *resources, const Queue *root,
                     guint n_queues, const char *place)
{
    g_autoptr(YsTable) table =
        YS_TABLE("queue", ">guaranteed", ">maximum", ">AM limit", ">max apps");
    add_rows(table, resources, root, root, 0);
    g_autofree char *count = ys_describe_count(n_queues, "queue");
    g_autofree char *summary = g_strdup_printf("The %s that may use %s", count, place);
    ys_open_fold(document, summary, n_queues <= MOST_UNFOLDED_QUEUES);
    ys_add_table(document, table);
    if (n_queues > MOST_ROWS)
        ys_add_text(document, "These are the first %d. `yarnsim limits` lists all.", MOST_ROWS);
    ys_close_fold(document);
}

static int compare_largest_first(const void *left, const void *right)
{
    int64_t one = (*(const Queue *const *)left)->guaranteed.memory;
    int64_t other = (*(const Queue *const *)right)->guaranteed.memory;
    return (one < other) - (one > other);
}

/* Of the first level at which the tree branches. */
static void add_bars(YsDocument *document, const Queue *top, const char *place)
{
    while (top->children->len == 1)
        top = top->children->pdata[0];
    if (top->guaranteed.memory == 0)
        return;
    g_autoptr(GPtrArray) ranked = g_ptr_array_copy(top->children, NULL, NULL);
    g_ptr_array_sort(ranked, compare_largest_first);
    g_autofree char *title = g_strconcat("Guaranteed memory on ", place,
                                         ranked->len > MOST_BARS ? ": the largest" : "", NULL);
    g_autoptr(YsBarChart) chart =
        ys_bar_chart_new(title, (YsChartAxis){.measure = YS_MEASURE_MEGABYTES}, NULL);
    for (guint i = 0; i < MIN(ranked->len, MOST_BARS); i++) {
        const Queue *queue = ranked->pdata[i];
        ys_bar_chart_add_row(chart, queue->path,
                             &(YsEstimate){.value = (double)queue->guaranteed.memory});
    }
    ys_add_bar_chart(document, chart);
}

static void add_partition(YsDocument *document, const YsCustomResources *resources,
                          const GArray *leaves, const char *label)
{
    g_autoptr(GHashTable) queues = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_queue);
    const Queue *root = grant(queues, "root", YS_NOTHING);
    for (guint i = 0; i < leaves->len; i++) {
        const YsLeafLimits *leaf = &g_array_index(leaves, YsLeafLimits, i);
        if (g_str_equal(leaf->partition, label))
            grant(queues, leaf->queue, leaf->min)->leaf = leaf;
    }
    g_autofree char *place = ys_describe_partition(label);
    add_bars(document, root, place);
    add_tree(document, resources, root, g_hash_table_size(queues), place);
}

void ys_add_queue_tree(YsDocument *document, const YsScenario *scenario)
{
    if (!document->is_page)
        return;
    g_autoptr(GArray) leaves = ys_leaf_limits_list(scenario->config);
    if (leaves->len == 0)
        return;
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (guint i = 0; i < leaves->len && labels->len <= MOST_PARTITIONS; i++) {
        char *label = g_array_index(leaves, YsLeafLimits, i).partition;
        if (!g_ptr_array_find_with_equal_func(labels, label, g_str_equal, NULL))
            g_ptr_array_add(labels, label);
    }
    ys_add_section(document, "The queues and their capacities");
    ys_add_text(document, "Shares of the idle cluster, with the nodes and queues that are there "
                          "from the start. A parent shows the sum of its leaves.");
    for (guint i = 0; i < MIN(labels->len, MOST_PARTITIONS); i++)
        add_partition(document, &scenario->cluster.resources, leaves, labels->pdata[i]);
    if (labels->len > MOST_PARTITIONS)
        ys_add_text(document, "`yarnsim limits` lists the other partitions.");
}

void ys_add_limit_bars(YsDocument *document, const char *title, YsHarm harm,
                       const YsScope *const *scopes, const char *const *names)
{
    guint n_scopes = names ? g_strv_length(ys_unconst(names)) : 1;
    g_autofree YsEstimate *bars = g_new0(YsEstimate, n_scopes);
    g_autoptr(YsBarChart) chart = ys_bar_chart_new(
        title, (YsChartAxis){.title = "applications", .measure = YS_MEASURE_COUNT}, names);
    for (YsLimit limit = 0; limit < YS_N_LIMITS; limit++) {
        double sum = 0;
        for (guint i = 0; i < n_scopes; i++) {
            bars[i].value = ys_scope_harmed_by(scopes[i], harm, limit);
            sum += bars[i].value;
        }
        if (sum > 0)
            ys_bar_chart_add_row(chart, ys_limit_name(limit), bars);
    }
    ys_add_bar_chart(document, chart);
}
