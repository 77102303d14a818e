/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rules that choose a queue for a submission, from any of their three notations. */
#pragma once

#include "model/config/directory.h"

typedef enum {
    YS_MATCH_ALL,
    YS_MATCH_USER,
    YS_MATCH_GROUP,
    YS_MATCH_APPLICATION,
} YsMatch;

typedef enum {
    YS_ACTION_SKIP,
    YS_ACTION_PLACE,
    YS_ACTION_PLACE_IN_DEFAULT,
    YS_ACTION_REJECT,
    YS_ACTION_SET_DEFAULT,
} YsAction;

typedef struct {
    YsMatch match;
    const char *source; /* the name to match */
    YsAction action;
    const char *target; /* a path, with variables such as %user */
    bool may_create;
    YsAction fallback; /* if the target is no use */
    const YsSetting *setting;
} YsRule;

typedef struct {
    GArray *rules;         /* of YsRule, in the order in which they are tried */
    bool has_custom_rule;  /* a class of the site's own places submissions too */
    bool override_request; /* they also apply to a submission that names its queue */
} YsMappings;

YsMappings ys_mappings_read(YsReader *reader, const YsDirectory *directory);

/* Appends the rules of `mapping-rule-json`. */
void ys_mappings_read_json(YsReader *reader, GArray *rules);

/* Refuses a rule whose target can never be used. */
void ys_mappings_check(YsReader *reader, const YsDirectory *directory, const YsRule *rule);

/* The path with its first name, which may be a short one, spelt out; NULL if that is no queue.
 * The caller frees it. */
char *ys_path_from_root(const YsDirectory *directory, const char *path);

/* Whether a rule may ask for this full path to be created. */
bool ys_path_is_creatable(const YsDirectory *directory, const char *path);
