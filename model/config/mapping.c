/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rules that choose a queue for a submission. They have three notations: `queue-mappings`, a
 * list by application name, and JSON. All become YsRule, which model/admission/ applies. */
#include <jansson.h>

#include "model/config/internal.h"

#define RULE_KINDS "yarn.scheduler.queue-placement-rules"

/* --- Rules in JSON --- */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static const struct {
    const char *name;
    YsAction action;
    const char *target; /* if it does not come from a field */
    const char *field;
    bool takes_parent;
} POLICIES[] = {
    {"specified", YS_ACTION_PLACE, "%specified", NULL, false},
    {"user", YS_ACTION_PLACE, "%user", NULL, true},
    {"primaryGroup", YS_ACTION_PLACE, "%primary_group", NULL, true},
    {"secondaryGroup", YS_ACTION_PLACE, "%secondary_group", NULL, true},
    {"primaryGroupUser", YS_ACTION_PLACE, "%primary_group.%user", NULL, true},
    {"secondaryGroupUser", YS_ACTION_PLACE, "%secondary_group.%user", NULL, true},
    {"applicationName", YS_ACTION_PLACE, "%application", NULL, true},
    {"defaultQueue", YS_ACTION_PLACE, "%default", NULL, false},
    {"custom", YS_ACTION_PLACE, NULL, "customPlacement", false},
    {"setDefaultQueue", YS_ACTION_SET_DEFAULT, NULL, "value", false},
    {"reject", YS_ACTION_REJECT, "", NULL, false},
};

