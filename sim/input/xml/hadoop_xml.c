/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hadoop's configuration files. Hadoop checks no structure: it reacts to a few element names
 * wherever they stand, and ignores the rest. Doing the same gives its answer for nested
 * <configuration> elements, misspelt tags and all the other shapes that operators' files have. */
#include <string.h>
#include <sys/stat.h>

#include "base/text/file.h"
#include "sim/input/opening.h"
#include "sim/input/readers.h"
#include "sim/input/xml/document.h"
#include "sim/scenario/draft.h"

enum {
    MAX_INCLUDES = 10000,
    MAX_DEPTH = 32,
    MAX_INCLUDED_BYTES = 64 << 20,
};

/* A file, and the chain of those that include it. */
typedef struct File File;
struct File {
    const char *path;
    const File *parent;
};

/* What a file shares with those that it includes. The properties are gathered first, because the
 * layer that they go into may depend on them all. */
typedef struct {
    const YsInputFile *source;
    GArray *definitions; /* of YsSetting */
    GStringChunk *strings;
    guint n_scheduler_keys;
    unsigned n_includes;
    size_t included_bytes;
} Gathering;

typedef struct {
    char *name;
    char *value;
    bool is_final;
    YsOrigin origin; /* of its name, which is the line that a search for the key finds */
} Property;

typedef struct {
    Gathering *gathering;
    const File *file;
    char *root;     /* the name of the outermost element */
    GString *text;  /* since the last element that holds some began */
    int text_depth; /* how many open elements may hold text: all but those that give structure */
    Property property;
    char *missing; /* the href of the open <include>, if its file was not found */
    YsOrigin include_origin;
    bool in_fallback;
} Reader;

static bool read_file(Gathering *gathering, const File *file, const GString *bytes, GError **error);

/* Properties */

static void replace(char **text, char *with)
{
    g_free(*text);
    *text = with;
}

static void start_property(Property *property, const YsXmlTag *tag)
{
    replace(&property->name, ys_xml_attribute(tag, "name"));
    replace(&property->value, ys_xml_attribute(tag, "value"));
    g_autofree char *final = ys_xml_attribute(tag, "final");
    property->is_final = g_strcmp0(final, "true") == 0;
    property->origin = tag->origin;
}

/* This is no error, since Hadoop may well refuse the value, and `check` should then say so. */
static void warn_of_placeholder(const Property *property, YsFindings *findings)
{
    const char *fix = "Give the file as it is deployed, or write the value in";
    if (g_str_has_prefix(property->name, "yarn.scheduler.") &&
        (ys_template_find(property->name) || ys_template_find(property->value)))
        ys_findings_addf(findings,
                         (YsFinding){"template", YS_SEVERITY_WARNING, .key = property->name,
                                     .origin = property->origin, .fix = fix},
                         "this looks like part of a template that was not rendered");
}

static void end_property(const Reader *reader)
{
    const Property *property = &reader->property;
    bool is_unused_fallback = reader->in_fallback && !reader->missing;
    if (!property->name || is_unused_fallback || g_str_equal(property->name, YS_REPLY_VERSION_KEY))
        return;
    Gathering *gathering = reader->gathering;
    warn_of_placeholder(property, gathering->source->findings);
    /* An empty value counts only if it is final. */
    if (!property->value && !property->is_final)
        return;
    YsSetting definition = {
        .key = g_string_chunk_insert(gathering->strings, property->name),
        .value =
            property->value ? g_string_chunk_insert(gathering->strings, property->value) : NULL,
        .origin = property->origin,
        .is_final = property->is_final,
    };
    g_array_append_val(gathering->definitions, definition);
    gathering->n_scheduler_keys += g_str_has_prefix(property->name, YS_CAPACITY_PREFIX);
}

/* Includes: of local files only, without cycles, and within bounds */

/* True for an address that Hadoop would fetch from the network. */
static bool is_remote(const char *href)
{
    g_autofree char *scheme = g_uri_parse_scheme(href);
    return scheme && !g_str_equal(scheme, "file");
}

/* Devices and pipes do not count: reading one might never end. */
static char *if_regular(char *path)
{
    if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return path;
    g_free(path);
    return NULL;
}

