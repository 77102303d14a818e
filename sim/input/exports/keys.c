/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Puts the keys of an export into the draft, and writes them back as XML. */
#include "sim/input/exports/keys.h"

#include <string.h>

#include "sim/input/opening.h"
#include "sim/scenario/draft.h"

bool ys_layer_of_file(const char *name, YsLayer *layer)
{
    g_autofree char *stem = g_ascii_strdown(name ? name : "", -1);
    if (g_str_has_suffix(stem, ".xml"))
        *strrchr(stem, '.') = '\0';
    *layer = g_str_equal(stem, "capacity-scheduler") ? YS_LAYER_SCHEDULER : YS_LAYER_SITE;
    return *layer == YS_LAYER_SCHEDULER || g_str_equal(stem, "yarn-site") ||
           g_str_equal(stem, "resource-types");
}

YsLayer ys_layer_of_key(const char *key)
{
    return g_str_has_prefix(key, YS_CAPACITY_PREFIX) ? YS_LAYER_SCHEDULER : YS_LAYER_SITE;
}

bool ys_keys_add(YsKeys *keys, YsSetting setting, GError **error)
{
    keys->count++;
    if (!setting.value || !*setting.value)
        return true;
    /* Ambari leaves placeholders in paths and addresses, where they do no harm. */
    bool must_be_plain = g_str_has_prefix(setting.key, "yarn.scheduler.");
    if (must_be_plain && (!ys_check_rendered(setting.key, setting.origin, error) ||
                          !ys_check_rendered(setting.value, setting.origin, error)))
        return false;
    ys_draft_note_file(keys->source->draft, setting.layer, keys->source->name);
    ys_draft_put(keys->source->draft, &setting);
    return true;
}

bool ys_keys_add_member(YsKeys *keys, YsSetting setting, const json_t *value, GError **error)
{
    g_autofree char *text = ys_scalar_text(value);
    if (!text && value && !json_is_null(value) && g_str_has_prefix(setting.key, "yarn.scheduler."))
        return ys_fail(error, setting.origin,
                       "%s has no plain value, as in a template that was not rendered. Write the "
                       "value in",
                       setting.key);
    setting.value = text;
    return ys_keys_add(keys, setting, error);
}

bool ys_keys_add_file(YsKeys *keys, const YsDocument *document, const char *file,
                      json_t *properties, GError **error)
{
    YsLayer layer = YS_LAYER_SITE;
    if (!ys_layer_of_file(file, &layer))
        return true;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (properties, key, value) {
        YsSetting setting = {key, .origin = ys_document_find(document, properties, key),
                             .layer = layer};
        /* Ambari also describes a file by its "tag" and "version". */
        if (strchr(key, '.') && !ys_keys_add_member(keys, setting, value, error))
            return false;
    }
    return true;
}

GString *ys_export_as_xml(const YsSettings *settings, const char *path, YsLayer layer)
{
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<configuration>\n");
    g_autoptr(GPtrArray) definitions = ys_settings_list_definitions(settings);
    for (guint i = 0; i < definitions->len; i++) {
        const YsSetting *setting = definitions->pdata[i];
        if (setting->layer != layer || !setting->value ||
            g_strcmp0(setting->origin.file, path) != 0)
            continue;
        g_autofree char *fields = g_markup_printf_escaped(
            "    <name>%s</name>\n    <value>%s</value>\n", setting->key, setting->value);
        g_string_append_printf(xml, "  <property>\n%s%s  </property>\n", fields,
                               setting->is_final ? "    <final>true</final>\n" : "");
    }
    return g_string_append(xml, "</configuration>\n");
}
