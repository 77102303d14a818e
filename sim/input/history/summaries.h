/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The fields in which a ResourceManager describes an application, in a reply or in its log. */
#pragma once

#include "sim/input/history/records.h"

typedef struct YsSummaries YsSummaries;

/* For the applications of one file, whose `history` it is. */
YsSummaries *ys_summaries_new(YsAppRecords *records, YsHistory *history, bool is_log);
void ys_summaries_free(YsSummaries *summaries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsSummaries, ys_summaries_free)

/* Where the text of the current application's field with this name goes, emptied; NULL for a field
 * that does not matter. A field within others has all their names, joined by dots. */
GString *ys_summaries_field(YsSummaries *summaries, const char *name, size_t length);

/* Whether any field within this one matters. */
bool ys_summaries_look_into(const char *name, size_t length);

/* Adds or skips the current application, which starts on `line`, and goes on to the next. */
void ys_summaries_next(YsSummaries *summaries, int line);
