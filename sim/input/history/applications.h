/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turns what a ResourceManager tells of its applications, in a reply or in its log, into jobs. */
#pragma once

#include "sim/input/readers.h"

typedef struct YsApplications YsApplications;

/* `source` must outlive the result. */
YsApplications *ys_applications_new(const YsInputFile *source);
void ys_applications_free(YsApplications *apps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsApplications, ys_applications_free)

/* Where the text of the current application's field with this name goes, emptied; NULL for a field
 * that does not matter. */
GString *ys_applications_field(YsApplications *apps, const char *name, size_t length);

/* What a log tells of the containers of one application. A size is 0 if no such container was seen.
 */
typedef struct {
    YsResource am;
    YsResource task; /* the largest */
    int32_t held;    /* tasks */
    int32_t most_held;
} YsSeenContainers;

/* Maps an application's id to its YsSeenContainers, for the reader of a log to fill in. It owns
 * both, and forgets them once the application is added. */
GHashTable *ys_applications_containers(YsApplications *apps);

/* Adds or skips the current application, which starts on `line`, and goes on to the next. */
void ys_applications_next(YsApplications *apps, int line);

/* As ys_history_finish. */
bool ys_applications_finish(YsApplications *apps, GError **error);
