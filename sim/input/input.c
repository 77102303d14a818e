/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the files and folders that the user names, and makes a draft of them, or a variant of one.
 */
#include "sim/input/input.h"

#include "base/text/file.h"
#include "sim/input/readers.h"
#include "sim/input/steps.h"
#include "sim/scenario/draft.h"

/* What a folder gives, in the order in which Hadoop loads its own. */
static const char *const CONFIGURATION_FILES[] = {"yarn-site.xml", "resource-types.xml",
                                                  "capacity-scheduler.xml", NULL};
static const char *const SCENARIO_FILES[] = {"nodes.csv", "trace.csv", "trace.csv.gz",
                                             "scenario.ini", NULL};

char **ys_folder_file_names(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_addv(names, ys_unconst(CONFIGURATION_FILES));
    g_strv_builder_addv(names, ys_unconst(SCENARIO_FILES));
    return g_strv_builder_end(names);
}

static void clear_reading(YsReading *reading)
{
    g_free(reading->overrides);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(YsReading, clear_reading)

/* A link that leads nowhere counts as present: to pass over it would hide a missing input. */
static bool is_present(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

/* To read a file and its packed copy would double the load. */
static bool is_packed_copy(const char *path, YsFindings *findings)
{
    if (!g_str_has_suffix(path, ".gz"))
        return false;
    g_autofree char *unpacked = g_strndup(path, strlen(path) - strlen(".gz"));
    if (!is_present(unpacked))
        return false;
    ys_findings_addf(
        findings,
        ys_input_warning("skipped", (YsOrigin){path, 0}, "To read both, name this one too"),
        "is left out, since the folder also has it unpacked");
    return true;
}

static bool read_present(YsReading *reading, const char *folder, const char *const *names,
                         GError **error)
{
    for (; *names; names++) {
        g_autofree char *path = g_build_filename(folder, *names, NULL);
        if (is_present(path) && !is_packed_copy(path, reading->findings) &&
            !ys_input_read_file(reading, path, error))
            return false;
    }
    return true;
}

static bool read_folder(YsReading *reading, const char *folder, GError **error)
{
    unsigned n_before = reading->n_files;
    if (!read_present(reading, folder, CONFIGURATION_FILES, error) ||
        !read_present(reading, folder, SCENARIO_FILES, error))
        return false;
    if (reading->n_files > n_before)
        return true;
    g_auto(GStrv) names = ys_folder_file_names();
    g_autofree char *list = g_strjoinv(", ", names);
    return ys_fail(error, (YsOrigin){folder, 0},
                   "this folder has none of %s. Give the files themselves if they have other names",
                   list);
}

static bool read_path(YsReading *reading, const char *path, GError **error)
{
    if (*path == '\0')
        return ys_fail(error, YS_NOWHERE, "an input's name is empty. Give a file or a folder");
    if (!g_str_equal(path, "-"))
        return (g_file_test(path, G_FILE_TEST_IS_DIR) ? read_folder
                                                      : ys_input_read_file)(reading, path, error);
    if (reading->has_used_stdin)
        return ys_fail(error, YS_NOWHERE, "standard input can be read only once. Give one '-'");
    reading->has_used_stdin = true;
    return ys_input_read_file(reading, path, error);
}

static bool read_conf_dir(YsReading *reading, const char *folder, GError **error)
{
    if (reading->has_configuration || !folder || *folder == '\0')
        return true;
    if (!read_present(reading, folder, CONFIGURATION_FILES, error))
        return false;
    if (!reading->has_configuration)
        return ys_fail(error, YS_NOWHERE,
                       "no input is a configuration, and $HADOOP_CONF_DIR (%s) has no "
                       "capacity-scheduler.xml. Give that file or its folder",
                       folder);
    ys_findings_addf(reading->findings, (YsFinding){.id = "conf-dir", .severity = YS_SEVERITY_NOTE},
                     "the configuration is that of $HADOOP_CONF_DIR (%s)", folder);
    return true;
}

static bool check_encoding(const char *name, GError **error)
{
    g_autofree char *nothing =
        name && *name ? g_convert("", 0, "UTF-8", name, NULL, NULL, NULL) : NULL;
    return !name || nothing ||
           ys_fail(error, (YsOrigin){"--encoding", 0},
                   "there is no encoding '%.60s'. Give one that `iconv -l` lists, such as "
                   "Shift_JIS or Windows-1251",
                   name);
}

YsDraft *ys_inputs_read(const YsInputs *inputs, YsFindings *findings, GError **error)
{
    if (!check_encoding(inputs->encoding, error))
        return NULL;
    g_autoptr(YsDraft) files = ys_draft_new();
    g_auto(YsReading) reading = {inputs, .draft = files, .findings = findings};
    for (const char *const *path = inputs->paths; path && *path; path++) {
        if (!read_path(&reading, *path, error))
            return NULL;
    }
    if (!read_conf_dir(&reading, inputs->conf_dir, error))
        return NULL;
    if (reading.overrides)
        ys_stock_supply(files, reading.overrides, findings);
    g_autoptr(YsDraft) draft = ys_draft_derive(files);
    bool is_read = ys_input_options_apply(inputs, draft, findings, error) &&
                   ys_input_complete(draft, inputs->files_read, findings, error);
    return is_read ? g_steal_pointer(&draft) : NULL;
}

bool ys_change_is_path(const char *change)
{
    return change[strcspn(change, "=/")] != '=' || g_file_test(change, G_FILE_TEST_EXISTS);
}

/* --nodes gives way to a file of nodes. --stream adds to the load of files on both sides, and gives
 * way only where it is the whole load. */
static YsInputs options_that_stay(const YsInputs *inputs, const YsDraft *files,
                                  const YsDraft *replacements)
{
    YsInputs options = *inputs;
    if (ys_draft_has_nodes(replacements))
        options.nodes = NULL;
    if (ys_draft_has_load(replacements) && !ys_draft_has_load(files))
        options.streams = NULL;
    return options;
}

YsDraft *ys_inputs_read_variant(const YsInputs *inputs, const YsDraft *base,
                                const char *const *changes, YsFindings *findings, GError **error)
{
    g_autoptr(YsDraft) replacements = ys_draft_new();
    g_autoptr(GPtrArray) edits = g_ptr_array_new();
    g_auto(YsReading) reading = {inputs, .draft = replacements, .findings = findings};
    reading.has_used_stdin = inputs->paths && g_strv_contains(inputs->paths, "-");
    for (; *changes; changes++) {
        if (!ys_change_is_path(*changes))
            g_ptr_array_add(edits, ys_unconst(*changes));
        else if (!read_path(&reading, *changes, error))
            return NULL;
    }
    g_ptr_array_add(edits, NULL);
    const YsDraft *files = ys_draft_source(base);
    g_autoptr(YsDraft) draft = ys_draft_replace_counterparts(files, replacements);
    if (reading.overrides)
        ys_stock_supply(draft, reading.overrides, findings);
    YsInputs options = options_that_stay(inputs, files, replacements);
    if (!ys_input_options_apply(&options, draft, findings, error) ||
        !ys_input_edits_apply("--with", (const char *const *)edits->pdata, NULL, draft, findings,
                              error) ||
        !ys_input_complete(draft, inputs->files_read, findings, error))
        return NULL;
    return g_steal_pointer(&draft);
}
