/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/advice/messages/diagnostic.h"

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

static void read_figures(YsDiagnostic *diagnostic, const char *text)
{
    for (YsMessageFigure figure = 0; figure < YS_N_MESSAGE_FIGURES; figure++) {
        g_autofree char *pattern = g_strconcat(LEADS[figure],
                                               " ?= ?<memory: ?(?<memory>\\d{1,15}),(?: max "
                                               "memory: ?\\d+,)? ?vCores: ?(?<vcores>\\d{1,9})",
                                               NULL);
        g_autoptr(GMatchInfo) match = find(pattern, text);
        diagnostic->has_figure[figure] = match != NULL;
        if (match)
            diagnostic->figures[figure] = (YsResource){.memory = fetch_number(match, "memory"),
                                                       .vcores = fetch_number(match, "vcores")};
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
    g_free(diagnostic);
}
