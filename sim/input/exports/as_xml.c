/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/input/input.h"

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
