/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A scheduler that a test drives by hand. Applications are known by their numbers, from 1, and
 * memory is in gigabytes. */
#pragma once

#include "model/scheduler.h"

#define GB INT64_C(1024)

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Settings: the leaves a and b, with 25% and 75%. */
#define A_AND_B "root.queues=a,b", "root.a.capacity=25", "root.b.capacity=75"

typedef struct {
    const char *hadoop; /* NULL for the default version */
    int nodes;
    int node_gb;
    int gpu_nodes; /* of the same size, with the label gpu; they are numbered last */
    /* Each is KEY=VALUE. A key is whole if it starts with "yarn.", and the monitor's if with
     * "preemption.". Any other is the scheduler's. */
    const char *const *settings;
} YsSetup;

typedef struct YsFixture YsFixture;

YsFixture *ys_fixture_new(YsSetup setup);
void ys_fixture_free(YsFixture *fixture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsFixture, ys_fixture_free)

/* For example: FIXTURE(f, .nodes = 1, .node_gb = 100, .settings = LIST("root.queues=a", ...)). */
#define FIXTURE(name, ...) g_autoptr(YsFixture) name = ys_fixture_new((YsSetup){__VA_ARGS__})

/* A cluster of one node of 100 GB, so that a percent is a gigabyte, with these settings. */
#define HUNDRED_GB(name, ...)                                                                      \
    FIXTURE(name, .nodes = 1, .node_gb = 100, .settings = LIST(__VA_ARGS__))

/* ---- Events ---- */

/* What comes of a submission at once: "active", or the name of the limit that rejects or holds it.
 * The user is in the group "staff". The AM has 1 GB unless `submission` says otherwise. */
const char *ys_fixture_submit(YsFixture *fixture, const char *user, YsSubmission submission);

/* For example: SUBMIT(f, "ann", "a", .label = "gpu"). */
#define SUBMIT(fixture, user, ...)                                                                 \
    ys_fixture_submit(fixture, user, (YsSubmission){.queue = __VA_ARGS__})

/* The application's AM asks for tasks. */
void ys_fixture_ask(YsFixture *fixture, int app, int n_tasks, int task_gb);

void ys_fixture_finish(YsFixture *fixture, int app);

/* Every node heartbeats this many times. With the usual interval, each time takes a second. */
void ys_fixture_run(YsFixture *fixture, int n_heartbeats);

/* A round of the monitor. Returns how many containers it kills. */
int ys_fixture_preempt(YsFixture *fixture);

/* ---- Questions. A queue is named by its last name, and a label by "" or "gpu". ---- */

/* "active", or the name of the limit that keeps the application from being so. */
const char *ys_fixture_state(const YsFixture *fixture, int app);

/* The name of the limit that keeps a waiting application from its next step, or "". */
const char *ys_fixture_obstacle(const YsFixture *fixture, int app);

/* What the application's containers hold, its AM included. */
int64_t ys_fixture_gb(const YsFixture *fixture, int app);

YsQueueInfo ys_fixture_queue(const YsFixture *fixture, const char *queue, const char *label);

/* On the default partition. */
YsLeafInfo ys_fixture_leaf(const YsFixture *fixture, const char *leaf);
