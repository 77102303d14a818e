/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the properties in the text of a Hadoop file, and replaces or adds just their bytes. */
#include "sim/edit/xml_splice.h"

#include <string.h>

/* The outline: where the parts of the file lie in its text, which an XML parser does not tell */

typedef struct {
    const char *start; /* NULL if the part is absent */
    const char *end;
} Span;

typedef struct {
    Span tag;             /* the opening one */
    const char *name_tag; /* NULL, like the next two, where there is no such tag */
    const char *value_tag;
    const char *end_tag;
    GString *name; /* with its references as written */
    /* of Span: the pieces between comments and CDATA marks, less their padding */
    GArray *value;
} Property;

#define SPACES " \t\r\n"

typedef enum {
    FIELD_NONE,
    FIELD_NAME,
    FIELD_VALUE,
} Field;

typedef struct {
    GArray *properties;   /* of Property */
    const char *last_tag; /* in the end, the one that closes the document */
    Property *property;   /* the open one, or NULL */
    Field field;
} Scan;

static void clear_property(void *data)
{
    Property *property = data;
    g_string_free(property->name, TRUE);
    g_array_unref(property->value);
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
        g_array_append_vals(scan->property->value, &(Span){start, end}, 1);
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
    GArray *properties = scan->properties;
    g_array_set_size(properties, properties->len + 1);
    Property *property = &g_array_index(properties, Property, properties->len - 1);
    scan->property = property;
    property->name = g_string_new(NULL);
    property->value = g_array_new(FALSE, FALSE, sizeof(Span));
    property->tag = (Span){at, scan_attributes(scan, at, true)};
    if (property->tag.end[-2] == '/')
        scan->property = NULL;
    return property->tag.end;
}

