/* SPDX-License-Identifier: GPL-3.0-or-later */
/* "Did you mean ...?" */
#pragma once

#include "base/error.h"

/* The insertions, deletions, replacements and swaps of neighbours that turn the first into the
 * second. Letter case is ignored, and so is the difference between '-' and '_'. */
size_t ys_edit_distance(const char *first, const char *second);

/* Both take a list that ends with NULL, and return the first of equally near names. */

/* The nearest name, however far it is; NULL only for an empty list. */
const char *ys_nearest(const char *typed, const char *const *names);

/* The nearest name if `typed` may well be a slip for it, or its start; else NULL. */
const char *ys_suggest(const char *typed, const char *const *names);

/* "Did you mean 'NAME'?", or without a likely one "Use one of: A, B, C". The caller frees it. */
char *ys_suggest_remedy(const char *typed, const char *const *names);

/* The index of the name that `text` is, in any letter case. Else -1, with an error that says that
 * `key` cannot be that, and gives the remedy. */
int ys_choose(const char *key, const char *text, const char *const *names, YsOrigin origin,
              GError **error);
