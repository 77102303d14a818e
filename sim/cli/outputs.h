/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The files that one command writes. They all appear whole at the commit, or else never. */
#pragma once

#include <stdio.h>

#include "base/error.h"

/* How the name of a file that is still being written begins. */
#define YS_UNFINISHED_PREFIX ".yarnsim-"

typedef struct YsOutputs YsOutputs;

YsOutputs *ys_outputs_new(void);

/* Without a commit, it leaves every path as it was. */
void ys_outputs_free(YsOutputs *outputs);

/* A stream, which `outputs` owns, to a file beside `path` that the commit renames. A device, a pipe
 * or standard output ("-") cannot be replaced, and is written to directly. Fails if another output
 * goes to the same place. */
FILE *ys_outputs_open(YsOutputs *outputs, const char *path, GError **error);

/* Where the bytes that were written to `stream` so far can be read. */
const char *ys_outputs_flush(const YsOutputs *outputs, FILE *stream);

/* Makes a folder with its parents. Those that stay empty are removed again. */
bool ys_outputs_make_folder(YsOutputs *outputs, const char *path, GError **error);

/* Has the commit remove a file, unless an output takes its place. */
void ys_outputs_remove(YsOutputs *outputs, const char *path);

/* Whether one of the outputs goes to standard output, which then has room for nothing else. */
bool ys_outputs_take_stdout(const YsOutputs *outputs);

bool ys_outputs_commit(YsOutputs *outputs, GError **error);

/* Removes what is unfinished. A signal handler may call it. */
void ys_outputs_discard(const YsOutputs *outputs);

/* Sets a YS_ERROR_OUTPUT from errno, and returns false. */
bool ys_fail_to_write(GError **error, const char *path);

/* Whether both exist and are one file, under whatever names. */
bool ys_is_same_file(const char *one, const char *other);
