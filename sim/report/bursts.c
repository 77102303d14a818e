/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report of `threshold` without a load: which submission of a burst first meets a limit in each
 * leaf. */
#include "sim/advice/capacity/capacity.h"
#include "sim/report/parts.h"
#include "sim/report/summary_data.h"
#include "sim/report/threshold.h"

static const YsBurstThreshold *threshold_at(const YsBurstResult *result, guint index)
{
    return &g_array_index(result->thresholds, YsBurstThreshold, index);
}

static char *describe_assumptions(const YsBurstResult *result)
{
    const YsCustomResources *resources = &result->scenario->cluster.resources;
    g_autofree char *size = resources->count > 0
                                ? ys_describe_size(result->sample->am, YS_NOTHING, resources)
                                : ys_describe_memory(result->sample->am.memory);
    return g_strdup_printf(
        "No load was given, so each leaf got a burst of its own, on an idle cluster under Hadoop "
        "%s. This assumes AMs of %s (see --submit) without tasks, none of which ends, from users "
        "whom the ACLs and the queue mappings let in. With many users, each submits once.%s",
        result->scenario->version->name, size,
        result->scenario->has_nodes
            ? ""
            : " To see where waiting begins, add --nodes 20x64g/16 (count, memory, vcores).");
}

static bool are_alike(const YsBurstThreshold *one, const YsBurstThreshold *many)
{
    return one->ordinal == many->ordinal &&
           (!one->cause || one->cause->limit == many->cause->limit);
}

static void add_remark(GArray *remarks, const YsBurstResult *result,
                       const YsBurstThreshold *threshold, const char *users)
{
    if (!threshold->cause) {
        if (threshold->is_rejection || result->scenario->has_nodes)
            ys_remarks_addf(remarks, "%s, %s: %s.", threshold->queue, users, threshold->note);
        return;
    }
    g_autofree char *ordinal = ys_describe_ordinal(threshold->ordinal);
    g_autofree char *lead =
        g_strdup_printf("%s, %s: the %s submission %s", threshold->queue, users, ordinal,
                        threshold->is_rejection ? "is rejected" : "waits");
    ys_remarks_add(remarks, lead, threshold->cause, result->scenario->draft);
    if (threshold->note && threshold->is_rejection && threshold->has_many_users)
        ys_remarks_addf(remarks, "%s: %s.", threshold->queue, threshold->note);
}

static GArray *remarks_of(const YsBurstResult *result)
{
    GArray *remarks = ys_remarks_new();
    g_autofree char *assumptions = describe_assumptions(result);
    ys_remarks_addf(remarks, "%s", assumptions);
    for (guint i = 0; i < result->thresholds->len; i += 2) {
        const YsBurstThreshold *one = threshold_at(result, i);
        const YsBurstThreshold *many = threshold_at(result, i + 1);
        if (!are_alike(one, many))
            add_remark(remarks, result, one, "one user");
        add_remark(remarks, result, many, are_alike(one, many) ? "one user or many" : "many users");
    }
    return remarks;
}

static YsTable *table_of(const YsBurstResult *result)
{
    YsTable *table = YS_TABLE("queue", ">waits: one user", ">waits: many", ">rejected: one user",
                              ">rejected: many");
    for (guint i = 0; i < result->thresholds->len; i++) {
        const YsBurstThreshold *threshold = threshold_at(result, i);
        if (i % YS_THRESHOLDS_PER_LEAF == 0)
            ys_table_add(table, threshold->queue);
        ys_table_take(table, threshold->cause ? ys_describe_ordinal(threshold->ordinal) : NULL);
    }
    return table;
}

static void describe(YsDocument *document, const void *subject)
{
    const YsBurstResult *result = subject;
    g_autoptr(YsTable) table = table_of(result);
    ys_add_section(document, "The first submission of a burst that meets a limit:");
    ys_add_section(document, NULL);
    ys_add_table(document, table);
    ys_add_section(document, NULL);
    ys_add_conclusion(document, remarks_of(result));
    ys_add_queue_tree(document, result->scenario);
}

static void put_threshold(YsData *data, const YsBurstThreshold *threshold, const char *hadoop)
{
    ys_data_open(data, NULL, '{');
    ys_data_text(data, "key", "burst");
    ys_data_text(data, "condition", threshold->is_rejection ? "rejected>0" : "wait_max>10s");
    for (const char *const *key = (const char *[]){"value", "low", "high", NULL}; *key; key++)
        ys_data_whole_if(data, *key, threshold->cause != NULL, threshold->ordinal);
    ys_put_cause(data, threshold->cause, threshold->queue);
    ys_data_text(data, "users", threshold->has_many_users ? "many" : "one");
    ys_data_text(data, "note", threshold->note);
    ys_data_text(data, "hadoop", hadoop);
    ys_data_close_row(data);
}

static void put(YsData *data, const void *subject)
{
    const YsBurstResult *result = subject;
    const char *hadoop = result->scenario->version->name;
    g_autofree char *assumptions = describe_assumptions(result);
    ys_csv_columns(data,
                   "key,condition,value,low,high,limit,queue,partition,setting,users,note,hadoop");
    ys_data_text(data, "hadoop", hadoop);
    ys_data_open(data, "thresholds", '[');
    for (guint i = 0; i < result->thresholds->len; i++)
        put_threshold(data, threshold_at(result, i), hadoop);
    ys_data_close(data);
    ys_data_text(data, "assumptions", assumptions);
}

YsReport ys_burst_report(const YsBurstResult *result)
{
    return (YsReport){"Where a burst starts to fail", describe, put, result, NULL};
}
