/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/advice/messages/message.h"

/* ---- Reading a message ---- */

/* What stands before each figure. */
static const char *const LEADS[YS_N_MESSAGE_FIGURES] = {
    [YS_FIGURE_WANTED] = "(?:AM Resource Request|Requested resource)",
    [YS_FIGURE_LARGEST] = "maximum allowed allocation",
    [YS_FIGURE_QUEUE_AM_LIMIT] = "Queue Resource Limit for AM",
    [YS_FIGURE_USER_AM_LIMIT] = "User AM Resource Limit of the queue",
    [YS_FIGURE_AM_USED] = "Queue AM Resource Usage",
    [YS_FIGURE_PARTITION] = "Partition Resource",
    [YS_FIGURE_QUEUE_USED] = "used capacity \\(absolute resource\\)",
    [YS_FIGURE_QUEUE_MAX] = "max capacity \\(absolute resource\\)",
};

/* Keeps a log of any size from taking long. A diagnostic has a few hundred characters. */
enum {
    LONGEST_WORD = 1000
};

/* Terminals and web pages wrap a message anywhere. The caller frees the result. */
static char *unwrap(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) words = g_strsplit_set(valid, " \t\r\n", -1);
    GString *line = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        if (**word && strlen(*word) <= LONGEST_WORD)
            g_string_append_printf(line, "%s ", *word);
    }
    return g_string_free(line, FALSE);
}

/* NULL if there is no match. */
static GMatchInfo *find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_steal_pointer(&match) : NULL;
}

/* The group of that name in `match`, or else in a match of `elsewhere`, or else NULL. */
static char *fetch(const GMatchInfo *match, const char *name, const char *elsewhere)
{
    g_autofree char *text = g_match_info_fetch_named(match, name);
    if (text && *text)
        return g_steal_pointer(&text);
    g_autoptr(GMatchInfo) other =
        elsewhere ? find(elsewhere, g_match_info_get_string(match)) : NULL;
    return other ? fetch(other, name, NULL) : NULL;
}

static int64_t fetch_number(const GMatchInfo *match, const char *name)
{
    g_autofree char *digits = fetch(match, name, NULL);
    return digits ? g_ascii_strtoll(digits, NULL, 10) : -1;
}

/* The index of the resource in the message's figures, or 0 if there is no room for another. */
static int find_resource(YsCustomResources *resources, const char *name)
{
    int i = 0;
    while (i < resources->count && !g_str_equal(resources->names[i], name))
        i++;
    if (i == G_N_ELEMENTS(resources->names))
        return 0;
    if (i == resources->count)
        resources->names[resources->count++] = g_strdup(name);
    return YS_FIRST_CUSTOM + i;
}

/* What follows the vcores, as in ", yarn.io/gpu: 2". Hadoop leaves out those that are 0. */
static void read_custom(YsDiagnostic *diagnostic, YsResource *figure, const GMatchInfo *of_figure)
{
    g_autofree char *rest = g_match_info_fetch_named(of_figure, "rest");
    g_autoptr(GMatchInfo) match = find(", ?(?<name>[\\w./-]+): ?(?<amount>\\d{1,15})(?!\\d)", rest);
    for (; match && g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch_named(match, "name");
        int resource = find_resource(&diagnostic->resources, name);
        if (resource > 0)
            figure->value[resource] = fetch_number(match, "amount");
    }
}

static void read_figures(YsDiagnostic *diagnostic, const char *text)
{
    for (YsMessageFigure figure = 0; figure < YS_N_MESSAGE_FIGURES; figure++) {
        g_autofree char *pattern = g_strconcat(LEADS[figure],
                                               " ?= ?<memory: ?(?<memory>\\d{1,15}),(?: max "
                                               "memory: ?\\d+,)? ?vCores: ?(?<vcores>\\d{1,9})"
                                               "(?<rest>[^<>]{0,300})",
                                               NULL);
        g_autoptr(GMatchInfo) match = find(pattern, text);
        diagnostic->has_figure[figure] = match != NULL;
        if (!match)
            continue;
        diagnostic->figures[figure] = (YsResource){.memory = fetch_number(match, "memory"),
                                                   .vcores = fetch_number(match, "vcores")};
        read_custom(diagnostic, &diagnostic->figures[figure], match);
    }
}

