/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/cli/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40
};

typedef struct {
    char *path;      /* as the user named it */
    char *target;    /* the file to replace, in full and without links; NULL if writing directly */
    char *temporary; /* NULL if writing directly, and once committed */
    FILE *stream;
} Output;

struct YsOutputs {
    GPtrArray *files;       /* of Output */
    GPtrArray *new_folders; /* their paths, the deepest first */
    GPtrArray *stale;       /* paths to remove at the commit */
    bool take_stdout;
};

bool ys_fail_to_write(GError **error, const char *path)
{
    g_set_error(error, YS_ERROR, YS_ERROR_OUTPUT,
                "cannot write %s: %s. Choose a place that exists, is writable and has room.", path,
                g_strerror(errno ? errno : EIO));
    return false;
}

static bool is_same_inode(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

bool ys_is_same_file(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && is_same_inode(&first, &second);
}

static void free_output(void *data)
{
    Output *output = data;
    if (output->stream)
        fclose(output->stream);
    g_free(output->path);
    g_free(output->target);
    g_free(output->temporary);
    g_free(output);
}

YsOutputs *ys_outputs_new(void)
{
    YsOutputs *outputs = g_new0(YsOutputs, 1);
    /* With room from the start, since a file that could not be listed could not be discarded. */
    outputs->files = g_ptr_array_new_full(16, free_output);
    outputs->new_folders = g_ptr_array_new_with_free_func(g_free);
    outputs->stale = g_ptr_array_new_with_free_func(g_free);
    return outputs;
}

void ys_outputs_discard(const YsOutputs *outputs)
{
    for (guint i = 0; i < outputs->files->len; i++) {
        const Output *output = outputs->files->pdata[i];
        if (output->temporary)
            unlink(output->temporary);
    }
    for (guint i = 0; i < outputs->new_folders->len; i++)
        rmdir(outputs->new_folders->pdata[i]); /* fails for one that has got its files */
}

void ys_outputs_free(YsOutputs *outputs)
{
    ys_outputs_discard(outputs);
    g_ptr_array_unref(outputs->files);
    g_ptr_array_unref(outputs->new_folders);
    g_ptr_array_unref(outputs->stale);
    g_free(outputs);
}

/* The one name of the file that `path` leads to. Unlike for realpath(), it need not exist yet. */
static char *resolve(const char *path, int links_left)
{
    g_autofree char *named_folder = g_path_get_dirname(path);
    g_autofree char *folder = realpath(named_folder, NULL);
    if (!folder)
        return NULL;
    g_autofree char *link = links_left > 0 ? g_file_read_link(path, NULL) : NULL;
    g_autofree char *name = link ? g_strdup(link) : g_path_get_basename(path);
    g_autofree char *full = g_build_filename(g_path_is_absolute(name) ? "/" : folder, name, NULL);
    return link ? resolve(full, links_left - 1) : g_steal_pointer(&full);
}

static int open_temporary(Output *output)
{
    output->target = resolve(output->path, MOST_LINKS);
    if (!output->target)
        return -1;
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *name = g_build_filename(folder, YS_UNFINISHED_PREFIX "XXXXXX", NULL);
    int descriptor = g_mkstemp_full(name, O_WRONLY, 0666);
    if (descriptor >= 0)
        output->temporary = g_steal_pointer(&name);
    return descriptor;
}

/* On a terminal both streams are one file, so there only the name tells which was meant. */
static bool is_stdout(const char *path)
{
    return g_str_equal(path, "-") ||
           (!g_str_equal(path, "/dev/stderr") && ys_is_same_file(path, "/dev/stdout"));
}

static int open_descriptor(Output *output)
{
    const char *path = output->path;
    if (is_stdout(path))
        return dup(STDOUT_FILENO);
    if (ys_is_same_file(path, "/dev/stderr"))
        return dup(STDERR_FILENO);
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT && *path ? open_temporary(output) : -1;
    if (!S_ISREG(old.st_mode))
        return open(path, O_WRONLY);
    int descriptor = access(path, W_OK) == 0 ? open_temporary(output) : -1;
    if (descriptor >= 0)
        fchmod(descriptor, old.st_mode & 0777); /* some file systems have no modes to keep */
    return descriptor;
}

/* Whether one would replace the other, or their bytes would mix. */
static bool collide(const Output *one, const Output *other)
{
    if (one->target || other->target)
        return g_strcmp0(one->target, other->target) == 0;
    struct stat first;
    struct stat second;
    return fstat(fileno(one->stream), &first) == 0 && fstat(fileno(other->stream), &second) == 0 &&
           is_same_inode(&first, &second) && !ys_is_same_file(one->path, "/dev/null");
}

FILE *ys_outputs_open(YsOutputs *outputs, const char *path, GError **error)
{
    Output *output = g_new0(Output, 1);
    g_ptr_array_add(outputs->files, output);
    output->path = g_strdup(path);
    int descriptor = open_descriptor(output);
    output->stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (!output->stream) {
        ys_fail_to_write(error, path);
        return NULL;
    }
    for (guint i = 0; i + 1 < outputs->files->len; i++) {
        if (collide(output, outputs->files->pdata[i])) {
            ys_fail(error, (YsOrigin){is_stdout(path) ? "standard output" : path, 0},
                    "two outputs would go here. Give each a file of its own.");
            return NULL;
        }
    }
    outputs->take_stdout = outputs->take_stdout || is_stdout(path);
    return output->stream;
}

const char *ys_outputs_flush(const YsOutputs *outputs, FILE *stream)
{
    fflush(stream); /* the commit reports a failure */
    for (guint i = 0; i < outputs->files->len; i++) {
        const Output *output = outputs->files->pdata[i];
        if (output->stream == stream)
            return output->temporary ? output->temporary : output->path;
    }
    g_assert_not_reached();
}

bool ys_outputs_make_folder(YsOutputs *outputs, const char *path, GError **error)
{
    g_autofree char *folder = g_canonicalize_filename(path, NULL);
    while (!g_file_test(folder, G_FILE_TEST_EXISTS)) {
        char *missing = g_steal_pointer(&folder);
        g_ptr_array_add(outputs->new_folders, missing);
        folder = g_path_get_dirname(missing);
    }
    return g_mkdir_with_parents(path, 0777) == 0 || ys_fail_to_write(error, path);
}

void ys_outputs_remove(YsOutputs *outputs, const char *path)
{
    g_ptr_array_add(outputs->stale, g_strdup(path));
}

bool ys_outputs_take_stdout(const YsOutputs *outputs)
{
    return outputs->take_stdout;
}

static bool is_replaced(const YsOutputs *outputs, const char *path)
{
    for (guint i = 0; i < outputs->files->len; i++) {
        const Output *output = outputs->files->pdata[i];
        if (output->target && ys_is_same_file(output->target, path))
            return true;
    }
    return false;
}

/* All are closed before the first is renamed, so that a full disk changes none. Nothing here
 * allocates, so memory cannot run out halfway. */
bool ys_outputs_commit(YsOutputs *outputs, GError **error)
{
    for (guint i = 0; i < outputs->files->len; i++) {
        Output *output = outputs->files->pdata[i];
        bool failed_earlier = ferror(output->stream);
        if (fclose(g_steal_pointer(&output->stream)) != 0 || failed_earlier)
            return ys_fail_to_write(error, output->path);
    }
    for (guint i = 0; i < outputs->stale->len; i++) {
        const char *path = outputs->stale->pdata[i];
        if (!is_replaced(outputs, path) && unlink(path) != 0 && errno != ENOENT)
            return ys_fail_to_write(error, path);
    }
    for (guint i = 0; i < outputs->files->len; i++) {
        Output *output = outputs->files->pdata[i];
        if (output->temporary && rename(output->temporary, output->target) != 0)
            return ys_fail_to_write(error, output->path);
        g_clear_pointer(&output->temporary, g_free);
    }
    return true;
}