static const char *scan_tag(Scan *scan, const char *at)
{
    scan->last_tag = at;
    scan->field = FIELD_NONE;
    if (is_named(at + 1, "property"))
        return open_property(scan, at);
    const char *end = scan_attributes(scan, at, false);
    Property *property = scan->property;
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

/* Splicing */

typedef struct {
    Span extent;
    const char *text;
} Replacement;

static char *encoding_of(const GString *bytes)
{
    const char *start = bytes->str;
    if (bytes->len >= 2 && (start[0] == '\xff' || start[1] == '\0'))
        return g_strdup("UTF-16LE");
    if (bytes->len >= 2 && (start[0] == '\xfe' || start[0] == '\0'))
        return g_strdup("UTF-16BE");
    g_autoptr(GRegex) declaration =
        g_regex_new("^<\\?xml[^>]*encoding\\s*=\\s*[\"']([\\w.-]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(declaration, start, 0, &match) ? g_match_info_fetch(match, 1)
                                                        : g_strdup("UTF-8");
}

static GString *convert(const GString *text, const char *from, const char *to)
{
    gsize length = 0;
    g_autofree char *bytes = g_convert(text->str, (gssize)text->len, to, from, NULL, &length, NULL);
    return bytes ? g_string_new_len(bytes, (gssize)length) : NULL;
}

static const Property *find_property(const GArray *properties, const YsSplice *splice)
{
    g_autofree char *escaped = g_markup_escape_text(splice->key, -1);
    unsigned to_pass = splice->passed_over;
    for (guint i = properties->len; i-- > 0;) {
        const Property *property = &g_array_index(properties, Property, i);
        const char *name = property->name->str;
        bool defines = property->value->len > 0 &&
                       (g_str_equal(name, splice->key) || g_str_equal(name, escaped));
        if (defines && to_pass-- == 0)
            return property;
    }
    return NULL;
}

/* Appends the spaces that come before `tag`, but for empty lines. */
static void append_gap(GString *out, const char *tag)
{
    const char *start = tag;
    while (start[-1] == ' ' || start[-1] == '\t')
        start--;
    start -= start[-1] == '\n';
    start -= start[-1] == '\r';
    g_string_append_len(out, start, tag - start);
}

static void append_as_attributes(GString *out, const Property *model, const char *key,
                                 const char *value)
{
    char quote = model->tag.start[strcspn(model->tag.start, "\"'")];
    g_string_append_printf(out, "<property name=%c%s%c value=%c%s%c%s/>", quote, key, quote, quote,
                           value, quote, model->tag.end[-3] == ' ' ? " " : "");
}

static void append_as_elements(GString *out, const Property *model, const char *key,
                               const char *value)
{
    g_string_append(out, "<property>");
    if (model)
        append_gap(out, model->name_tag);
    g_string_append_printf(out, "<name>%s</name>", key);
    if (model)
        append_gap(out, model->value_tag ? model->value_tag : model->name_tag);
    g_string_append_printf(out, "<value>%s</value>", value);
    if (model && model->end_tag)
        append_gap(out, model->end_tag);
    g_string_append(out, "</property>");
}

/* The last property that begins a line, or else the last. */
static const Property *find_model(const GArray *properties)
{
    const Property *last = NULL;
    for (guint i = properties->len; i-- > 0;) {
        const Property *property = &g_array_index(properties, Property, i);
        if (property->name->len == 0)
            continue;
        g_autoptr(GString) gap = g_string_new(NULL);
        append_gap(gap, property->tag.start);
        if (strpbrk(gap->str, "\r\n"))
            return property;
        last = last ? last : property;
    }
    return last;
}

static void append_property(GString *out, const Property *model, const YsSplice *splice)
{
    g_autofree char *key = g_markup_escape_text(splice->key, -1);
    if (model)
        append_gap(out, model->tag.start);
    if (model && !model->name_tag)
        append_as_attributes(out, model, key, splice->value);
    else
        append_as_elements(out, model, key, splice->value);
}

/* The end of the last line before the closing tag, or that tag if it does not begin its line. */
static const char *place_to_add(const char *closing_tag)
{
    const char *place = closing_tag;
    for (const char *at = closing_tag - 1; g_ascii_isspace(*at); at--) {
        if (*at == '\n' || *at == '\r')
            place = at;
    }
    return place;
}

static int by_position(const void *a, const void *b)
{
    const char *one = ((const Replacement *)a)->extent.start;
    const char *other = ((const Replacement *)b)->extent.start;
    return (one > other) - (one < other);
}

static GString *replace(const char *text, GArray *replacements)
{
    GString *out = g_string_new(NULL);
    g_array_sort(replacements, by_position);
    for (guint i = 0; i < replacements->len; i++) {
        const Replacement *next = &g_array_index(replacements, Replacement, i);
        g_string_append_len(out, text, next->extent.start - text);
        g_string_append(out, next->text);
        text = next->extent.end;
    }
    return g_string_append(out, text);
}

/* `text` is well-formed XML in UTF-8. */
static GString *splice_text(const char *text, const YsSplice *splices, size_t n_splices)
{
    g_autoptr(GArray) properties = g_array_new(FALSE, TRUE, sizeof(Property));
    g_array_set_clear_func(properties, clear_property);
    Scan scan = {.properties = properties};
    for (const char *at = text; *at;)
        at = scan_piece(&scan, at);
    g_autoptr(GArray) replacements = g_array_new(FALSE, FALSE, sizeof(Replacement));
    g_autoptr(GString) added = g_string_new(NULL);
    for (const YsSplice *splice = splices; splice < splices + n_splices; splice++) {
        const Property *property = find_property(properties, splice);
        if (!property)
            append_property(added, find_model(properties), splice);
        for (guint i = 0; property && i < property->value->len; i++) {
            Replacement piece = {g_array_index(property->value, Span, i),
                                 i == 0 ? splice->value : ""};
            g_array_append_val(replacements, piece);
        }
    }
    if (added->len > 0 && scan.last_tag && scan.last_tag[1] == '/') {
        const char *place = place_to_add(scan.last_tag);
        g_array_append_vals(replacements, &(Replacement){{place, place}, added->str}, 1);
    }
    return replace(text, replacements);
}

GString *ys_xml_splice(const GString *bytes, const YsSplice *splices, size_t n_splices)
{
    g_autofree char *encoding = encoding_of(bytes);
    g_autoptr(GString) text = convert(bytes, encoding, "UTF-8");
    g_autoptr(GString) round_trip = text ? convert(text, "UTF-8", encoding) : NULL;
    if (!round_trip || !g_string_equal(round_trip, bytes))
        return NULL;
    /* The marks keep every look backwards from a tag within the text. */
    g_string_prepend(text, "##");
    g_autoptr(GString) edited = splice_text(text->str, splices, n_splices);
    return convert(g_string_erase(edited, 0, 2), "UTF-8", encoding);
}
