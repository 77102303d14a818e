/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The inputs that are written on the command line itself: --nodes, --stream, --hadoop, --set and
 * --unset. */
#include <string.h>

#include "base/text/split.h"
#include "sim/input/groups.h"
#include "sim/input/steps.h"

/* [COUNTx]MEMORY/VCORES[/GPUS][@LABEL]. The values are checked like those from any other place. */
#define NODES_PATTERN                                                                              \
    "^\\s*(?:(?<count>[^x*/@]+)[x*])?(?<memory>[^x*/@]+)/(?<vcores>[^/@]+)"                        \
    "(?:/(?<gpus>[^/@]+))?(?:@(?<label>[^@]+))?$"

static char *fetch(const GMatchInfo *match, const char *part)
{
    char *text = g_match_info_fetch_named(match, part);
    return text ? g_strstrip(text) : g_strdup("");
}

static bool add_nodes(const char *text, YsDraft *draft, GError **error)
{
    static const char *const parts[] = {"count", "memory", "vcores", "gpus", "label"};
    const YsOrigin origin = {"--nodes", 0};
    g_autoptr(GRegex) pattern = g_regex_new(NODES_PATTERN, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match))
        return ys_fail(error, origin,
                       "'%.60s' is no group of nodes. Write COUNTxMEMORY/VCORES, as in 20x64g/16, "
                       "or 4x128g/32/8@gpu with 8 GPUs and a label",
                       text);
    g_autofree char *label = fetch(match, "label");
    g_autofree char *name = ys_draft_name_node_group(draft, label);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *value = fetch(match, parts[i]);
        if (*value && !ys_group_define(draft, "nodes", name, parts[i], value, origin, error))
            return false;
    }
    return true;
}

static bool add_stream(const char *text, YsDraft *draft, GError **error)
{
    const YsOrigin origin = {"--stream", 0};
    g_auto(GStrv) words = ys_pairs_split(text, origin, error);
    if (!words)
        return false;
    if (!words[0])
        return ys_fail(
            error, origin,
            "is empty. Give KEY=VALUE pairs, as in 'queue=etl rate=30/h duration=10min'");
    g_autofree char *name = ys_name_stream(draft, NULL, origin, NULL);
    for (char **pair = words; *pair; pair += 2) {
        if (!ys_group_define(draft, "stream", name, ys_ini_spell_key(pair[0]), pair[1], origin,
                             error))
            return false;
    }
    return true;
}

static bool add_each(const char *const *texts, bool (*add)(const char *, YsDraft *, GError **),
                     YsDraft *draft, GError **error)
{
    for (; texts && *texts; texts++) {
        if (!add(*texts, draft, error))
            return false;
    }
    return true;
}

/* A value keeps its spaces, since in an ACL they have a meaning. */
bool ys_input_edits_apply(const char *option, const char *const *sets, const char *const *unsets,
                          YsDraft *draft, YsFindings *findings, GError **error)
{
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(YsEdit));
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *unset = unsets; unset && *unset; unset++) {
        YsEdit edit = {*unset, NULL, {"--unset", 0}};
        g_array_append_val(edits, edit);
    }
    for (const char *const *set = sets; set && *set; set++) {
        const YsOrigin origin = {option, 0};
        const char *equals = strchr(*set, '=');
        if (!equals || equals == *set)
            return ys_fail(error, origin,
                           "'%s' is not KEY=VALUE. Write it like root.etl.capacity=40", *set);
        char *key = g_strstrip(g_strndup(*set, (gsize)(equals - *set)));
        g_ptr_array_add(keys, key);
        YsEdit edit = {key, equals + 1, origin};
        g_array_append_val(edits, edit);
    }
    return edits->len == 0 ||
           ys_draft_edit(draft, &g_array_index(edits, YsEdit, 0), edits->len, findings, error);
}

bool ys_input_options_apply(const YsInputs *inputs, YsDraft *draft, YsFindings *findings,
                            GError **error)
{
    if (inputs->nodes && inputs->nodes[0])
        ys_draft_drop_nodes(draft);
    if (inputs->hadoop &&
        !ys_draft_define(draft, "hadoop", inputs->hadoop, (YsOrigin){"--hadoop", 0}, error))
        return false;
    return add_each(inputs->nodes, add_nodes, draft, error) &&
           add_each(inputs->streams, add_stream, draft, error) &&
           ys_input_edits_apply("--set", inputs->sets, inputs->unsets, draft, findings, error);
}
