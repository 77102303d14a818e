/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The names of the resource types, and of the keys that bound a container's size. */
#pragma once

#include "model/config/config.h"

/* "memory", "vcores" or a custom one's, such as "yarn.io/gpu". It is also the key of the nodes. */
const char *ys_resource_name(const YsConfig *config, int resource);

/* The keys that bound a container in one resource. They last as long as the configuration. */
typedef struct {
    const char *of_cluster; /* a whole key */
    const char *of_nodes;   /* it follows the name of a group of nodes */
    const char *of_queue;   /* it follows the queue's path */
} YsSizeKeys;

/* `queue` may be NULL. */
YsSizeKeys ys_size_keys(const YsConfig *config, const YsQueueSpec *queue, int resource);
