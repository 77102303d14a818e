/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The ResourceManager's reply to /ws/v1/cluster/apps, in JSON or XML. */
#include <jansson.h>
#include <string.h>

#include "sim/input/history/summaries.h"
#include "sim/input/opening.h"
#include "sim/input/xml/document.h"

static YsSummaries *start_reply(const YsInputFile *source)
{
    return ys_summaries_new(source->records,
                            ys_app_records_add_history(source->records, source->name), false);
}

/* The JSON is scanned rather than parsed into a tree, since it may list a million applications and
 * only a few fields of each matter. */

#define ID_START "\"application_"

enum {
    DEEPEST = 64
};

/* What a value is to the reply. An array's elements are what the array is. */
typedef enum {
    WRAPPER,
    APPLICATION,
    DETAIL, /* within an application's field that has more of what matters */
    OTHER,
} Role;

typedef struct {
    const char *at;
    int line;
    int depth;
    YsSummaries *apps;
    GString *path; /* of the present DETAIL */
} Scanner;

typedef struct {
    const char *start;
    size_t length;
} Span;

static char peek(Scanner *scanner)
{
    for (; g_ascii_isspace(*scanner->at); scanner->at++)
        scanner->line += *scanner->at == '\n';
    return *scanner->at;
}

static bool take(Scanner *scanner, char wanted)
{
    if (peek(scanner) != wanted)
        return false;
    scanner->at++;
    return true;
}

/* The span is what lies between the quotes. */
static bool scan_string(Scanner *scanner, Span *span)
{
    if (!take(scanner, '"'))
        return false;
    const char *start = scanner->at;
    scanner->at += strcspn(scanner->at, "\"\\\n");
    while (*scanner->at == '\\' && scanner->at[1])
        scanner->at += 2 + strcspn(scanner->at + 2, "\"\\\n");
    *span = (Span){start, (size_t)(scanner->at - start)};
    return *scanner->at == '"' && take(scanner, '"');
}

static bool is(Span span, const char *text)
{
    return span.length == strlen(text) && memcmp(span.start, text, span.length) == 0;
}

/* A string with a broken escape, such as half a surrogate pair, stays as it was written. */
static void append_string(GString *field, Span span)
{
    json_t *string = memchr(span.start, '\\', span.length)
                         ? json_loadb(span.start - 1, span.length + 2, JSON_DECODE_ANY, NULL)
                         : NULL;
    if (string)
        g_string_append(field, json_string_value(string));
    else
        g_string_append_len(field, span.start, (gssize)span.length);
    json_decref(string);
}

/* `field` (may be NULL) gets the text. */
static bool scan_scalar(Scanner *scanner, GString *field)
{
    Span span = {scanner->at, 0};
    if (*scanner->at == '"') {
        if (!scan_string(scanner, &span))
            return false;
        if (field)
            append_string(field, span);
        return true;
    }
    while (g_ascii_isalnum(*scanner->at) || (*scanner->at && strchr("+-.", *scanner->at)))
        scanner->at++;
    span.length = (size_t)(scanner->at - span.start);
    if (field && !is(span, "null"))
        g_string_append_len(field, span.start, (gssize)span.length);
    return span.length > 0;
}

static bool scan_value(Scanner *scanner, Role role, GString *field);

static bool scan_detail(Scanner *scanner, Span key)
{
    GString *path = scanner->path;
    size_t length = path->len;
    g_string_append_len(length ? g_string_append_c(path, '.') : path, key.start,
                        (gssize)key.length);
    bool is_valid =
        scan_value(scanner, DETAIL, ys_summaries_field(scanner->apps, path->str, path->len));
    g_string_truncate(path, length);
    return is_valid;
}

static bool scan_member(Scanner *scanner, Role role)
{
    Span key;
    if (!scan_string(scanner, &key) || !take(scanner, ':'))
        return false;
    if (role == DETAIL || (role == APPLICATION && ys_summaries_look_into(key.start, key.length)))
        return scan_detail(scanner, key);
    if (role == APPLICATION)
        return scan_value(scanner, OTHER, ys_summaries_field(scanner->apps, key.start, key.length));
    if (role == WRAPPER && is(key, "app"))
        return scan_value(scanner, APPLICATION, NULL);
    return scan_value(scanner, is(key, "apps") ? role : OTHER, NULL);
}

