/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/config/mapping.h"

#define RULE_KINDS "yarn.scheduler.queue-placement-rules"

static void add_mapping(YsReader *reader, GArray *rules, const YsSetting *setting, YsMatch match,
                        char **source_and_target)
{
    bool is_for_all = match == YS_MATCH_USER && g_str_equal(source_and_target[0], "%user");
    YsRule rule = {
        .match = is_for_all ? YS_MATCH_ALL : match,
        .source = ys_reader_keep(reader, source_and_target[0]),
        .action = YS_ACTION_PLACE,
        .target = ys_reader_keep(reader, source_and_target[1]),
        .may_create = true,
        .fallback = YS_ACTION_PLACE_IN_DEFAULT,
        .setting = setting,
    };
    g_array_append_val(rules, rule);
}

static void read_user_mappings(YsReader *reader, GArray *rules)
{
    YsValue value = ys_read(reader, NULL, "queue-mappings");
    g_auto(GStrv) mappings = ys_split_trimmed(value.text ? value.text : "", ",");
    for (char **mapping = mappings; *mapping; mapping++) {
        g_auto(GStrv) parts = ys_split_trimmed(*mapping, ":");
        if (g_strv_length(parts) == 3 && (g_str_equal(parts[0], "u") || g_str_equal(parts[0], "g")))
            add_mapping(reader, rules, value.setting,
                        *parts[0] == 'u' ? YS_MATCH_USER : YS_MATCH_GROUP, parts + 1);
        else
            ys_refuse(reader, value.setting,
                      "Write u:USER:QUEUE or g:GROUP:QUEUE, with commas between",
                      "it cannot read the mapping '%s'", *mapping);
    }
}

static void read_name_mappings(YsReader *reader, GArray *rules)
{
    YsValue value = ys_read_key(reader, RULE_KINDS ".app-name");
    g_auto(GStrv) mappings = ys_split_trimmed(value.text ? value.text : "", ",");
    for (char **mapping = mappings; *mapping; mapping++) {
        g_auto(GStrv) parts = ys_split_trimmed(*mapping, ":");
        if (g_strv_length(parts) == 2)
            add_mapping(reader, rules, value.setting, YS_MATCH_APPLICATION, parts);
        else
            ys_refuse(reader, value.setting, "Write NAME:QUEUE, with commas between",
                      "it cannot read the mapping '%s'", *mapping);
    }
}

static void read_either_format(YsReader *reader, GArray *rules)
{
    YsValue format = ys_read(reader, NULL, "mapping-rule-format");
    if (g_strcmp0(format.text, "json") == 0) {
        ys_mappings_read_json(reader, rules);
    } else if (!format.text || g_str_equal(format.text, "legacy")) {
        read_user_mappings(reader, rules);
        read_name_mappings(reader, rules);
    } else {
        ys_refuse(reader, format.setting, "Write legacy or json", "'%s' is no format", format.text);
    }
}

/* Where there is one engine for all rules, naming either built-in kind switches on both. */
static void read_kinds(YsReader *reader, YsMappings *mappings)
{
    GArray *rules = mappings->rules;
    YsValue value = ys_read_key(reader, RULE_KINDS);
    g_auto(GStrv) kinds = ys_split_trimmed(value.text ? value.text : "user-group", ",");
    bool has_one_engine = reader->version->mapping == YS_MAPPING_RULES;
    bool names_built_in = false;
    bool has_users = reader->version->always_maps_users_first;
    if (has_users)
        read_user_mappings(reader, rules);
    for (char **kind = kinds; *kind; kind++) {
        bool is_by_user = g_str_equal(*kind, "user-group");
        bool is_custom = !is_by_user && !g_str_equal(*kind, "app-name");
        mappings->has_custom_rule |= is_custom;
        if (g_strv_contains((const char *const *)kind + 1, *kind))
            ys_refuse(reader, value.setting, "Name each kind once", "it names '%s' twice", *kind);
        else if (is_custom && !strchr(*kind, '.'))
            ys_refuse(reader, value.setting, "Write user-group, app-name or a class's full name",
                      "'%s' is no kind of rule", *kind);
        else if (is_custom)
            ys_warn_not_modelled(reader, value.setting, "a placement rule of your own",
                                 "only user-group and app-name apply");
        else if (has_one_engine)
            names_built_in = true;
        else if (!is_by_user)
            read_name_mappings(reader, rules);
        else if (!has_users)
            read_user_mappings(reader, rules);
    }
    if (names_built_in)
        read_either_format(reader, rules);
}

YsMappings ys_mappings_read(YsReader *reader, const YsDirectory *directory)
{
    reader->queue = NULL;
    YsMappings mappings = {
        .rules = g_array_new(FALSE, FALSE, sizeof(YsRule)),
        .override_request =
            ys_value_bool(ys_read(reader, NULL, "queue-mappings-override.enable"), false),
    };
    read_kinds(reader, &mappings);
    for (guint i = 0; i < mappings.rules->len; i++)
        ys_mappings_check(reader, directory, &g_array_index(mappings.rules, YsRule, i));
    return mappings;
}