static YsDiagnostic *read_match(const YsMessageKind *kind, const GMatchInfo *match)
{
    YsDiagnostic *diagnostic = g_new0(YsDiagnostic, 1);
    diagnostic->kind = kind;
    /* A client's report has the queue and the user on lines of their own. */
    diagnostic->queue = fetch(match, "queue", "\\bqueue ?: (?<queue>[\\w.-]*\\w)");
    diagnostic->user = fetch(match, "user", "\\buser(?: ?:| (?=\\S+ to )) ?(?<user>[\\w.@/-]+)");
    diagnostic->partition = fetch(match, "partition", "AM Partition = (?<partition>[\\w-]+)");
    diagnostic->count = fetch_number(match, "count");
    read_figures(diagnostic, g_match_info_get_string(match));
    return diagnostic;
}

YsDiagnostic *ys_diagnostic_read(const char *text, YsOrigin origin, GError **error)
{
    g_autofree char *line = unwrap(text);
    for (const YsMessageKind *kind = ys_message_kinds(); kind->pattern; kind++) {
        g_autoptr(GMatchInfo) match = find(kind->pattern, line);
        if (match)
            return read_match(kind, match);
    }
    ys_fail(error, origin,
            "this is no message of the CapacityScheduler that yarnsim knows. Paste the whole "
            "diagnostics that `yarn application -status ID` shows, or the client's exception");
    return NULL;
}

void ys_diagnostic_free(YsDiagnostic *diagnostic)
{
    if (!diagnostic)
        return;
    g_free(diagnostic->queue);
    g_free(diagnostic->user);
    g_free(diagnostic->partition);
    for (int i = 0; i < diagnostic->resources.count; i++)
        g_free(ys_unconst(diagnostic->resources.names[i]));
    g_free(diagnostic);
}

/* ---- Holding it against a configuration ---- */

/* A user's AM limit falls with the number of users, and the queue's with the load on its siblings,
 * so either may be the one that is still as on the idle cluster. */
static bool has_am_limits(const YsScheduler *scheduler, const YsQueueSpec *leaf,
                          const YsDiagnostic *diagnostic)
{
    int partition = ys_config_partition(ys_scheduler_config(scheduler), diagnostic->partition);
    YsLeafInfo limits = ys_leaf_info(scheduler, leaf, partition);
    return diagnostic->has_figure[YS_FIGURE_QUEUE_AM_LIMIT] &&
           (limits.am_limit.memory == diagnostic->figures[YS_FIGURE_QUEUE_AM_LIMIT].memory ||
            limits.user_am_limit.memory == diagnostic->figures[YS_FIGURE_USER_AM_LIMIT].memory);
}

/* The only leaf there is, or the only one with the message's limits; else NULL. */
static const YsQueueSpec *guess_leaf(const YsScheduler *scheduler, const YsDiagnostic *diagnostic)
{
    const YsQueueSpec *last = NULL;
    const YsQueueSpec *fitting = NULL;
    unsigned n_leaves = 0;
    unsigned n_fitting = 0;
    for (guint i = 0; i < ys_cluster_info(scheduler).n_queues; i++) {
        const YsQueueSpec *queue = ys_scheduler_queue(scheduler, i);
        if (!ys_spec_is_leaf(queue))
            continue;
        last = queue;
        n_leaves++;
        if (ys_cluster_info(scheduler).n_nodes > 0 && has_am_limits(scheduler, queue, diagnostic)) {
            fitting = queue;
            n_fitting++;
        }
    }
    if (n_leaves == 1)
        return last;
    return n_fitting == 1 ? fitting : NULL;
}

