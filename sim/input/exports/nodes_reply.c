/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The ResourceManager's reply to /ws/v1/cluster/nodes, in JSON or XML. */
#include "sim/input/exports/census.h"
#include "sim/input/exports/document.h"
#include "sim/input/exports/exports.h"
#include "sim/input/exports/opening.h"
#include "sim/input/xml/document.h"

enum {
    NODE_MANAGER_VCORES = 8 /* the default of yarn.nodemanager.resource.cpu-vcores */
};

static void leave_out(YsCensus *census, const char *state, YsOrigin origin)
{
    g_autofree char *message = g_strdup_printf("left out: the state is %.40s, not RUNNING", state);
    ys_census_remark(census,
                     (YsFinding){.id = "skipped",
                                 .severity = YS_SEVERITY_WARNING,
                                 .origin = origin,
                                 .message = message,
                                 .fix = "To count such nodes, give --nodes or a nodes.csv"});
}

static void assume(YsCensus *census, const char *message, const char *fix, YsOrigin origin)
{
    ys_census_remark(census, (YsFinding){"assumed", YS_SEVERITY_NOTE, .origin = origin,
                                         .message = message, .fix = fix});
}

static void tell_assumptions(YsCensus *census, const json_t *entry, const YsListedNode *node,
                             bool is_new)
{
    if (is_new)
        assume(census, "in the state NEW, taken to be running",
               "To leave such nodes out, save /ws/v1/cluster/nodes?states=RUNNING", node->origin);
    if (!json_object_get(entry, "availableVirtualCores"))
        assume(census, "without vcores, taken to have 8",
               "Change it with --set nodes.NAME.vcores=N", node->origin);
    if (!node->label || !*node->label)
        return;
    g_autofree char *message = g_strdup_printf(
        "with the label %.60s, taken to be exclusive, since the reply does not say", node->label);
    assume(census, message, "If it is not, add --set nodes.NAME.exclusive=false", node->origin);
}

static bool read_total(const json_t *entry, const char *used_key, const char *free_key,
                       YsOrigin origin, int64_t *total, GError **error)
{
    int64_t used = 0;
    bool is_read = ys_node_amount(entry, used_key, origin, &used, error) &&
                   ys_node_amount(entry, free_key, origin, total, error);
    *total += used;
    return is_read;
}

static bool add_node(YsCensus *census, const json_t *entry, YsOrigin origin, GError **error)
{
    const char *written = ys_member_string(entry, "state");
    g_autofree char *state = written ? g_strstrip(g_ascii_strup(written, -1)) : NULL;
    bool is_new = g_strcmp0(state, "NEW") == 0;
    if (state && !is_new && !g_str_equal(state, "RUNNING")) {
        leave_out(census, state, origin);
        return true;
    }
    if (!json_object_get(entry, "availMemoryMB"))
        return ys_fail(error, origin, "a node has no availMemoryMB. Save the whole reply again");
    const json_t *labels = json_object_get(entry, "nodeLabels");
    YsListedNode node = {
        .id = ys_member_string(entry, "id"),
        .vcores = NODE_MANAGER_VCORES,
        .label = json_string_value(json_is_array(labels) ? json_array_get(labels, 0) : labels),
        .origin = origin};
    if (!read_total(entry, "usedMemoryMB", "availMemoryMB", origin, &node.memory, error) ||
        !read_total(entry, "usedVirtualCores", "availableVirtualCores", origin, &node.vcores,
                    error))
        return false;
    /* The reply has sizes only for the nodes that the scheduler knows. */
    if (is_new && node.memory == 0) {
        leave_out(census, state, origin);
        return true;
    }
    tell_assumptions(census, entry, &node, is_new);
    ys_census_add(census, &node);
    return true;
}

int ys_nodes_json_match(const char *text)
{
    /* What jq has cut out of a reply may begin like a topology. */
    if (ys_is_json(text) && ys_opening_has(text, "\"availMemoryMB\""))
        return YS_MATCH_BY_ROOT;
    const char *nodes = ys_json_opens_with(text, "nodes");
    bool is_match = nodes ? *nodes != '[' : ys_json_opens_with(text, "node") != NULL;
    return is_match ? YS_MATCH_CERTAIN : YS_MATCH_NONE;
}

/* Goes down through "nodes", "node" and lists, any of which a reply may lack. */
static bool add_all(YsCensus *census, const YsDocument *document, json_t *value, GError **error)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!add_all(census, document, json_array_get(value, i), error))
            return false;
    }
    json_t *inner = json_object_get(value, json_object_get(value, "nodes") ? "nodes" : "node");
    if (inner)
        return add_all(census, document, inner, error);
    return json_object_size(value) == 0 ||
           add_node(census, value, ys_document_find(document, value, "id"), error);
}

bool ys_nodes_json_read(const YsSource *source, GError **error)
{
    g_auto(YsDocument) document = {0};
    g_autoptr(YsCensus) census = ys_census_new(source);
    return ys_document_parse(&document, source, error) &&
           add_all(census, &document, document.values, error) && ys_census_finish(census, error);
}

/* Each <node> becomes the object that the JSON reply would have. */
typedef struct {
    YsCensus *census;
    json_t *entry;
    GString *text;
    YsOrigin origin;
} XmlReader;

static bool on_start(void *data, const char *name, G_GNUC_UNUSED const YsXmlAttributes *attributes,
                     YsOrigin origin, G_GNUC_UNUSED GError **error)
{
    XmlReader *reader = data;
    g_string_truncate(reader->text, 0);
    if (g_str_equal(name, "node")) {
        json_object_clear(reader->entry);
        reader->origin.line = origin.line;
    }
    return true;
}

static void on_text(void *data, const char *text, size_t length)
{
    const XmlReader *reader = data;
    g_string_append_len(reader->text, text, (gssize)length);
}

static bool on_end(void *data, const char *name, G_GNUC_UNUSED YsOrigin origin, GError **error)
{
    const XmlReader *reader = data;
    if (g_str_equal(name, "node"))
        return add_node(reader->census, reader->entry, reader->origin, error);
    if (!json_object_get(reader->entry, name))
        json_object_set_new(reader->entry, name, json_string(g_strstrip(reader->text->str)));
    g_string_truncate(reader->text, 0);
    return true;
}

int ys_nodes_xml_match(const char *text)
{
    bool is_match = ys_xml_opens_with(text, "nodes") || ys_xml_opens_with(text, "node");
    return is_match ? YS_MATCH_BY_ROOT : YS_MATCH_NONE;
}

bool ys_nodes_xml_read(const YsSource *source, GError **error)
{
    static const YsXmlHandler handler = {on_start, on_text, on_end};
    g_autoptr(YsCensus) census = ys_census_new(source);
    g_autoptr(GString) text = g_string_new(NULL);
    json_auto_t *entry = json_object();
    XmlReader reader = {census, entry, text, {source->name, 0}};
    return ys_xml_parse(source->bytes, source->name, &handler, &reader, YS_ERROR_INPUT, error) &&
           ys_census_finish(census, error);
}
