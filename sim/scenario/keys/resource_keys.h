/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The keys and columns that each custom resource brings: NAME for nodes, and am_NAME and task_NAME
 * for jobs. Which names there are depends on the inputs, so each draft has a list of them. */
#pragma once

#include "sim/scenario/keys/own_keys.h"

#define YS_RESOURCE_TYPES_KEY "yarn.resource-types"
#define YS_GPU "yarn.io/gpu"

typedef enum {
    YS_HELD_BY_NODE,
    YS_HELD_BY_AM,
    YS_HELD_BY_TASK,
    YS_N_HOLDERS
} YsHolder;

typedef struct {
    YsFieldInfo info; /* only those of GPUs have an alias: gpus, am_gpus and task_gpus */
    YsHolder holder;
    const char *resource;
} YsResourceKey;

/* A list of YsResourceKey, which begins with those of GPUs. */
GPtrArray *ys_resource_keys_new(void);

/* Adds the keys of each name in `declaration`, a value of yarn.resource-types. */
void ys_resource_keys_add(GPtrArray *keys, const char *declaration);
void ys_resource_keys_add_all(GPtrArray *keys, const GPtrArray *others);

/* The custom resources that such a value names, each once. The caller frees them. */
GStrv ys_declared_resources(const char *declaration);

/* What a full key such as nodes.big.yarn.io/gpu ends with, or NULL. Letter case, '-' and '_' make
 * no difference. `name` gets the key's name or its alias, whichever it is. */
const YsResourceKey *ys_resource_keys_find(const GPtrArray *keys, const char *key,
                                           const char **name);

/* Whether the name of a key or a column can only be meant for a custom resource. */
bool ys_is_like_resource_key(const char *name);

/* Fails, and says how to declare it. */
bool ys_refuse_undeclared(const char *name, YsOrigin origin, GError **error);
