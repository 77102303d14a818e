/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Generated load: a schedule, and the jobs that it submits. Immutable. */
#pragma once

#include "base/findings.h"
#include "workloads/clients.h"
#include "workloads/framework.h"
#include "workloads/names.h"
#include "workloads/schedule.h"
#include "workloads/stream_plan.h"

/* Who submits a stream's jobs. */
typedef struct {
    const YsUser **users;
    size_t count;
    gsl_ran_discrete_t *chooser; /* NULL if all are equally likely */
} YsUserMix;

/* A field that is drawn anew for each job. */
typedef struct {
    YsField field;
    YsDistribution distribution;
} YsRandomField;

typedef struct {
    YsSchedule schedule;
    YsJob prototype; /* with every field that is the same for all jobs */
    YsUserMix users;
    bool names_users; /* otherwise a child takes its launcher's */
    bool reacts;      /* ys_client_policy_reacts, for the hot path */
    int n_random_fields;
    YsRandomField random_fields[YS_END_OF_FIELDS];
    bool has_task_duration; /* which counts only for a batch job with tasks */
    YsDistribution task_duration;
    const YsFramework *framework;           /* may be NULL */
    bool adds_overhead[YS_END_OF_FIELDS];   /* what is given or drawn is a Spark heap */
    int32_t own_overhead[YS_END_OF_FIELDS]; /* in place of Spark's */
    YsStreamPlan plan;
    YsDistribution linger;
    YsClientPolicy policy;
} YsStream;

/* Adds the stream's names and users to `names`, which must outlive it. */
YsStream *ys_stream_new(const YsStreamSpec *spec, double load, YsTime length, YsNames *names,
                        GError **error);
void ys_stream_free(YsStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsStream, ys_stream_free)

bool ys_stream_is_random(const YsStream *stream);
bool ys_stream_has_stages(const YsStream *stream);
double ys_stream_mean_tasks(const YsStream *stream);

/* The job with this key, but for its `submit` and `stream`. */
void ys_stream_make_job(const YsStream *stream, YsKey key, YsJob *job);

/* Warns of what is valid but probably not meant: a stream that submits nothing, keys without
 * effect, and a bare number beside a unit. */
void ys_stream_warn(const YsStreamSpec *spec, const YsStream *stream, YsFindings *findings);
