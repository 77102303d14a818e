/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A log that is read a line at a time, since it may be far larger than memory. It is plain, or
 * packed with gzip or zstd. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct YsLog YsLog;

/* NULL if the file cannot be opened. */
YsLog *ys_log_open(const char *path);

/* For one that is in memory already. It borrows the text, and overwrites it. */
YsLog *ys_log_of_text(char *text);

void ys_log_free(YsLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsLog, ys_log_free)

/* Some kilobytes of what is still to be read. Like a line, it lasts until the next call. */
const char *ys_log_peek(YsLog *log);

/* Without the spaces at its end; NULL after the last. */
char *ys_log_next_line(YsLog *log);

/* All that is left, which may be binary. */
const char *ys_log_rest(YsLog *log, size_t *length);

/* Whether it ended early: it could not be read or unpacked, or had a line of no sane length. */
bool ys_log_is_broken(const YsLog *log);
