/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "base/types.h"

/* What a client tells the ResourceManager. The strings outlive the trial, and the scheduler
 * remembers its answers by their addresses: give equal names the same address. */
typedef struct {
    const YsUser *user;
    const char *queue;
    const char *name;
    const char *label;    /* NULL takes the queue's default */
    const char *am_label; /* replaces `label` for the AM alone, unless it is NULL */
    YsResource am;        /* as asked for, before rounding */
    int32_t priority;
    int32_t lifetime; /* seconds */
    bool has_priority;
    bool has_lifetime;
} YsSubmission;