/* The path of the local file that `href` means, or NULL if there is none. Like a ResourceManager,
 * which has its configuration folder on its class path, it looks beside the `top` file and then in
 * the working directory. */
static char *find_include(const char *top, const char *href)
{
    if (is_remote(href))
        return NULL;
    if (g_str_has_prefix(href, "file:"))
        return if_regular(g_filename_from_uri(href, NULL, NULL));
    g_autofree char *folder = g_path_get_dirname(top);
    char *beside =
        g_path_is_absolute(href) ? NULL : if_regular(g_build_filename(folder, href, NULL));
    return beside ? beside : if_regular(g_strdup(href));
}

static bool is_same_file(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool check_bounds(const Gathering *gathering, const File *file, YsOrigin origin,
                         GError **error)
{
    int depth = 0;
    for (const File *outer = file->parent; outer; outer = outer->parent, depth++) {
        if (is_same_file(file->path, outer->path))
            return ys_fail(error, origin, "%s includes itself. Remove this <include>", file->path);
    }
    if (depth > MAX_DEPTH || gathering->n_includes >= MAX_INCLUDES ||
        gathering->included_bytes > MAX_INCLUDED_BYTES)
        return ys_fail(error, origin,
                       "the includes go past %d files, %d levels or %d MiB. Merge the files",
                       MAX_INCLUDES, MAX_DEPTH, MAX_INCLUDED_BYTES >> 20);
    return true;
}

static bool start_include(Reader *reader, const YsXmlTag *tag, GError **error)
{
    g_autofree char *href = ys_xml_attribute(tag, "href");
    if (!href)
        return true;
    Gathering *gathering = reader->gathering;
    g_autofree char *path = find_include(gathering->source->name, href);
    if (!path) {
        replace(&reader->missing, g_steal_pointer(&href));
        reader->include_origin = tag->origin;
        return true;
    }
    File file = {g_string_chunk_insert_const(gathering->strings, path), reader->file};
    if (!check_bounds(gathering, &file, tag->origin, error))
        return false;
    ys_note_file_read(gathering->source->files_read, path);
    g_autoptr(GString) bytes = ys_file_read(path, MAX_INCLUDED_BYTES, error);
    gathering->n_includes++;
    gathering->included_bytes += bytes ? bytes->len : 0;
    return bytes && read_file(gathering, &file, bytes, error);
}

static bool refuse_missing_include(const Reader *reader, GError **error)
{
    if (is_remote(reader->missing))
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
        ys_findings_addf(reader->gathering->source->findings,
                         ys_input_warning("include-fallback", reader->include_origin,
                                          "If the cluster has that file, include a local copy"),
                         "the included %s is no local file, so its fallback is used",
                         reader->missing);
    replace(&reader->missing, NULL);
    reader->in_fallback = false;
    return true;
}

/* Elements */

/* Hadoop ignores text between properties, so it would take every branch of a template's "if", and
 * its loops once. */
static bool check_loose_text(const YsXmlTag *tag, GError **error)
{
    const char *variable = strstr(tag->text, "${");
    const char *found = variable ? variable : ys_template_find(tag->text);
    YsOrigin origin = tag->origin;
    for (const char *at = found; at && *at; at++)
        origin.line -= *at == '\n';
    return !found || ys_refuse_template(found, origin, error);
}

static bool start_element(Reader *reader, const YsXmlTag *tag, GError **error)
{
    static const char *const with_text[] = {"name", "value", "final", "source", "tag", NULL};
    if (!reader->root)
        reader->root = g_strdup(tag->name);
    if (g_str_equal(tag->name, "name"))
        reader->property.origin = tag->origin;
    if (g_strv_contains(with_text, tag->name))
        g_string_truncate(reader->text, 0);
    else if (g_str_equal(tag->name, "property"))
        start_property(&reader->property, tag);
    else if (g_str_equal(tag->name, "fallback"))
        reader->in_fallback = true;
    else if (g_str_equal(tag->name, "include"))
        return start_include(reader, tag, error);
    return true;
}

static bool end_element(Reader *reader, const char *name, GError **error)
{
    const char *text = reader->text->str;
    if (g_str_equal(name, "name") && *text)
        replace(&reader->property.name, g_strstrip(g_strdup(text)));
    else if (g_str_equal(name, "value") && *text)
        replace(&reader->property.value, g_strdup(text));
    else if (g_str_equal(name, "final"))
        reader->property.is_final = g_str_equal(text, "true");
    else if (g_str_equal(name, "property"))
        end_property(reader);
    else if (g_str_equal(name, "include"))
        return end_include(reader, error);
    return true;
}

static bool on_tag(void *data, const YsXmlTag *tag, GError **error)
{
    static const char *const structure[] = {"property", "configuration", "include", "fallback",
                                            NULL};
    Reader *reader = data;
    if (reader->text_depth == 0 && !check_loose_text(tag, error))
        return false;
    if (!g_strv_contains(structure, tag->name))
        reader->text_depth += tag->is_end ? -1 : 1;
    g_string_append(reader->text, tag->text);
    return tag->is_end ? end_element(reader, tag->name, error) : start_element(reader, tag, error);
}

/* Hadoop would take any XML for an empty configuration, but then the user meant another file. */
static bool check_is_configuration(const Reader *reader, GError **error)
{
    if (reader->file->parent || g_strcmp0(reader->root, "configuration") == 0 ||
        reader->gathering->definitions->len > 0)
        return true;
    return ys_fail(error, (YsOrigin){reader->file->path, 0},
                   "holds <%s>, and no Hadoop properties. Give capacity-scheduler.xml or "
                   "yarn-site.xml",
                   reader->root);
}

static bool read_file(Gathering *gathering, const File *file, const GString *bytes, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Reader reader = {.gathering = gathering, .file = file, .text = text};
    bool is_read = ys_xml_parse(bytes, file->path, on_tag, &reader, YS_ERROR_REFUSED, error) &&
                   check_is_configuration(&reader, error);
    g_free(reader.root);
    g_free(reader.property.name);
    g_free(reader.property.value);
    g_free(reader.missing);
    return is_read;
}

static int match_hadoop_xml(const char *text)
{
    return text[strspn(text, " \t\n")] == '<' ? YS_MATCH_CERTAIN : YS_MATCH_NONE;
}

/* By the file's name, or else by what most of its keys are. */
static YsLayer choose_layer(const Gathering *gathering)
{
    g_autofree char *name = g_path_get_basename(gathering->source->name);
    if (strstr(name, "capacity-scheduler"))
        return YS_LAYER_SCHEDULER;
    if (strstr(name, "yarn-site") || strstr(name, "resource-types"))
        return YS_LAYER_SITE;
    return 2 * gathering->n_scheduler_keys > gathering->definitions->len ? YS_LAYER_SCHEDULER
                                                                         : YS_LAYER_SITE;
}

static bool read_hadoop_xml(const YsInputFile *source, GError **error)
{
    g_autoptr(GArray) definitions = g_array_new(FALSE, FALSE, sizeof(YsSetting));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(16384);
    Gathering gathering = {source, definitions, .strings = strings};
    if (!read_file(&gathering, &(File){source->name, NULL}, source->bytes, error))
        return false;
    YsLayer layer = choose_layer(&gathering);
    ys_draft_note_file(source->draft, layer, source->name);
    for (guint i = 0; i < definitions->len; i++) {
        YsSetting *definition = &g_array_index(definitions, YsSetting, i);
        definition->layer = layer;
        ys_draft_put(source->draft, definition);
    }
    return true;
}

YsDraft *ys_hadoop_xml_parse(const GString *bytes, const char *name, GError **error)
{
    g_autoptr(YsDraft) draft = ys_draft_new();
    YsInputFile source = {.name = name, .bytes = bytes, .draft = draft};
    return read_hadoop_xml(&source, error) ? g_steal_pointer(&draft) : NULL;
}

const YsInputFormat YS_HADOOP_XML_INPUT = {match_hadoop_xml, read_hadoop_xml,
                                           .name_pattern = "*.xml", .is_configuration = true,
                                           .decodes_itself = true};
