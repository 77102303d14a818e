/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What describes a job: the columns of trace.csv, which are also the keys of a stream. */
#pragma once

#include "base/bounds.h"
#include "base/settings.h"
#include "workloads/job.h"

/* Random numbers are keyed by these values: a new field goes last, or every seed's jobs change. */
typedef enum {
    YS_FIELD_SUBMIT,
    YS_FIELD_USER,
    YS_FIELD_GROUPS,
    YS_FIELD_QUEUE,
    YS_FIELD_NAME,
    YS_FIELD_LABEL,
    YS_FIELD_PRIORITY,
    YS_FIELD_AM_MB,
    YS_FIELD_AM_VCORES,
    YS_FIELD_STARTUP,
    YS_FIELD_TASKS,
    YS_FIELD_TASK_MB,
    YS_FIELD_TASK_VCORES,
    YS_FIELD_KIND,
    YS_FIELD_DURATION,
    YS_FIELD_PATIENCE,
    YS_FIELD_LIFETIME,
    YS_FIELD_AM_LABEL,
    YS_N_FIELDS,

    /* The amounts of the cluster's custom resources. Their names vary, so they have no info. */
    YS_FIELD_AM_CUSTOM = 28,
    YS_FIELD_TASK_CUSTOM = YS_FIELD_AM_CUSTOM + YS_MAX_CUSTOM_RESOURCES,
    YS_END_OF_FIELDS = YS_FIELD_TASK_CUSTOM + YS_MAX_CUSTOM_RESOURCES
} YsField;

/* How a value is written, and the unit in which it is held. */
typedef enum {
    YS_KIND_TEXT,
    YS_KIND_WHOLE,
    YS_KIND_NUMBER,
    YS_KIND_MEMORY,  /* whole megabytes */
    YS_KIND_TIME,    /* whole milliseconds */
    YS_KIND_SECONDS, /* a time in whole seconds */
    YS_KIND_RATE,    /* per second */
} YsKind;

/* A column or a key, of a job or of anything else that the user describes. */
typedef struct {
    const char *name;
    const char *alias; /* a second name, or NULL */
    YsKind kind;
    const char *fallback; /* the default as it would be written; NULL for none */
    double least;         /* the range of a number, in the kind's unit */
    double most;
} YsFieldInfo;

const YsFieldInfo *ys_field_info(YsField field);

bool ys_field_is_named(const YsFieldInfo *info, const char *name);

/* The field with this name or alias, or YS_N_FIELDS. */
YsField ys_field_find(const char *name);

/* Reads a number of the field's kind, with or without a unit, and checks its range. The message of
 * an error starts with the origin and the field's name. */
bool ys_field_parse(const YsFieldInfo *info, const char *text, YsOrigin origin, double *value,
                    GError **error);

/* The same for a setting, whose key goes into the message. With NULL for `setting` it gives the
 * field's default, or leaves `value` alone if there is none. */
bool ys_field_read(const YsFieldInfo *info, const YsSetting *setting, double *value,
                   GError **error);

/* Stores a numeric field. The value is in the kind's unit and within the field's range. */
void ys_job_set_number(YsJob *job, YsField field, int64_t value);

/* A custom resource that some input has an amount of. */
typedef struct {
    const char *name;
    YsOrigin origin; /* of the first amount */
    bool declares;   /* it was written as `gpus`, which needs no resource-types.xml */
} YsResourceUse;

/* Those of one input, as they are indexed there from YS_FIRST_CUSTOM on. */
typedef struct {
    int count;
    YsResourceUse uses[YS_MAX_CUSTOM_RESOURCES];
} YsResourceUses;

/* Adds the use, whose strings are borrowed, and returns the index of its resource in a YsResource.
 * One resource too many is an error, and gives -1. */
int ys_resource_uses_add(YsResourceUses *uses, YsResourceUse use, GError **error);

/* A job whose user is still a name. It borrows its strings. */
typedef struct {
    YsJob job; /* but for `submission.user` and `stream` */
    const char *user;
    const char *groups; /* separated by spaces or commas, primary first; NULL if none are given */
    const YsResourceUses *resources; /* what its custom amounts are of; NULL if it has none */
} YsRow;

/* Whether it has any of what most rows lack: a plan, a label for its AM, custom resources, or more
 * than a plain AM. */
static inline bool ys_row_has_extras(const YsRow *row)
{
    const YsJob *job = &row->job;
    return job->plan || job->submission.am_label || row->resources || job->linger ||
           job->master != YS_MASTER_PLAIN;
}

/* A row with every default. */
YsRow ys_row_default(void);

/* Sets a field from a cell, which must live as long as the row. An empty one changes nothing. */
bool ys_row_parse(YsRow *row, YsField field, const char *text, YsOrigin origin, GError **error);
