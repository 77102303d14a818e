/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/edit/xml_splice.h"

#include <string.h>

#include "sim/edit/xml_outline.h"

typedef struct {
    YsXmlSpan extent;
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

static const YsXmlProperty *find_property(const GArray *properties, const YsSplice *splice)
{
    g_autofree char *escaped = g_markup_escape_text(splice->key, -1);
    unsigned to_pass = splice->passed_over;
    for (guint i = properties->len; i-- > 0;) {
        const YsXmlProperty *property = &g_array_index(properties, YsXmlProperty, i);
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

static void append_as_attributes(GString *out, const YsXmlProperty *model, const char *key,
                                 const char *value)
{
    char quote = model->tag.start[strcspn(model->tag.start, "\"'")];
    g_string_append_printf(out, "<property name=%c%s%c value=%c%s%c%s/>", quote, key, quote, quote,
                           value, quote, model->tag.end[-3] == ' ' ? " " : "");
}

static void append_as_elements(GString *out, const YsXmlProperty *model, const char *key,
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
static const YsXmlProperty *find_model(const GArray *properties)
{
    const YsXmlProperty *last = NULL;
    for (guint i = properties->len; i-- > 0;) {
        const YsXmlProperty *property = &g_array_index(properties, YsXmlProperty, i);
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

static void append_property(GString *out, const YsXmlProperty *model, const YsSplice *splice)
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

static GString *splice_text(const char *text, const YsSplice *splices, size_t n_splices)
{
    g_auto(YsXmlOutline) outline = ys_xml_outline(text);
    g_autoptr(GArray) replacements = g_array_new(FALSE, FALSE, sizeof(Replacement));
    g_autoptr(GString) added = g_string_new(NULL);
    for (const YsSplice *splice = splices; splice < splices + n_splices; splice++) {
        const YsXmlProperty *property = find_property(outline.properties, splice);
        if (!property)
            append_property(added, find_model(outline.properties), splice);
        for (guint i = 0; property && i < property->value->len; i++) {
            Replacement piece = {g_array_index(property->value, YsXmlSpan, i),
                                 i == 0 ? splice->value : ""};
            g_array_append_val(replacements, piece);
        }
    }
    if (added->len > 0 && outline.last_tag && outline.last_tag[1] == '/') {
        const char *place = place_to_add(outline.last_tag);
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
