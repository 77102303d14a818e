/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report of `explain --message`: a diagnostic of YARN's, in our words. */
#include "sim/report/message.h"

/* Names each custom resource of which `needed` has at least `margin` more than `allowed`. */
static void remark_on_custom(GPtrArray *remarks, const YsDiagnostic *diagnostic, YsResource needed,
                             YsResource allowed, int margin, const char *consequence)
{
    for (int i = 0; i < diagnostic->resources.count; i++) {
        int64_t amount = needed.value[YS_FIRST_CUSTOM + i];
        if (amount > 0 && amount >= allowed.value[YS_FIRST_CUSTOM + i] + margin)
            g_ptr_array_add(remarks,
                            g_strdup_printf("The limit on %s is reached%s.",
                                            ys_resource_noun(diagnostic->resources.names[i]),
                                            consequence));
    }
}

static void remark_on_excess(GPtrArray *remarks, const YsDiagnostic *diagnostic,
                             YsMessageFigure limit, const char *whose)
{
    if (!diagnostic->has_figure[limit] || !diagnostic->has_figure[YS_FIGURE_WANTED])
        return;
    YsResource allowed = diagnostic->figures[limit];
    YsResource wanted = diagnostic->figures[YS_FIGURE_WANTED];
    g_autofree char *most = ys_describe_size(allowed, wanted, &diagnostic->resources);
    g_autofree char *size = ys_describe_size(wanted, YS_NOTHING, &diagnostic->resources);
    g_ptr_array_add(remarks, g_strdup_printf("It asks for %s; %s is %s.", size, whose, most));
    remark_on_custom(
        remarks, diagnostic, ys_plus(wanted, diagnostic->figures[YS_FIGURE_AM_USED]), allowed, 1,
        limit == YS_FIGURE_LARGEST ? ": no node has so many, or the maximum allocation is lower"
                                   : ": AM limits count every resource");
    if (limit == YS_FIGURE_LARGEST)
        return;
    g_autofree char *used =
        ys_describe_size(diagnostic->figures[YS_FIGURE_AM_USED], wanted, &diagnostic->resources);
    if (diagnostic->has_figure[YS_FIGURE_AM_USED])
        g_ptr_array_add(remarks, g_strdup_printf("The queue's AMs already hold %s.", used));
    if (allowed.memory == 0)
        g_ptr_array_add(
            remarks,
            g_strdup("A limit of 0 means that the queue has no capacity on this partition, or that "
                     "the partition has no nodes. No percentage helps until it has both."));
    else if (allowed.memory < 2 * wanted.memory)
        g_ptr_array_add(remarks, g_strdup("So applications of this size run one at a time."));
}

static void remark_on_usage(GPtrArray *remarks, const YsDiagnostic *diagnostic)
{
    if (!diagnostic->has_figure[YS_FIGURE_QUEUE_USED] ||
        !diagnostic->has_figure[YS_FIGURE_QUEUE_MAX])
        return;
    YsResource used = diagnostic->figures[YS_FIGURE_QUEUE_USED];
    YsResource most = diagnostic->figures[YS_FIGURE_QUEUE_MAX];
    g_autofree char *in_use = ys_describe_size(used, most, &diagnostic->resources);
    g_autofree char *maximum = ys_describe_size(most, used, &diagnostic->resources);
    g_ptr_array_add(
        remarks,
        g_strdup_printf("The queue holds %s, and may hold %s%s.", in_use, maximum,
                        used.memory >= most.memory ? ": it is at its maximum capacity" : ""));
    remark_on_custom(remarks, diagnostic, used, most, 0,
                     ", which blocks even containers that need none");
}

static void remark_on_count(GPtrArray *remarks, const YsDiagnostic *diagnostic,
                            const YsMessageContext *context)
{
    if (diagnostic->count < 0)
        return;
    g_autofree char *count = ys_describe_count((double)diagnostic->count, "application");
    g_ptr_array_add(remarks, g_strdup_printf("The limit was reached at %s.", count));
    if (diagnostic->count == 0)
        g_ptr_array_add(remarks,
                        g_strdup("A limit of 0 rejects everything. It comes from a capacity that "
                                 "is 0 or tiny; before Hadoop 3.4 also from capacity on labels "
                                 "only, or a user-limit-factor of -1."));
    g_autofree char *most = ys_describe_count(context->most_apps, NULL);
    if (context->most_apps >= 0)
        g_ptr_array_add(
            remarks,
            g_strdup_printf(
                "This configuration allows %s%s.", most,
                context->most_apps == diagnostic->count
                    ? " too"
                    : ", so the cluster may run other files, or another version (see --hadoop)"));
}

