/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/edit/xml_outline.h"

#include <string.h>

#define SPACES " \t\r\n"

typedef enum {
    FIELD_NONE,
    FIELD_NAME,
    FIELD_VALUE,
} Field;

typedef struct {
    YsXmlOutline outline;
    YsXmlProperty *property; /* the open one, or NULL */
    Field field;
} Scan;

static void clear_property(void *data)
{
    YsXmlProperty *property = data;
    g_string_free(property->name, TRUE);
    g_array_unref(property->value);
}

void ys_xml_outline_clear(YsXmlOutline *outline)
{
    g_clear_pointer(&outline->properties, g_array_unref);
}

/* Where `mark` next begins, or else the end of the text. */
static const char *find(const char *text, const char *mark)
{
    for (; *text; text++) {
        if (*text == *mark && strncmp(text, mark, strlen(mark)) == 0)
            break;
    }
    return text;
}

static const char *skip_past(const char *text, const char *mark)
{
    const char *found = find(text, mark);
    return *found ? found + strlen(mark) : found;
}

static void take_text(const Scan *scan, Field field, const char *start, const char *end)
{
    while (start < end && g_ascii_isspace(*start))
        start++;
    while (start < end && g_ascii_isspace(end[-1]))
        end--;
    if (!scan->property || start == end)
        return;
    if (field == FIELD_NAME)
        g_string_append_len(scan->property->name, start, end - start);
    else if (field == FIELD_VALUE)
        g_array_append_vals(scan->property->value, &(YsXmlSpan){start, end}, 1);
}

/* Whether the name at `text` is this one, with any prefix. */
static bool is_named(const char *text, const char *name)
{
    size_t length = strcspn(text, SPACES "=/>");
    const char *colon = memchr(text, ':', length);
    const char *local = colon ? colon + 1 : text;
    return (size_t)(text + length - local) == strlen(name) &&
           strncmp(local, name, strlen(name)) == 0;
}

static Field field_named(const char *text)
{
    if (is_named(text, "name"))
        return FIELD_NAME;
    return is_named(text, "value") ? FIELD_VALUE : FIELD_NONE;
}

/* Returns the end of the tag or declaration. That of a DOCTYPE is where its subset begins. */
static const char *scan_attributes(const Scan *scan, const char *at, bool is_property)
{
    Field field = FIELD_NONE;
    for (at++; *at && *at != '>' && *at != '['; at++) {
        if (*at == '"' || *at == '\'') {
            const char *end = find(at + 1, *at == '"' ? "\"" : "'");
            take_text(scan, is_property ? field : FIELD_NONE, at + 1, end);
            at = *end ? end : end - 1;
        } else if (g_ascii_isspace(at[-1]) && g_ascii_isalpha(*at)) {
            field = field_named(at);
        }
    }
    return *at ? at + 1 : at;
}

static const char *open_property(Scan *scan, const char *at)
{
    GArray *properties = scan->outline.properties;
    g_array_set_size(properties, properties->len + 1);
    YsXmlProperty *property = &g_array_index(properties, YsXmlProperty, properties->len - 1);
    scan->property = property;
    property->name = g_string_new(NULL);
    property->value = g_array_new(FALSE, FALSE, sizeof(YsXmlSpan));
    property->tag = (YsXmlSpan){at, scan_attributes(scan, at, true)};
    if (property->tag.end[-2] == '/')
        scan->property = NULL;
    return property->tag.end;
}

static const char *scan_tag(Scan *scan, const char *at)
{
    scan->outline.last_tag = at;
    scan->field = FIELD_NONE;
    if (is_named(at + 1, "property"))
        return open_property(scan, at);
    const char *end = scan_attributes(scan, at, false);
    YsXmlProperty *property = scan->property;
    if (property && at[1] == '/' && is_named(at + 2, "property")) {
        property->end_tag = at;
        scan->property = NULL;
    } else if (property && end[-2] != '/') {
        scan->field = field_named(at + 1);
        if (scan->field != FIELD_NONE)
            *(scan->field == FIELD_NAME ? &property->name_tag : &property->value_tag) = at;
    }
    return end;
}

static const char *scan_piece(Scan *scan, const char *at)
{
    if (*at != '<') {
        take_text(scan, scan->field, at, find(at, "<"));
        return find(at, "<");
    }
    if (g_str_has_prefix(at, "<!--"))
        return skip_past(at + strlen("<!--"), "-->");
    if (at[1] == '?')
        return skip_past(at, "?>");
    if (!g_str_has_prefix(at, "<![CDATA["))
        return scan_tag(scan, at);
    take_text(scan, scan->field, at + strlen("<![CDATA["), find(at, "]]>"));
    return skip_past(at, "]]>");
}

YsXmlOutline ys_xml_outline(const char *text)
{
    Scan scan = {.outline.properties = g_array_new(FALSE, TRUE, sizeof(YsXmlProperty))};
    g_array_set_clear_func(scan.outline.properties, clear_property);
    while (*text)
        text = scan_piece(&scan, text);
    return scan.outline;
}
