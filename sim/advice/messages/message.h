/* SPDX-License-Identifier: GPL-3.0-or-later */
/* YARN's own messages: what one says, and what a configuration adds to it. */
#pragma once

#include "model/scheduler.h"
#include "sim/scenario/scenario.h"

enum {
    YS_MOST_MESSAGE_KEYS = 4
};

/* In `keys`, QUEUE stands for the queue's path, and PLACE for that with the label if there is one.
 */
typedef struct {
    const char *id; /* NULL where the limit's name serves */
    YsLimit limit;
    const char *pattern;
    const char *meaning;
    const char *remedy;
    const char *keys[YS_MOST_MESSAGE_KEYS];
} YsMessageKind;

/* The more specific come first. The list ends with a kind that has no pattern. */
const YsMessageKind *ys_message_kinds(void);

typedef enum {
    YS_FIGURE_WANTED,
    YS_FIGURE_LARGEST,
    YS_FIGURE_QUEUE_AM_LIMIT,
    YS_FIGURE_USER_AM_LIMIT,
    YS_FIGURE_AM_USED,
    YS_FIGURE_PARTITION,
    YS_FIGURE_QUEUE_USED,
    YS_FIGURE_QUEUE_MAX,
    YS_N_MESSAGE_FIGURES
} YsMessageFigure;

typedef struct {
    const YsMessageKind *kind;
    char *queue; /* these three are NULL where the message does not say */
    char *user;
    char *partition;
    int64_t count; /* of the applications that are there already, or -1 */
    bool has_figure[YS_N_MESSAGE_FIGURES];
    YsResource figures[YS_N_MESSAGE_FIGURES];
    YsCustomResources resources; /* the first few that the figures name */
} YsDiagnostic;

/* `text` may be wrapped, and have other lines of a log around it. */
YsDiagnostic *ys_diagnostic_read(const char *text, YsOrigin origin, GError **error);
void ys_diagnostic_free(YsDiagnostic *diagnostic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsDiagnostic, ys_diagnostic_free)

const char *ys_message_id(const YsMessageKind *kind);

/* Which queue a message means, and which keys to look at. */
typedef struct {
    char *queue;     /* the full path if it is known, else as in the message, else NULL */
    bool is_guessed; /* the message names no queue, and only this one fits it */
    bool is_missing; /* the configuration has no queue of the name in the message */
    int most_apps;   /* what the configuration gives for the message's limit, or -1 */
    GPtrArray *keys; /* in full, the likeliest first; QUEUE stands for an unknown path */
} YsMessageContext;

/* `scenario` may be NULL. */
YsMessageContext *ys_message_context_new(const YsDiagnostic *diagnostic,
                                         const YsScenario *scenario);
void ys_message_context_free(YsMessageContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsMessageContext, ys_message_context_free)
