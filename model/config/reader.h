/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads settings as Hadoop does, notes which it read, and gathers what Hadoop would refuse.
 * A refused value gives the default, so that reading goes on and finds the other problems. */
#pragma once

#include "base/findings.h"
#include "base/settings.h"
#include "base/types.h"
#include "model/version.h"

typedef struct {
    const char *text; /* with ${...} expanded; NULL if the key is not set */
    const YsSetting *setting;
} YsValue;

typedef struct {
    const YsSettings *settings;
    const YsVersion *version;
    YsFindings *findings;
    GHashTable *read;      /* the set of YsSetting that were read; may be NULL */
    GStringChunk *strings; /* holds what the results point to */
    const char *queue;     /* the one being read, for findings; or NULL */
    unsigned n_refusals;
    size_t substituted_bytes;
} YsReader;

/* A whole key, as the scheduler sees it: capacity-scheduler.xml laid over yarn-site.xml. */
YsValue ys_read_key(YsReader *reader, const char *key);

/* A whole key, as the rest of the ResourceManager sees it: in yarn-site.xml alone. */
YsValue ys_read_site(YsReader *reader, const char *key);

/* Whether Hadoop goes by this key's value in yarn-site.xml, whatever the scheduler's file says. */
bool ys_key_is_site_only(const char *key);

/* The key yarn.scheduler.capacity.SCOPE.NAME or, with NULL for `scope`,
 * yarn.scheduler.capacity.NAME. */
YsValue ys_read(YsReader *reader, const char *scope, const char *name);

static inline YsValue ys_value_or(YsValue value, YsValue fallback)
{
    return value.text ? value : fallback;
}

/* These read a value as Hadoop's Configuration does. An unset one gives `fallback`, and so does one
 * that is refused. A boolean is never refused: anything but true or false gives `fallback`. */
int32_t ys_value_int(YsReader *reader, YsValue value, int32_t fallback);
int64_t ys_value_long(YsReader *reader, YsValue value, int64_t fallback);
float ys_value_float(YsReader *reader, YsValue value, float fallback);
bool ys_value_bool(YsValue value, bool fallback);

/* For the few keys that take neither spaces nor hexadecimal. */
int32_t ys_value_plain_int(YsReader *reader, YsValue value, int32_t fallback);

/* Whether the value is this word, spaces around it aside. */
bool ys_value_is(YsValue value, const char *word);

/* Splits at `separator`, trims, and leaves out what is empty. NULL counts as an empty text. Free
 * the result with g_strfreev. */
char **ys_split_trimmed(const char *text, const char *separator);

/* A copy that lasts as long as the reader's strings. */
const char *ys_reader_keep(YsReader *reader, const char *text);

/* Notes that Hadoop would not start because of this setting. The arguments say why. */
void ys_refuse(YsReader *reader, const YsSetting *setting, const char *fix, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* False if the value may name another class than `known`, which could be one of the site's own. A
 * slip for `known`, or a name without a package, is refused: Hadoop would find no such class. */
bool ys_is_known_class(YsReader *reader, YsValue value, const char *known);

/* Warns that the setting affects scheduling in a way that is not simulated. */
void ys_warn_not_modelled(YsReader *reader, const YsSetting *setting, const char *what,
                          const char *instead);