/* What follows from the numbers in the message, in sentences. */
static GPtrArray *message_remarks(const YsDiagnostic *diagnostic, const YsMessageContext *context)
{
    GPtrArray *remarks = g_ptr_array_new_with_free_func(g_free);
    YsLimit limit = diagnostic->kind->limit;
    remark_on_count(remarks, diagnostic, context);
    remark_on_excess(remarks, diagnostic, YS_FIGURE_LARGEST, "the largest container");
    if (limit == YS_LIMIT_QUEUE_AM)
        remark_on_excess(remarks, diagnostic, YS_FIGURE_QUEUE_AM_LIMIT, "the queue's AM limit");
    if (limit == YS_LIMIT_USER_AM)
        remark_on_excess(remarks, diagnostic, YS_FIGURE_USER_AM_LIMIT, "the user's AM limit");
    remark_on_usage(remarks, diagnostic);
    if (context->is_guessed)
        g_ptr_array_add(
            remarks,
            g_strdup_printf("The message names no queue. In this configuration only %s fits it.",
                            context->queue));
    if (context->is_missing)
        g_ptr_array_add(
            remarks, g_strdup_printf("This configuration declares no queue '%s'.", context->queue));
    return remarks;
}

static void add_keys(YsDocument *document, const YsMessageContext *context,
                     const YsScenario *scenario)
{
    bool lacks_path = false;
    for (guint i = 0; i < context->keys->len; i++) {
        const char *key = context->keys->pdata[i];
        bool is_pattern = g_str_has_prefix(key, YS_CAPACITY_PREFIX "QUEUE.");
        g_autofree char *value =
            scenario && !is_pattern ? ys_describe_value(scenario->draft, key) : NULL;
        if (value)
            ys_add_item(document, "  ", "%s (%s)", key, value);
        else
            ys_add_item(document, "  ", "%s", key);
        lacks_path |= is_pattern;
    }
    if (lacks_path)
        ys_add_text(document, "QUEUE stands for the queue's full path, such as root.default.");
}

static void describe(YsDocument *document, const void *subject)
{
    const YsMessageResult *result = subject;
    const YsDiagnostic *diagnostic = result->diagnostic;
    const YsMessageContext *context = result->context;
    const YsScenario *scenario = result->scenario;
    const YsMessageKind *kind = diagnostic->kind;
    const char *const facts[][2] = {{"Queue", context->queue},
                                    {"User", diagnostic->user},
                                    {"Partition", diagnostic->partition}};
    ys_add_text(document, "%s: %s.", ys_message_id(kind), kind->meaning);
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        if (facts[i][1])
            ys_add_item(document, "- ", "%s: %s", facts[i][0], facts[i][1]);
    }
    g_autoptr(GPtrArray) remarks = message_remarks(diagnostic, context);
    for (guint i = 0; i < remarks->len; i++)
        ys_add_item(document, "- ", "%s", (const char *)remarks->pdata[i]);
    ys_add_section(document, NULL);
    ys_add_text(document, "%s%s", kind->remedy, context->keys->len > 0 ? ":" : ".");
    add_keys(document, context, scenario);
    if (scenario || context->keys->len > 0)
        ys_add_section(document, NULL);
    if (scenario)
        ys_add_text(document, "Hadoop %s.", scenario->version->name);
    else if (context->keys->len > 0)
        ys_add_text(document,
                    "Name your capacity-scheduler.xml too, to see the values that it sets.");
}

static void put_setting(YsData *data, const YsScenario *scenario, const char *key)
{
    const YsSetting *setting =
        scenario ? ys_settings_get(ys_draft_settings(scenario->draft), key) : NULL;
    ys_data_open(data, NULL, '{');
    ys_data_text(data, "key", key);
    ys_data_text(data, "value", setting ? setting->value : NULL);
    ys_data_origin(data, "", setting ? setting->origin : YS_NOWHERE);
    ys_data_close(data);
}

static void put(YsData *data, const void *subject)
{
    const YsMessageResult *result = subject;
    const YsMessageKind *kind = result->diagnostic->kind;
    const GPtrArray *keys = result->context->keys;
    ys_csv_columns(data, "id,limit,queue,user,partition,setting,meaning");
    ys_data_text(data, "id", ys_message_id(kind));
    ys_data_text(data, "limit", kind->limit ? ys_limit_name(kind->limit) : NULL);
    ys_data_text(data, "queue", result->context->queue);
    ys_data_text(data, "user", result->diagnostic->user);
    ys_data_text(data, "partition", result->diagnostic->partition);
    ys_data_text(data, "setting", keys->len > 0 ? keys->pdata[0] : NULL);
    ys_data_text(data, "meaning", kind->meaning);
    ys_csv_row(data);
    g_autoptr(GPtrArray) remarks = message_remarks(result->diagnostic, result->context);
    ys_data_open(data, "remarks", '[');
    for (guint i = 0; i < remarks->len; i++)
        ys_data_text(data, NULL, remarks->pdata[i]);
    ys_data_close(data);
    ys_data_text(data, "remedy", kind->remedy);
    ys_data_open(data, "settings", '[');
    for (guint i = 0; i < keys->len; i++)
        put_setting(data, result->scenario, keys->pdata[i]);
    ys_data_close(data);
    ys_data_text(data, "hadoop", result->scenario ? result->scenario->version->name : NULL);
}

YsReport ys_message_report(const YsMessageResult *result)
{
    return (YsReport){"What this message means", describe, put, result, NULL};
}
