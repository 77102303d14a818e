/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the files of this folder share. */
#pragma once

#include "model/config/cluster_spec.h"
#include "sim/advice/check/checkup.h"
#include "sim/scenario/keys/hadoop_keys.h"

bool ys_find_ignored_keys(const YsSettings *settings, YsCheckup *checkup, GError **error);
void ys_find_duplicates(const YsSettings *settings, YsCheckup *checkup);

/* The settings with which the ResourceManager starts, but fails later. */
void ys_find_crashes(const YsConfig *config, YsFindings *findings);

/* Why a key has no effect, and what to do about it. */
typedef struct {
    char *why;
    char *fix;
} YsReason;

void ys_reason_clear(YsReason *reason);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(YsReason, ys_reason_clear)

/* One version's view of the settings. */
typedef struct {
    YsConfig *config;   /* even if Hadoop would refuse it */
    GHashTable *queues; /* each declared queue's path to its YsQueueSpec */
} YsOutline;

/* Whether a key that Hadoop knows stands where it has no effect; if so, it fills `reason`. */
bool ys_key_is_misplaced(const YsOutline *outline, const YsHadoopKey *key, YsReason *reason);