static const char *field(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

static bool field_is(const json_t *object, const char *name, const char *value)
{
    return g_strcmp0(field(object, name), value) == 0;
}

/* Each of these returns what the rule lacks, or NULL. */
static const char *read_match(YsReader *reader, const json_t *object, YsRule *rule)
{
    const char *source = field(object, "matches");
    if (!source || !*source)
        return "a \"matches\" that is not empty";
    rule->source = ys_reader_keep(reader, source);
    bool is_any = g_str_equal(source, "*");
    if (field_is(object, "type", "user"))
        rule->match = is_any ? YS_MATCH_ALL : YS_MATCH_USER;
    else if (field_is(object, "type", "group"))
        rule->match = YS_MATCH_GROUP;
    else if (field_is(object, "type", "application"))
        rule->match = YS_MATCH_APPLICATION;
    else
        return "a \"type\" of user, group or application";
    return is_any && rule->match == YS_MATCH_GROUP ? "a group's name in place of \"*\"" : NULL;
}

static const char *read_policy(YsReader *reader, const json_t *object, YsRule *rule)
{
    for (size_t i = 0; i < G_N_ELEMENTS(POLICIES); i++) {
        if (!field_is(object, "policy", POLICIES[i].name))
            continue;
        const char *target =
            POLICIES[i].field ? field(object, POLICIES[i].field) : POLICIES[i].target;
        if (!target)
            return "a \"customPlacement\" for custom, or a \"value\" for setDefaultQueue";
        const char *parent = POLICIES[i].takes_parent ? field(object, "parentQueue") : NULL;
        g_autofree char *path = parent ? g_strconcat(parent, ".", target, NULL) : g_strdup(target);
        rule->action = POLICIES[i].action;
        rule->target = ys_reader_keep(reader, path);
        rule->may_create = !field_is(object, "policy", "defaultQueue") &&
                           !json_is_false(json_object_get(object, "create")) &&
                           !field_is(object, "create", "false");
        return NULL;
    }
    return "a \"policy\" such as specified, user, primaryGroup, defaultQueue, custom or reject";
}

static const char *read_fallback(const json_t *object, YsRule *rule)
{
    if (field_is(object, "fallbackResult", "placeDefault"))
        rule->fallback = YS_ACTION_PLACE_IN_DEFAULT;
    else if (field_is(object, "fallbackResult", "reject"))
        rule->fallback = YS_ACTION_REJECT;
    else if (field(object, "fallbackResult") && !field_is(object, "fallbackResult", "skip"))
        return "a \"fallbackResult\" of skip, reject or placeDefault";
    return NULL;
}

static void read_rule(YsReader *reader, const YsSetting *setting, const json_t *object,
                      size_t number, GArray *rules)
{
    YsRule rule = {.setting = setting, .fallback = YS_ACTION_SKIP};
    const char *lack = read_match(reader, object, &rule);
    lack = lack ? lack : read_policy(reader, object, &rule);
    lack = lack ? lack : read_fallback(object, &rule);
    if (!lack) {
        g_array_append_val(rules, rule);
        return;
    }
    g_autofree char *fix = g_strconcat("Give it ", lack, NULL);
    ys_refuse(reader, setting, fix, "rule %zu is incomplete", number);
}

/* By now, the text of a `mapping-rule-json-file` that was found is in `mapping-rule-json`. */
static void read_json(YsReader *reader, GArray *rules)
{
    YsValue value = ys_read(reader, NULL, "mapping-rule-json");
    YsValue file = ys_read(reader, NULL, "mapping-rule-json-file");
    if (!value.text) {
        if (file.text)
            ys_refuse(reader, file.setting,
                      "Put the file there or beside the configuration, or set mapping-rule-json",
                      "it cannot read '%s'", file.text);
        return;
    }
    json_error_t problem;
    g_autoptr(json_t) document = json_loads(value.text, JSON_DISABLE_EOF_CHECK, &problem);
    const json_t *list = json_object_get(document, "rules");
    if (!json_is_object(document) || (list && !json_is_array(list)))
        ys_refuse(reader, value.setting, "Write JSON of the form {\"rules\": [...]}",
                  "it cannot read the rules: %s",
                  document ? "they are not in a list" : problem.text);
    for (size_t i = 0; i < json_array_size(list); i++)
        read_rule(reader, value.setting, json_array_get(list, i), i + 1, rules);
}

/* --- The targets that Hadoop refuses --- */

static bool is_variable(const char *part)
{
    static const char *const variables[] = {
        "%user", "%primary_group", "%secondary_group", "%application", "%specified", "%default",
        NULL};
    return g_strv_contains(variables, part);
}

/* Each of these returns what is wrong with the target, or NULL. */
static const char *check_fixed(const YsDirectory *directory, const char *target)
{
    g_autofree char *path = ys_path_from_root(directory, target);
    const YsQueueSpec *spec = ys_directory_find(directory, path);
    if (spec)
        return ys_spec_is_leaf(spec) ? NULL : "is a parent queue";
    if (ys_directory_is_ambiguous(directory, target))
        return "is the name of several queues";
    return path && ys_path_is_creatable(directory, path) ? NULL : "does not exist";
}

/* Only the names before the first variable can be checked. */
static const char *check_stem(const YsDirectory *directory, const char *stem)
{
    g_autofree char *path = ys_path_from_root(directory, stem);
    if (!path)
        return "starts with a name that is unknown or ambiguous";
    const YsQueueSpec *spec = ys_directory_find(directory, path);
    if (spec)
        return ys_spec_is_leaf(spec) ? "lies under a leaf" : NULL;
    g_autofree char *parent = ys_path_parent(path);
    spec = ys_directory_find(directory, parent);
    return spec && ys_spec_creates_queues(spec) ? NULL : "lies under no queue";
}

static const char *check_with_variables(const YsDirectory *directory, const char *target)
{
    g_auto(GStrv) parts = g_strsplit(target, ".", -1);
    size_t length = 0;
    for (char **part = parts; *part; part++) {
        if (!**part)
            return "has an empty name in it";
        if (is_variable(*part)) {
            g_autofree char *stem = g_strndup(target, length > 0 ? length - 1 : 0);
            return length == 0 ? NULL : check_stem(directory, stem);
        }
        length += strlen(*part) + 1;
    }
    return check_fixed(directory, target);
}

static bool is_group_variable(const char *name)
{
    return g_str_equal(name, "%primary_group") || g_str_equal(name, "%secondary_group");
}

/* For versions before the rule engine. A fixed target must be a leaf; any other must lie right
 * under a managed parent, or under a group's variable where the version has those. */
static const char *check_simple(const YsVersion *version, const YsDirectory *directory,
                                const YsRule *rule)
{
    bool knows_groups = version->mapping == YS_MAPPING_IF_IT_EXISTS;
    g_autofree char *parent_name = ys_path_parent(rule->target);
    const char *leaf = ys_path_leaf(rule->target);
    bool is_fixed = !strstr(leaf, "%user") && !strstr(leaf, "%primary_group") &&
                    !(knows_groups && strstr(leaf, "%secondary_group"));
    const YsQueueSpec *spec =
        ys_directory_find(directory, version->knows_full_paths ? rule->target : leaf);
    if (is_fixed && spec)
        return ys_spec_is_leaf(spec) ? NULL : "is a parent queue";
    if (!parent_name)
        return is_fixed ? "does not exist, or is the name of several queues" : NULL;
    if (knows_groups && rule->match != YS_MATCH_APPLICATION && is_group_variable(parent_name))
        return NULL;
    const YsQueueSpec *parent = ys_directory_find(directory, parent_name);
    return parent && parent->kind == YS_QUEUE_MANAGED_PARENT
               ? NULL
               : "is under no queue that creates leaves";
}

/* Refuses a rule whose target can never be used. */
static void check_target(YsReader *reader, const YsDirectory *directory, const YsRule *rule)
{
    if (rule->action != YS_ACTION_PLACE)
        return;
    const char *fault = reader->version->mapping == YS_MAPPING_RULES
                            ? check_with_variables(directory, rule->target)
                            : check_simple(reader->version, directory, rule);
    if (fault)
        ys_refuse(reader, rule->setting,
                  "Name a leaf, or a queue under a parent that creates queues",
                  "the target '%s' %s", rule->target, fault);
}

/* --- Lists, and the choice of notation --- */

/* Reads a list of u:USER:QUEUE and g:GROUP:QUEUE, or else of APPLICATION_NAME:QUEUE. */
static void read_list(YsReader *reader, YsValue value, bool is_by_user, GArray *rules)
{
    g_auto(GStrv) mappings = ys_split_trimmed(value.text, ",");
    for (char **mapping = mappings; *mapping; mapping++) {
        g_auto(GStrv) parts = ys_split_trimmed(*mapping, ":");
        if (g_strv_length(parts) != (is_by_user ? 3 : 2) ||
            (is_by_user && !g_str_equal(parts[0], "u") && !g_str_equal(parts[0], "g"))) {
            ys_refuse(reader, value.setting,
                      is_by_user ? "Write u:USER:QUEUE or g:GROUP:QUEUE, with commas between"
                                 : "Write NAME:QUEUE, with commas between",
                      "it cannot read the mapping '%s'", *mapping);
            continue;
        }
        YsRule rule = {
            .match = YS_MATCH_APPLICATION,
            .source = ys_reader_keep(reader, parts[is_by_user]),
            .action = YS_ACTION_PLACE,
            .target = ys_reader_keep(reader, parts[is_by_user + 1]),
            .may_create = true,
            .fallback = YS_ACTION_PLACE_IN_DEFAULT,
            .setting = value.setting,
        };
        if (is_by_user && *parts[0] == 'g')
            rule.match = YS_MATCH_GROUP;
        else if (is_by_user)
            rule.match = g_str_equal(rule.source, "%user") ? YS_MATCH_ALL : YS_MATCH_USER;
        g_array_append_val(rules, rule);
    }
}

static void read_user_mappings(YsReader *reader, GArray *rules)
{
    read_list(reader, ys_read(reader, NULL, "queue-mappings"), true, rules);
}

static void read_name_mappings(YsReader *reader, GArray *rules)
{
    read_list(reader, ys_read_key(reader, RULE_KINDS ".app-name"), false, rules);
}

static void read_either_format(YsReader *reader, GArray *rules)
{
    YsValue format = ys_read(reader, NULL, "mapping-rule-format");
    if (g_strcmp0(format.text, "json") == 0) {
        read_json(reader, rules);
    } else if (!format.text || g_str_equal(format.text, "legacy")) {
        read_user_mappings(reader, rules);
        read_name_mappings(reader, rules);
    } else {
        ys_refuse(reader, format.setting, "Write legacy or json", "'%s' is no format", format.text);
    }
}

/* `queue-placement-rules` lists the kinds of rule in the order in which they are tried. Versions
 * with the rule engine have one engine for both built-in kinds, so naming either switches on both.
 */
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
        check_target(reader, directory, &g_array_index(mappings.rules, YsRule, i));
    return mappings;
}
