/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From what the user names on the command line to a draft. */
#pragma once

#include "sim/scenario/draft.h"

/* Each list ends with NULL, and may itself be NULL. */
typedef struct {
    const char *const *paths;   /* files, folders, or "-" for standard input */
    const char *const *nodes;   /* each --nodes */
    const char *const *streams; /* each --stream */
    const char *const *sets;    /* each --set, as KEY=VALUE */
    const char *const *unsets;  /* each --unset */
    const char *hadoop;         /* --hadoop, or NULL */
    const char *conf_dir;       /* read if no path gives a configuration; may be NULL */
    const char *encoding;       /* --encoding, or NULL */
    GPtrArray *files_read;      /* gets a copy of the path of each file that is read; may be NULL */
} YsInputs;

/* `findings` (may be NULL) gets the warnings. */
YsDraft *ys_inputs_read(const YsInputs *inputs, YsFindings *findings, GError **error);

/* Whether a --with names a file or a folder, rather than being KEY=VALUE. */
bool ys_change_is_path(const char *change);

/* The variant of `base`, which was read from `inputs`. Each of `changes` (ending with NULL) is a
 * --with. The files replace their counterparts, the options of `inputs` apply again, and the
 * KEY=VALUE come last, as one edit. No input is read twice, since it may have been a pipe. */
YsDraft *ys_inputs_read_variant(const YsInputs *inputs, const YsDraft *base,
                                const char *const *changes, YsFindings *findings, GError **error);

/* The names of the files that are read from a folder. Free with g_strfreev. */
char **ys_folder_file_names(void);

/* For those who write a configuration back. */

/* The settings of one of Hadoop's XML files, which is called `name`. */
YsDraft *ys_hadoop_xml_parse(const GString *bytes, const char *name, GError **error);

/* The Hadoop file that the export at `path` has put into `layer`, as XML. */
GString *ys_export_as_xml(const YsSettings *settings, const char *path, YsLayer layer);

/* Where a key belongs if its file does not say. */
YsLayer ys_layer_of_key(const char *key);
