/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/input/rule_file.h"

#include "base/text/encoding.h"
#include "base/text/file.h"
#include "sim/input/readers.h"

#define RULES_KEY YS_CAPACITY_PREFIX "mapping-rule-json"

enum {
    MAX_RULE_BYTES = 64 << 20
};

/* Devices and pipes do not count, since reading one might never end; nor does standard input. */
static char *read_rules(const char *path)
{
    if (!path || g_str_equal(path, "-") || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    const char *guess = NULL;
    g_autoptr(GString) bytes = ys_file_read(path, MAX_RULE_BYTES, NULL);
    return bytes ? ys_text_decode(bytes, YS_NOWHERE, &guess, NULL) : NULL;
}

/* The file of that name in the folder of the file that defines `neighbour`; or NULL. */
static char *path_beside(const char *path, const YsSetting *neighbour)
{
    if (!neighbour || !neighbour->origin.file)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(neighbour->origin.file);
    g_autofree char *name = g_path_get_basename(path);
    return g_build_filename(folder, name, NULL);
}

void ys_rule_file_inline(YsDraft *draft, GPtrArray *files_read)
{
    const YsSettings *settings = ys_draft_settings(draft);
    const YsSetting *named = ys_settings_get(settings, RULES_KEY "-file");
    if (!named || ys_settings_get(settings, RULES_KEY))
        return;
    /* The key may come from the command line, so the queues tell where the configuration is. */
    g_autofree char *beside_queues =
        path_beside(named->value, ys_settings_get(settings, YS_CAPACITY_PREFIX "root.queues"));
    g_autofree char *beside_key = path_beside(named->value, named);
    const char *const paths[] = {named->value, beside_queues, beside_key};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *text = read_rules(paths[i]);
        if (!text)
            continue;
        ys_note_file_read(files_read, paths[i]);
        ys_draft_put(draft, &(YsSetting){RULES_KEY, text, {paths[i], 0}, .layer = named->layer});
        return;
    }
}
