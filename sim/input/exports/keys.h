/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes the keys that an export yields. Unlike one of Hadoop's files, it may fill both layers. */
#pragma once

#include "sim/input/json.h"

typedef struct {
    const YsInputFile *source;
    unsigned count;
} YsKeys;

/* The layer of the Hadoop file with this name, in any letter case and with or without ".xml".
 * False for NULL, and for a file that has no bearing on scheduling. */
bool ys_layer_of_file(const char *name, YsLayer *layer);

/* The value keeps its spaces, and an empty one is skipped, as in Hadoop's XML. */
bool ys_keys_add(YsKeys *keys, YsSetting setting, GError **error);

/* The same, with the value from JSON. */
bool ys_keys_add_member(YsKeys *keys, YsSetting setting, const json_t *value, GError **error);

/* `properties` maps keys to values, for the Hadoop file called `file`. */
bool ys_keys_add_file(YsKeys *keys, const YsDocument *document, const char *file,
                      json_t *properties, GError **error);
