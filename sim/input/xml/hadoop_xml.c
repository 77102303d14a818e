/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hadoop's configuration files. Hadoop checks no structure: it reacts to a few element names
 * wherever they stand, and ignores the rest. Doing the same gives its answer for nested
 * <configuration> elements, misspelt tags and all the other shapes that operators' files have. */
#include <string.h>

#include "sim/input/input.h"
#include "sim/input/properties.h"
#include "sim/input/readers.h"
#include "sim/input/templates.h"
#include "sim/input/xml/document.h"
#include "sim/input/xml/include.h"

typedef enum {
    ELEMENT_NAME, /* this and the next four hold text */
    ELEMENT_VALUE,
    ELEMENT_FINAL,
    ELEMENT_SOURCE,
    ELEMENT_TAG,
    ELEMENT_PROPERTY,
    ELEMENT_FALLBACK,
    ELEMENT_INCLUDE,
    ELEMENT_CONFIGURATION,
    ELEMENT_OTHER,
} Element;

/* What a file shares with those that it includes. */
typedef struct {
    YsProperties *properties;
    YsIncludes includes;
    YsFindings *findings;
    GPtrArray *files_read;
} Gathering;

typedef struct {
    char *name;
    char *value;
    bool is_final;
    YsOrigin origin; /* of its name, which is the line that a search for the key finds */
} Property;

typedef struct {
    Gathering *gathering;
    const YsIncluded *file;
    char *root;      /* the name of the outermost element */
    GString *text;   /* since the last element that holds some began */
    int text_depth;  /* how many open elements may hold text: all but those that give structure */
    size_t last_tag; /* where in `text` the last tag stood */
    Property property;
    char *missing; /* the href of the open <include>, if its file was not found */
    YsOrigin include_origin;
    bool in_fallback;
} Reader;

static bool read_file(Gathering *gathering, const YsIncluded *file, const GString *bytes,
                      GError **error);

static void replace(char **text, char *with)
{
    g_free(*text);
    *text = with;
}

static void start_property(Property *property, const YsXmlAttributes *attributes, YsOrigin origin)
{
    replace(&property->name, ys_xml_attribute(attributes, "name"));
    replace(&property->value, ys_xml_attribute(attributes, "value"));
    g_autofree char *final = ys_xml_attribute(attributes, "final");
    property->is_final = g_strcmp0(final, "true") == 0;
    property->origin = origin;
}

/* This is no error, since Hadoop may well refuse the value, and `check` should then say so. */
static void warn_of_placeholder(const Property *property, YsFindings *findings)
{
    if (!g_str_has_prefix(property->name, "yarn.scheduler.") ||
        !(ys_template_find(property->name) ||
          (property->value && ys_template_find(property->value))))
        return;
    ys_findings_add(
        findings,
        &(YsFinding){"template", YS_SEVERITY_WARNING, .key = property->name,
                     .origin = property->origin,
                     .message = "this looks like part of a template that was not rendered",
                     .fix = "Give the file as it is deployed, or write the value in"});
}

static void end_property(const Reader *reader)
{
    const Property *property = &reader->property;
    bool is_unused_fallback = reader->in_fallback && !reader->missing;
    if (!property->name || is_unused_fallback || g_str_equal(property->name, YS_REPLY_VERSION_KEY))
        return;
    warn_of_placeholder(property, reader->gathering->findings);
    ys_properties_add(reader->gathering->properties, property->name, property->value,
                      property->is_final, property->origin);
}

static bool start_include(Reader *reader, const YsXmlAttributes *attributes, YsOrigin origin,
                          GError **error)
{
    g_autofree char *href = ys_xml_attribute(attributes, "href");
    if (!href)
        return true;
    YsIncludes *includes = &reader->gathering->includes;
    g_autofree char *path = ys_include_find(includes, href);
    if (!path) {
        replace(&reader->missing, g_steal_pointer(&href));
        reader->include_origin = origin;
        return true;
    }
    ys_note_file_read(reader->gathering->files_read, path);
    YsIncluded file = {path, reader->file};
    g_autoptr(GString) bytes = ys_include_read(includes, &file, origin, error);
    return bytes && read_file(reader->gathering, &file, bytes, error);
}

static bool refuse_missing_include(const Reader *reader, GError **error)
{
    if (ys_include_is_remote(reader->missing))
        return ys_fail(error, reader->include_origin,
                       "it includes %s, and yarnsim reads nothing from the network. Save that "
                       "file beside this one, and include it by its name",
                       reader->missing);
    g_autofree char *prefix = ys_origin_prefix(reader->include_origin);
    g_set_error(error, YS_ERROR, YS_ERROR_REFUSED,
                "%sthe included file %s is missing. Put it beside this one, or give the <include> "
                "a <fallback>",
                prefix, reader->missing);
    return false;
}

static bool end_include(Reader *reader, GError **error)
{
    if (reader->missing && !reader->in_fallback)
        return refuse_missing_include(reader, error);
    if (reader->missing)
        ys_findings_addf(reader->gathering->findings,
                         (YsFinding){.id = "include-fallback",
                                     .severity = YS_SEVERITY_WARNING,
                                     .origin = reader->include_origin,
                                     .fix = "If the cluster has that file, include a local copy"},
                         "the included %s is no local file, so its fallback is used",
                         reader->missing);
    replace(&reader->missing, NULL);
    reader->in_fallback = false;
    return true;
}

