/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Interns the names of a workload, and gives each user an id and groups. */
#include "workloads/names.h"

#include "base/text/split.h"

typedef struct {
    YsUser user;
    const char *own_group[2];
} Member;

struct YsNames {
    GStringChunk *strings;
    GPtrArray *members;      /* by id */
    GHashTable *by_name;     /* interned name to Member */
    GHashTable *group_lists; /* interned text to its groups, which users share */
    const YsUser *with_two_lists;
};

YsNames *ys_names_new(void)
{
    YsNames *names = g_new0(YsNames, 1);
    names->strings = g_string_chunk_new(4096);
    names->members = g_ptr_array_new_with_free_func(g_free);
    names->by_name = g_hash_table_new(NULL, NULL);
    names->group_lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_strfreev);
    return names;
}

void ys_names_free(YsNames *names)
{
    if (!names)
        return;
    g_hash_table_unref(names->group_lists);
    g_hash_table_unref(names->by_name);
    g_ptr_array_unref(names->members);
    g_string_chunk_free(names->strings);
    g_free(names);
}

const char *ys_names_intern(YsNames *names, const char *text)
{
    return text ? g_string_chunk_insert_const(names->strings, text) : NULL;
}

static Member *find_member(YsNames *names, const char *name)
{
    const char *interned = ys_names_intern(names, name);
    Member *member = g_hash_table_lookup(names->by_name, interned);
    if (member)
        return member;
    member = g_new0(Member, 1);
    member->own_group[0] = interned;
    member->user = (YsUser){(int)names->members->len, interned, member->own_group};
    g_ptr_array_add(names->members, member);
    g_hash_table_insert(names->by_name, ys_unconst(interned), member);
    return member;
}

static const char *const *find_groups(YsNames *names, const char *text)
{
    const char *interned = ys_names_intern(names, text);
    void *groups = g_hash_table_lookup(names->group_lists, interned);
    if (!groups) {
        groups = ys_split_words(text);
        g_hash_table_insert(names->group_lists, ys_unconst(interned), groups);
    }
    return groups;
}

const YsUser *ys_names_add_user(YsNames *names, const char *name, const char *groups)
{
    Member *member = find_member(names, name);
    const char *const *list = groups ? find_groups(names, groups) : NULL;
    if (!list || !list[0])
        return &member->user;
    if (member->user.groups == member->own_group)
        member->user.groups = list;
    else if (!names->with_two_lists && !g_strv_equal(member->user.groups, list))
        names->with_two_lists = &member->user;
    return &member->user;
}

const YsUser *ys_names_user_with_two_lists(const YsNames *names)
{
    return names->with_two_lists;
}

int ys_names_n_users(const YsNames *names)
{
    return (int)names->members->len;
}

const YsUser *ys_names_user(const YsNames *names, int id)
{
    const Member *member = g_ptr_array_index(names->members, id);
    return &member->user;
}
