/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The formats, each in its own file: `match` judges a text, and `read` adds it to the draft. */
#pragma once

#include "sim/input/input.h"

typedef struct {
    const char *name;     /* the path, or "standard input" */
    const GString *bytes; /* as saved; only for a format that decodes itself */
    char *text;           /* as UTF-8 with "\n" line ends; the reader may overwrite it */
    YsDraft *draft;
    YsFindings *findings;  /* may be NULL */
    bool *only_overrides;  /* set by the reader of a file that builds on a stock configuration */
    GPtrArray *files_read; /* as in YsInputs */
} YsSource;

static inline void ys_note_file_read(GPtrArray *files_read, const char *path)
{
    if (files_read)
        g_ptr_array_add(files_read, g_strdup(path));
}

/* The ResourceManager adds this to its scheduler-conf reply. It is no setting. */
#define YS_REPLY_VERSION_KEY "yarn.webservice.mutation-api.version"

/* How sure a format is that a text is its own. A table gives the number of columns it knows. */
enum {
    YS_MATCH_NONE = 0,
    YS_MATCH_CERTAIN = 1000,
};

typedef struct {
    int (*match)(const char *text);
    bool (*read)(const YsSource *source, GError **error);
    /* A file too broken for any format to know goes by its name, to hear what is wrong with it.
     * May be NULL. */
    const char *name_pattern;
    bool is_configuration;
    bool decodes_itself;
} YsInputFormat;

/* The formats of each folder beside this file. Each list ends with a row of zeros. */
extern const YsInputFormat YS_EXPORT_FORMATS[];
extern const YsInputFormat YS_HISTORY_FORMATS[];
extern const YsInputFormat YS_ARCHIVE_FORMATS[];

/* What Hadoop would refuse is a YS_ERROR_REFUSED. */
int ys_hadoop_xml_match(const char *text);
bool ys_hadoop_xml_read(const YsSource *source, GError **error);

int ys_scenario_ini_match(const char *text);
bool ys_scenario_ini_read(const YsSource *source, GError **error);

int ys_nodes_csv_match(const char *text);
bool ys_nodes_csv_read(const YsSource *source, GError **error);

int ys_trace_csv_match(const char *text);
bool ys_trace_csv_read(const YsSource *source, GError **error);