static void look_up(YsMessageContext *context, const YsDiagnostic *diagnostic,
                    const YsConfig *config)
{
    g_autoptr(YsScheduler) scheduler = ys_scheduler_new(config, NULL);
    const YsQueueSpec *named = ys_directory_find(config->directory, diagnostic->queue);
    const YsQueueSpec *queue = named;
    if (!diagnostic->queue)
        queue = guess_leaf(scheduler, diagnostic);
    context->is_missing = !queue && diagnostic->queue &&
                          !ys_directory_is_ambiguous(config->directory, diagnostic->queue);
    if (!queue)
        return;
    context->queue = g_strdup(queue->path);
    context->is_guessed = !named;
    if (ys_spec_is_leaf(queue) && diagnostic->kind->limit == YS_LIMIT_QUEUE_MAX_APPS)
        context->most_apps = ys_leaf_info(scheduler, queue, YS_DEFAULT_PARTITION).max_apps;
    if (ys_spec_is_leaf(queue) && diagnostic->kind->limit == YS_LIMIT_USER_MAX_APPS)
        context->most_apps = ys_leaf_info(scheduler, queue, YS_DEFAULT_PARTITION).max_apps_per_user;
}

/* A short name may stand anywhere in the tree, so it gives no path. */
static char *owner_of_keys(const YsMessageContext *context, YsLimit limit)
{
    const char *queue = context->queue;
    if (!queue || !(g_str_equal(queue, "root") || g_str_has_prefix(queue, "root.")))
        return g_strdup("QUEUE");
    return limit == YS_LIMIT_AUTO_CREATE && strchr(queue, '.') ? ys_path_parent(queue)
                                                               : g_strdup(queue);
}

/* Those of a container that has too much of a custom resource, if the message is about one. */
static bool list_custom_keys(YsMessageContext *context, const YsDiagnostic *diagnostic)
{
    const YsResource *figures = diagnostic->figures;
    int resource = ys_first_above(figures[YS_FIGURE_WANTED], figures[YS_FIGURE_LARGEST]);
    if (!diagnostic->has_figure[YS_FIGURE_LARGEST] || resource < YS_FIRST_CUSTOM)
        return false;
    const char *name = diagnostic->resources.names[resource - YS_FIRST_CUSTOM];
    g_ptr_array_add(context->keys,
                    g_strconcat("yarn.resource-types.", name, ".maximum-allocation", NULL));
    return true;
}

static void list_keys(YsMessageContext *context, const YsDiagnostic *diagnostic)
{
    const YsMessageKind *kind = diagnostic->kind;
    g_autofree char *path = owner_of_keys(context, kind->limit);
    g_autofree char *place = diagnostic->partition ? g_strconcat(path, ".accessible-node-labels.",
                                                                 diagnostic->partition, NULL)
                                                   : g_strdup(path);
    if (list_custom_keys(context, diagnostic))
        return;
    for (size_t i = 0; i < YS_MOST_MESSAGE_KEYS && kind->keys[i]; i++) {
        GString *key = g_string_new(kind->keys[i]);
        if (g_string_replace(key, "QUEUE", path, 1) == 0)
            g_string_replace(key, "PLACE", place, 1);
        g_ptr_array_add(context->keys, g_string_free(key, FALSE));
    }
}

YsMessageContext *ys_message_context_new(const YsDiagnostic *diagnostic, const YsScenario *scenario)
{
    YsMessageContext *context = g_new0(YsMessageContext, 1);
    context->most_apps = -1;
    context->keys = g_ptr_array_new_with_free_func(g_free);
    if (scenario)
        look_up(context, diagnostic, scenario->config);
    if (!context->queue)
        context->queue = g_strdup(diagnostic->queue);
    list_keys(context, diagnostic);
    return context;
}

void ys_message_context_free(YsMessageContext *context)
{
    if (!context)
        return;
    g_free(context->queue);
    g_ptr_array_unref(context->keys);
    g_free(context);
}
