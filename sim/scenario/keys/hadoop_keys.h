/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hadoop's keys as users type them: which there are, how one is taken apart, and what a wrong one
 * was meant to be. Whether one version reads a key in one configuration is for ys_config_reads to
 * say. */
#pragma once

#include "base/settings.h"

/* --- Every key that some version reads for scheduling --- */

/* Where a key may stand. All but the last come after "yarn.scheduler.capacity.". */
typedef enum {
    YS_PLACE_GLOBAL = 1 << 0,
    YS_PLACE_QUEUE = 1 << 1,      /* QUEUE. */
    YS_PLACE_LABEL = 1 << 2,      /* QUEUE.accessible-node-labels.LABEL. */
    YS_PLACE_QUEUE_USER = 1 << 3, /* QUEUE.user-settings.USER. */
    YS_PLACE_USER = 1 << 4,       /* user.USER. */
    YS_PLACE_SITE = 1 << 5,       /* the name is the whole key */
} YsPlace;

/* How Hadoop wants the value. */
typedef enum {
    YS_FORM_TEXT,
    YS_FORM_WHOLE,
    YS_FORM_NUMBER,
    YS_FORM_PERCENT,  /* 0 to 100 */
    YS_FORM_CAPACITY, /* a percentage, a weight or resources */
    YS_FORM_FRACTION, /* 0 to 1 */
    YS_FORM_MEGABYTES,
    YS_FORM_SECONDS,
    YS_FORM_MILLISECONDS,
} YsForm;

typedef struct {
    const char *name; /* '*' stands for any text */
    /* YsPlace flags. Where the key is unset, the same entry at a wider place applies. */
    unsigned places;
    YsForm form;
    double fallback; /* NAN if the default is derived, or there is none */
    double least;    /* the range that makes sense */
    double most;
} YsCatalogueEntry;

/* The last entry has no name. */
const YsCatalogueEntry *ys_catalogue(void);

/* --- One key --- */

/* A key, taken apart: yarn.scheduler.capacity.[QUEUE.][TEMPLATE.][a label or a user.]NAME */
typedef struct {
    char *full;
    const YsCatalogueEntry *entry;
    YsPlace place;
    char *queue;          /* NULL if it names none */
    const char *template; /* such as "leaf-queue-template", or NULL */
    char *subject;        /* the label or the user, or NULL */
} YsHadoopKey;

/* Takes a key in full, or without "yarn.scheduler.capacity.". False if no version reads it. */
bool ys_hadoop_key_parse(const char *key, YsHadoopKey *parsed);
void ys_hadoop_key_clear(YsHadoopKey *parsed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(YsHadoopKey, ys_hadoop_key_clear)

/* The same, but its queue must exist too. The error names the nearest key that would do. */
bool ys_hadoop_key_find(const YsSettings *settings, const char *key, YsOrigin origin,
                        YsHadoopKey *parsed, GError **error);

/* The key in full: with "yarn.scheduler.capacity." unless it starts with "yarn.". */
char *ys_hadoop_key_expand(const char *key);

/* The key without "yarn.scheduler.capacity.". */
const char *ys_hadoop_key_shorten(const char *key);

/* The full key that was probably meant by one that is misspelt, in the wrong place or on a queue
 * that is not declared. `is_likely` (may be NULL) says whether it is more than merely the nearest.
 * The caller frees the result. */
char *ys_hadoop_key_suggest(const YsSettings *settings, const char *key, bool *is_likely);

/* The templates of dynamic queues, in a list that ends with NULL. */
const char *const *ys_hadoop_templates(void);

/* The value as Hadoop wants it: "16384" for "16g", "0.2" for a fraction given as "20%". Any other
 * text stays as it is. The caller frees the result. */
char *ys_value_without_unit(YsForm form, const char *text);

/* --- The queues that the settings declare, whether or not Hadoop would accept them --- */

/* The short names in the queue's `queues`. The caller frees them. */
GStrv ys_declared_children(const YsSettings *settings, const char *queue);

/* The full path of every queue that can be reached from root. The caller frees them. */
GStrv ys_declared_queues(const YsSettings *settings);

/* Whether the queue is declared, or an ancestor may create it. '*' matches any name. */
bool ys_queue_may_exist(const YsSettings *settings, const char *queue);

/* The queue's key NAME, or with "" for the queue the scheduler's. NULL if it is unset. */
const YsSetting *ys_queue_setting(const YsSettings *settings, const char *queue, const char *name);
