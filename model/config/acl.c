/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Access control lists: who may submit to a queue or administer it, and with which priorities. */
#include "model/config/internal.h"

static int by_name(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static YsAclNames read_names(const char *text)
{
    YsAclNames names = {.listed = ys_split_trimmed(text, ",")};
    names.count = g_strv_length(names.listed);
    names.sorted =
        (char **)g_memdup2((void *)names.listed, (names.count + 1) * sizeof *names.listed);
    qsort((void *)names.sorted, names.count, sizeof *names.sorted, by_name);
    return names;
}

static void clear_names(YsAclNames *names)
{
    g_strfreev(names->listed);
    g_free((void *)names->sorted);
    *names = (YsAclNames){0};
}

static bool has_name(const YsAclNames *names, const char *name)
{
    return names->count > 0 &&
           bsearch((const void *)&name, (void *)names->sorted, names->count, sizeof name, by_name);
}

/* The first space parts the users from the groups, so " admins" names a group and " " nobody. A "*"
 * on either side admits everyone. */
YsAcl ys_acl_parse(const char *text, const YsSetting *setting)
{
    g_auto(GStrv) parts = g_strsplit(text, " ", 2);
    YsAcl acl = {.setting = setting};
    for (char **part = parts; *part; part++)
        acl.admits_all |= g_str_equal(g_strstrip(*part), "*");
    if (acl.admits_all || !parts[0])
        return acl;
    acl.users = read_names(parts[0]);
    if (parts[1])
        acl.groups = read_names(parts[1]);
    return acl;
}

void ys_acl_clear(YsAcl *acl)
{
    clear_names(&acl->users);
    clear_names(&acl->groups);
}

bool ys_acl_admits(const YsAcl *acl, const YsUser *user)
{
    if (acl->admits_all || has_name(&acl->users, user->name))
        return true;
    for (const char *const *group = user->groups; *group; group++)
        if (has_name(&acl->groups, *group))
            return true;
    return false;
}

/* One entry while it is being read. Hadoop takes the first list of names for users and the second
 * for groups, whichever way they are tagged. */
typedef struct {
    YsPriorityGrant grant;
    const char *lists[2];
    int n_lists;
    bool has_most;
} Entry;

static bool read_field(Entry *entry, const char *name, const char *value)
{
    if (g_ascii_strcasecmp(name, "user") == 0 || g_ascii_strcasecmp(name, "group") == 0) {
        if (entry->n_lists < 2)
            entry->lists[entry->n_lists++] = value;
        return true;
    }
    if (g_ascii_strcasecmp(name, "max_priority") == 0) {
        entry->has_most = true;
        return ys_java_parse_int(value, 10, &entry->grant.most);
    }
    entry->grant.has_default = true;
    return g_ascii_strcasecmp(name, "default_priority") == 0 &&
           ys_java_parse_int(value, 10, &entry->grant.default_priority);
}

static bool parse_grant(const char *text, const YsSetting *setting, YsPriorityGrant *grant)
{
    Entry entry = {.lists = {"", ""}};
    g_auto(GStrv) fields = ys_split_trimmed(text, " ");
    for (char **field = fields; *field; field++) {
        char *equals = strchr(*field, '=');
        if (!equals || !equals[1])
            continue;
        *equals = '\0';
        if (!read_field(&entry, *field, equals + 1))
            return false;
    }
    if (!entry.has_most || entry.n_lists == 0)
        return false;
    g_autofree char *list = g_strconcat(entry.lists[0], " ", entry.lists[1], NULL);
    *grant = entry.grant;
    grant->acl = ys_acl_parse(list, setting);
    grant->default_priority = MAX(grant->default_priority, 0);
    return true;
}

static void clear_grant(void *grant)
{
    ys_acl_clear(&((YsPriorityGrant *)grant)->acl);
}

static int compare_grants(const void *a, const void *b)
{
    int32_t first = ((const YsPriorityGrant *)a)->most;
    int32_t second = ((const YsPriorityGrant *)b)->most;
    return (first < second) - (first > second);
}

/* Text outside the brackets is ignored, and no entry may grant more than the cluster's maximum. */
GArray *ys_priority_grants_read(YsReader *reader, YsValue value, int32_t cluster_most)
{
    if (!value.text)
        return NULL;
    g_autoptr(GArray) grants = g_array_new(FALSE, FALSE, sizeof(YsPriorityGrant));
    g_array_set_clear_func(grants, clear_grant);
    for (const char *open = strchr(value.text, '['); open; open = strchr(open, '[')) {
        size_t length = strcspn(++open, "]");
        g_autofree char *text = g_strstrip(g_strndup(open, length));
        open += length;
        YsPriorityGrant grant;
        if (parse_grant(text, value.setting, &grant)) {
            grant.most = MIN(grant.most, cluster_most);
            g_array_append_val(grants, grant);
        } else if (*text) {
            ys_refuse(
                reader, value.setting,
                "Write each entry as [user=NAMES group=NAMES max_priority=N default_priority=N]",
                "it cannot read the entry [%s]", text);
        }
    }
    g_array_sort(grants, compare_grants);
    return grants->len > 0 ? g_steal_pointer(&grants) : NULL;
}
