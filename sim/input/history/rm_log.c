/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A ResourceManager's log. It has an ApplicationSummary line for each application that ended, and
 * may tell the sizes of their containers before that. */
#include <string.h>

#include "base/text/split.h"
#include "sim/input/history/applications.h"

/* Containers */

#define MARK "ed container container_"

typedef struct {
    const char *application; /* "CLUSTER_NUMBER", within the line */
    int application_length;
    int64_t number; /* within its attempt, of which the first is the AM */
    YsResource size;
} Container;

/* Goes past digits and the text after them. Numbers beyond the range of a size are held to it. */
static bool take_number(const char **at, int64_t *number, const char *then)
{
    size_t length = strspn(*at, G_CSET_DIGITS);
    if (length == 0 || strncmp(*at + length, then, strlen(then)) != 0)
        return false;
    gint64 value = g_ascii_strtoll(*at, NULL, 10);
    *number = MIN(value, INT32_MAX);
    *at += length + strlen(then);
    return true;
}

/* "[e12_]CLUSTER_NUMBER_ATTEMPT_CONTAINER of capacity <memory:2048, vCores:1" */
static bool parse_container(const char *at, Container *container)
{
    int64_t unused = 0;
    if (*at == 'e' && !(at++, take_number(&at, &unused, "_")))
        return false;
    container->application = at;
    if (!take_number(&at, &unused, "_") || !take_number(&at, &container->number, "_"))
        return false;
    container->application_length = (int)(at - container->application) - 1;
    return take_number(&at, &unused, "_") &&
           take_number(&at, &container->number, " of capacity <memory:") &&
           take_number(&at, &container->size.memory, ", vCores:") &&
           take_number(&at, &container->size.vcores, "");
}

static void assign(YsSeenContainers *seen, const Container *container)
{
    if (container->number == 1) {
        seen->am = container->size;
        return;
    }
    if (container->size.memory > seen->task.memory)
        seen->task = container->size;
    seen->held++;
    seen->most_held = MAX(seen->most_held, seen->held);
}

static bool follows(const char *line, const char *mark, const char *word)
{
    size_t length = strlen(word);
    return (size_t)(mark - line) >= length && memcmp(mark - length, word, length) == 0;
}

/* Takes note of the line if it tells of a container that was assigned or released. */
static void note_container(GHashTable *containers, const char *line)
{
    const char *mark = strstr(line, MARK);
    Container container = {0};
    if (!mark || !parse_container(mark + strlen(MARK), &container))
        return;
    g_autofree char *id =
        g_strdup_printf("application_%.*s", container.application_length, container.application);
    YsSeenContainers *seen = g_hash_table_lookup(containers, id);
    if (follows(line, mark, "Assign")) {
        if (!seen) {
            seen = g_new0(YsSeenContainers, 1);
            g_hash_table_insert(containers, g_steal_pointer(&id), seen);
        }
        assign(seen, &container);
    } else if (follows(line, mark, "Releas") && seen && seen->held > 0 && container.number != 1) {
        seen->held--;
    }
}

/* Summaries */

#define FIRST_FIELD "appId=application_"

enum {
    HEAD_SIZE = 1 << 16
};

/* The fields of the first summary in the text, or NULL. Whatever comes before them is up to the
 * logger's layout, and other messages name applications too. */
static const char *find_summary(const char *text)
{
    for (const char *at = strstr(text, FIRST_FIELD); at; at = strstr(at + 1, FIRST_FIELD)) {
        const char *rest = at + strlen(FIRST_FIELD);
        rest += strspn(rest, "0123456789_");
        if (*rest == ',' && strncmp(rest + 1 + (rest[1] == ' '), "name=", strlen("name=")) == 0)
            return at;
    }
    return NULL;
}

static int match_rm_log(const char *text)
{
    if (text[strspn(text, " \t\n")] == '<')
        return YS_MATCH_NONE;
    if (find_summary(text))
        return YS_MATCH_CERTAIN + 1;
    g_autofree char *head = g_strndup(text, HEAD_SIZE);
    bool is_log = strstr(head, " INFO org.apache.hadoop.") ||
                  strstr(head, " INFO resourcemanager.") ||
                  (strstr(head, " INFO ") && strstr(head, ".java:"));
    return is_log ? YS_MATCH_CERTAIN / 2 : YS_MATCH_NONE;
}

/* Returns the comma or the NUL that ends the value. `field` (may be NULL) gets it unescaped. */
static const char *read_value(const char *at, GString *field)
{
    for (;;) {
        size_t length = strcspn(at, ",\\");
        if (field)
            g_string_append_len(field, at, (gssize)length);
        at += length;
        if (*at != '\\' || !*++at)
            return at;
        if (field)
            g_string_append_c(field, *at == 'n' || *at == 'r' ? ' ' : *at);
        at++;
    }
}

static void read_summary(const char *at, YsApplications *apps)
{
    while (*at) {
        at += strspn(at, ", ");
        size_t length = strcspn(at, "=,");
        GString *field = ys_applications_field(apps, at, length);
        at = read_value(at + length + (at[length] == '='), field);
    }
}

static bool read_rm_log(const YsInputFile *source, GError **error)
{
    g_autoptr(YsApplications) apps = ys_applications_new(source);
    bool has_summary = false;
    char *next = source->text;
    for (int number = 1; *next; number++) {
        char *line = ys_cut_line(&next);
        /* A collector may have put the line in quotes. */
        if (g_str_has_suffix(line, "\""))
            line[strlen(line) - 1] = '\0';
        const char *summary = find_summary(line);
        if (summary)
            read_summary(summary, apps);
        else
            note_container(ys_applications_containers(apps), line);
        /* One that is cut short has no fields, and so is counted as skipped. */
        if (summary || strstr(line, "ApplicationSummary: ")) {
            ys_applications_next(apps, number);
            has_summary = true;
        }
    }
    if (!has_summary)
        return ys_fail(error, (YsOrigin){source->name, 0},
                       "is a log without ApplicationSummary lines. Give a ResourceManager's log of "
                       "a time when applications ended, its rm-appsummary.log, or the reply of "
                       "/ws/v1/cluster/apps");
    return ys_applications_finish(apps, error);
}

const YsInputFormat YS_RM_LOG_INPUT = {match_rm_log, read_rm_log, .name_pattern = "*.log"};
