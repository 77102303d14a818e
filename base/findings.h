/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Remarks about the inputs, gathered while working and shown by whoever asked for the work. */
#pragma once

#include "base/settings.h"

typedef enum {
    YS_SEVERITY_NOTE,
    YS_SEVERITY_WARNING,
    YS_SEVERITY_ERROR,
} YsSeverity;

typedef struct {
    const char *id; /* the kind, such as "refused" or "not-modelled" */
    YsSeverity severity;
    const char *queue; /* full path, or NULL */
    const char *key;   /* full key, or NULL */
    YsOrigin origin;
    const char *message; /* what is the matter, without a final full stop */
    const char *fix;     /* what to do about it, or NULL */
} YsFinding;

/* A warning about a setting, still without its message. `fix` may be NULL. */
static inline YsFinding ys_warning_about(const char *id, const YsSetting *setting, const char *fix)
{
    return (YsFinding){id, YS_SEVERITY_WARNING, NULL, setting->key, setting->origin, NULL, fix};
}

/* A copy whose texts last as long as `strings`. */
YsFinding ys_finding_copy(const YsFinding *finding, GStringChunk *strings);

typedef struct YsFindings YsFindings;

YsFindings *ys_findings_new(void);
void ys_findings_free(YsFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsFindings, ys_findings_free)

/* Adds a copy, unless the same has been said before. With NULL for `findings` it does nothing. */
void ys_findings_add(YsFindings *findings, const YsFinding *finding);

/* The same, with the message formatted from the arguments. */
void ys_findings_addf(YsFindings *findings, YsFinding finding, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

void ys_findings_add_all(YsFindings *findings, const YsFindings *more);

guint ys_findings_count(const YsFindings *findings);
const YsFinding *ys_findings_get(const YsFindings *findings, guint index);

/* "FILE:LINE: KEY: message. Fix.", as one printable line. The caller frees it. */
char *ys_finding_format(const YsFinding *finding);
