/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cuts text into its parts: lines, words, items, calls and KEY=VALUE pairs. */
#pragma once

#include "base/error.h"

/* What follows `prefix`; all of the text if it does not start so. */
const char *ys_after_prefix(const char *text, const char *prefix);

/* Ends the line at *cursor in place and returns it. The cursor moves on to the next. */
char *ys_cut_line(char **cursor);

/* The first text that is neither blank nor on a line that starts with one of `comment_marks`. */
const char *ys_skip_comments(const char *text, const char *comment_marks);

/* The words between commas and spaces. The caller frees them. */
GStrv ys_split_words(const char *text);

/* The trimmed items between commas, without empty ones. The caller frees them. */
GStrv ys_split_items(const char *text);

/* For "NAME(A, B)", gives the name, in lower case, and the items. False for any other text. */
bool ys_split_call(const char *text, char **name, GStrv *arguments);

/* For pairs on one line, as in 'queue=etl tasks=uniform(2, 20)'. Returns the first key, its value,
 * the second key and so on; free it with g_strfreev. Spaces end a value, except inside parentheses
 * or quotes and after a comma. The quotes are dropped. A key that comes twice is an error. */
char **ys_pairs_split(const char *text, YsOrigin origin, GError **error);