static Element element_named(const char *name)
{
    static const char *const names[ELEMENT_OTHER] = {
        [ELEMENT_NAME] = "name",
        [ELEMENT_VALUE] = "value",
        [ELEMENT_PROPERTY] = "property",
        [ELEMENT_FINAL] = "final",
        [ELEMENT_SOURCE] = "source",
        [ELEMENT_TAG] = "tag",
        [ELEMENT_FALLBACK] = "fallback",
        [ELEMENT_INCLUDE] = "include",
        [ELEMENT_CONFIGURATION] = "configuration",
    };
    Element element = 0;
    while (element < ELEMENT_OTHER &&
           (*name != *names[element] || !g_str_equal(name, names[element])))
        element++;
    return element;
}

static bool is_structure(Element element)
{
    return element >= ELEMENT_PROPERTY && element != ELEMENT_OTHER;
}

/* Looks at the text before the tag at `origin`. Hadoop ignores text between properties, so it would
 * take every branch of a template's "if", and its loops once. */
static bool check_loose_text(Reader *reader, YsOrigin origin, GError **error)
{
    const char *text = reader->text->str + reader->last_tag;
    reader->last_tag = reader->text->len;
    if (reader->text_depth > 0)
        return true;
    const char *found = strstr(text, "${") ? strstr(text, "${") : ys_template_find(text);
    for (const char *at = found; at && *at; at++)
        origin.line -= *at == '\n';
    return !found || ys_refuse_template(found, origin, error);
}

static bool on_start(void *data, const char *name, const YsXmlAttributes *attributes,
                     YsOrigin origin, GError **error)
{
    Reader *reader = data;
    Element element = element_named(name);
    if (!check_loose_text(reader, origin, error))
        return false;
    reader->text_depth += !is_structure(element);
    if (!reader->root)
        reader->root = g_strdup(name);
    if (element == ELEMENT_NAME)
        reader->property.origin = origin;
    if (element == ELEMENT_PROPERTY)
        start_property(&reader->property, attributes, origin);
    else if (element == ELEMENT_FALLBACK)
        reader->in_fallback = true;
    else if (element == ELEMENT_INCLUDE)
        return start_include(reader, attributes, origin, error);
    else if (element < ELEMENT_PROPERTY)
        reader->last_tag = g_string_truncate(reader->text, 0)->len;
    return true;
}

static void on_text(void *data, const char *text, size_t length)
{
    const Reader *reader = data;
    g_string_append_len(reader->text, text, (gssize)length);
}

static bool on_end(void *data, const char *name, YsOrigin origin, GError **error)
{
    Reader *reader = data;
    Element element = element_named(name);
    const char *text = reader->text->str;
    if (!check_loose_text(reader, origin, error))
        return false;
    reader->text_depth -= !is_structure(element);
    if (element == ELEMENT_NAME && *text)
        replace(&reader->property.name, g_strstrip(g_strdup(text)));
    else if (element == ELEMENT_VALUE && *text)
        replace(&reader->property.value, g_strdup(text));
    else if (element == ELEMENT_FINAL)
        reader->property.is_final = g_str_equal(text, "true");
    else if (element == ELEMENT_PROPERTY)
        end_property(reader);
    else if (element == ELEMENT_INCLUDE)
        return end_include(reader, error);
    return true;
}

/* Hadoop would take any XML for an empty configuration, but then the user meant another file. */
static bool check_is_configuration(const Reader *reader, GError **error)
{
    if (reader->file->parent || g_strcmp0(reader->root, "configuration") == 0 ||
        ys_properties_count(reader->gathering->properties) > 0)
        return true;
    return ys_fail(error, (YsOrigin){reader->file->path, 0},
                   "holds <%s>, and no Hadoop properties. Give capacity-scheduler.xml or "
                   "yarn-site.xml",
                   reader->root);
}

static bool read_file(Gathering *gathering, const YsIncluded *file, const GString *bytes,
                      GError **error)
{
    static const YsXmlHandler handler = {on_start, on_text, on_end};
    g_autoptr(GString) text = g_string_new(NULL);
    Reader reader = {.gathering = gathering, .file = file, .text = text};
    bool is_read = ys_xml_parse(bytes, file->path, &handler, &reader, YS_ERROR_REFUSED, error) &&
                   check_is_configuration(&reader, error);
    g_free(reader.root);
    g_free(reader.property.name);
    g_free(reader.property.value);
    g_free(reader.missing);
    return is_read;
}

int ys_hadoop_xml_match(const char *text)
{
    return text[strspn(text, " \t\n")] == '<' ? YS_MATCH_CERTAIN : YS_MATCH_NONE;
}

bool ys_hadoop_xml_read(const YsSource *source, GError **error)
{
    g_autoptr(YsProperties) properties = ys_properties_new();
    Gathering gathering = {properties, {.top = source->name}, source->findings, source->files_read};
    if (!read_file(&gathering, &(YsIncluded){source->name, NULL}, source->bytes, error))
        return false;
    ys_properties_put(properties, source->name, source->draft);
    return true;
}

YsDraft *ys_hadoop_xml_parse(const GString *bytes, const char *name, GError **error)
{
    g_autoptr(YsDraft) draft = ys_draft_new();
    YsSource source = {.name = name, .bytes = bytes, .draft = draft};
    return ys_hadoop_xml_read(&source, error) ? g_steal_pointer(&draft) : NULL;
}
