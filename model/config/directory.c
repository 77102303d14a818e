/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The names by which queues are found. Where a version knows full paths, a short name still works
 * as long as only one queue has it; before that, short names were all there was. */
#include "model/config/config.h"

struct YsDirectory {
    const YsVersion *version;
    GHashTable *queues; /* by path and by short name; an ambiguous name leads to NULL */
};

YsDirectory *ys_directory_new(const YsVersion *version)
{
    YsDirectory *directory = g_new(YsDirectory, 1);
    *directory = (YsDirectory){version, g_hash_table_new(g_str_hash, g_str_equal)};
    return directory;
}

static void copy_entry(void *name, void *spec, void *queues)
{
    g_hash_table_insert(queues, name, spec);
}

YsDirectory *ys_directory_copy(const YsDirectory *directory)
{
    YsDirectory *copy = ys_directory_new(directory->version);
    g_hash_table_foreach(directory->queues, copy_entry, copy->queues);
    return copy;
}

void ys_directory_free(YsDirectory *directory)
{
    if (!directory)
        return;
    g_hash_table_unref(directory->queues);
    g_free(directory);
}

void ys_directory_add(YsDirectory *directory, const YsQueueSpec *spec)
{
    if (!directory->version->knows_full_paths) {
        copy_entry(ys_unconst(spec->name), ys_unconst(spec), directory->queues);
        return;
    }
    const YsQueueSpec *namesake = ys_directory_find(directory, spec->name);
    bool is_ambiguous = namesake ? !g_str_equal(namesake->path, spec->path)
                                 : ys_directory_is_ambiguous(directory, spec->name);
    if (!g_str_equal(spec->name, "root"))
        copy_entry(ys_unconst(spec->name), is_ambiguous ? NULL : ys_unconst(spec),
                   directory->queues);
    copy_entry(ys_unconst(spec->path), ys_unconst(spec), directory->queues);
}

const YsQueueSpec *ys_directory_find(const YsDirectory *directory, const char *name)
{
    return name ? g_hash_table_lookup(directory->queues, name) : NULL;
}

const YsQueueSpec *ys_directory_find_under(const YsDirectory *directory, const char *parent,
                                           const char *child)
{
    g_autofree char *path = g_strconcat(parent, ".", child, NULL);
    return ys_directory_find(directory, path);
}

bool ys_directory_is_ambiguous(const YsDirectory *directory, const char *name)
{
    void *spec = NULL;
    return name && g_hash_table_lookup_extended(directory->queues, name, NULL, &spec) && !spec;
}

char *ys_path_parent(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? g_strndup(path, (size_t)(dot - path)) : NULL;
}

const char *ys_path_leaf(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : path;
}

bool ys_path_has_empty_part(const char *path)
{
    return *path == '.' || !*ys_path_leaf(path) || strstr(path, "..");
}

char *ys_path_from_root(const YsDirectory *directory, const char *path)
{
    size_t length = strcspn(path, ".");
    g_autofree char *first = g_strndup(path, length);
    const YsQueueSpec *spec = ys_directory_find(directory, first);
    return spec ? g_strconcat(spec->path, path + length, NULL) : NULL;
}

/* A managed parent creates its own children. A flexible one can also create a parent between. */
bool ys_path_is_creatable(const YsDirectory *directory, const char *path)
{
    g_autofree char *parent_path = ys_path_parent(path);
    const YsQueueSpec *parent = ys_directory_find(directory, parent_path);
    if (parent || !parent_path)
        return parent && ys_spec_creates_queues(parent);
    g_autofree char *grandparent_path = ys_path_parent(parent_path);
    const YsQueueSpec *grandparent = ys_directory_find(directory, grandparent_path);
    return grandparent && grandparent->creates_flexibly;
}