/* The inside of an object or an array, and the `closer` that ends it. */
static bool scan_items(Scanner *scanner, Role role, char closer)
{
    if (take(scanner, closer))
        return true;
    do {
        if (closer == '}' ? !scan_member(scanner, role) : !scan_value(scanner, role, NULL))
            return false;
    } while (take(scanner, ','));
    return take(scanner, closer);
}

static bool scan_value(Scanner *scanner, Role role, GString *field)
{
    char opener = peek(scanner);
    if (opener != '{' && opener != '[')
        return scan_scalar(scanner, field);
    int line = scanner->line;
    scanner->at++;
    if (++scanner->depth > DEEPEST || !scan_items(scanner, role, opener == '{' ? '}' : ']'))
        return false;
    scanner->depth--;
    if (opener == '{' && role == APPLICATION)
        ys_summaries_next(scanner->apps, line);
    return true;
}

/* What the top values are: replies, or applications that were picked out of one. */
static Role find_top_role(const char *text)
{
    Scanner scanner = {.at = text};
    Span key;
    take(&scanner, '[');
    if (!take(&scanner, '{'))
        return OTHER;
    while (scan_string(&scanner, &key) && take(&scanner, ':')) {
        if (is(key, "apps") || is(key, "app"))
            return WRAPPER;
        if (is(key, "id") && peek(&scanner) && strncmp(scanner.at, ID_START, strlen(ID_START)) == 0)
            return APPLICATION;
        if (!scan_value(&scanner, OTHER, NULL) || !take(&scanner, ','))
            break;
    }
    return OTHER;
}

static int match_apps_json(const char *text)
{
    return find_top_role(text) == OTHER ? YS_MATCH_NONE : 2 * YS_MATCH_CERTAIN;
}

static bool read_apps_json(const YsInputFile *source, GError **error)
{
    g_autoptr(YsSummaries) apps = start_reply(source);
    g_autoptr(GString) path = g_string_new(NULL);
    Scanner scanner = {.at = source->text, .line = 1, .apps = apps, .path = path};
    Role role = find_top_role(source->text);
    while (peek(&scanner)) {
        if (!strchr("{[", *scanner.at) || !scan_value(&scanner, role, NULL))
            return ys_fail(error, (YsOrigin){source->name, scanner.line},
                           "%s. Save the reply of /ws/v1/cluster/apps again, whole and unedited",
                           *scanner.at ? "is not valid JSON" : "the JSON is cut short");
    }
    return true;
}

const YsInputFormat YS_APPS_JSON_INPUT = {.match = match_apps_json, .read = read_apps_json};

/* XML */

typedef struct {
    YsSummaries *apps;
    int depth;     /* 1 directly inside an <app>, and 0 outside */
    int line;      /* of the <app> */
    GString *path; /* of the present element within it */
} Reply;

static bool on_tag(void *data, const YsXmlTag *tag, G_GNUC_UNUSED GError **error)
{
    Reply *reply = data;
    if (reply->depth == 0 && (tag->is_end || !g_str_equal(tag->name, "app")))
        return true;
    if (reply->depth == 0)
        reply->line = tag->origin.line;
    reply->depth += tag->is_end ? -1 : 1;
    GString *path = reply->path;
    if (!tag->is_end && reply->depth > 1)
        g_string_append(path->len ? g_string_append_c(path, '.') : path, tag->name);
    if (tag->is_end && reply->depth > 0) {
        GString *field = ys_summaries_field(reply->apps, path->str, path->len);
        if (field)
            g_string_append(field, tag->text);
        g_string_truncate(path, path->len - strlen(tag->name) - (reply->depth > 1));
    }
    if (reply->depth == 0)
        ys_summaries_next(reply->apps, reply->line);
    return true;
}

static int match_apps_xml(const char *text)
{
    bool is_reply = ys_xml_opens_with(text, "apps") || ys_xml_opens_with(text, "app");
    return is_reply ? 2 * YS_MATCH_CERTAIN : YS_MATCH_NONE;
}

static bool read_apps_xml(const YsInputFile *source, GError **error)
{
    g_autoptr(YsSummaries) apps = start_reply(source);
    g_autoptr(GString) path = g_string_new(NULL);
    Reply reply = {.apps = apps, .path = path};
    return ys_xml_parse(source->bytes, source->name, on_tag, &reply, YS_ERROR_INPUT, error);
}

const YsInputFormat YS_APPS_XML_INPUT = {match_apps_xml, read_apps_xml, .decodes_itself = true};
