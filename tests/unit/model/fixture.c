/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tests/unit/model/fixture.h"

#include <check.h>

enum {
    MOST_APPS = 64,
    MOST_USERS = 8,
};

static const char *const GROUPS[] = {"staff", NULL};

struct YsFixture {
    YsSettings *settings;
    YsNodeGroup groups[2];
    YsConfig *config;
    YsScheduler *scheduler;
    YsUser users[MOST_USERS];
    YsSubmission submissions[MOST_APPS]; /* by number, like `apps` */
    YsApp *apps[MOST_APPS];
    int n_submitted;
    int n_preempted;
};

static void put(YsSettings *settings, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    const char *prefix = g_str_has_prefix(text, "preemption.")
                             ? "yarn.resourcemanager.monitor.capacity."
                             : YS_CAPACITY_PREFIX;
    bool is_of_site = g_str_has_prefix(text, "yarn.");
    g_autofree char *key = g_strconcat(is_of_site ? "" : prefix, parts[0], NULL);
    ys_settings_put(settings,
                    &(YsSetting){.key = key,
                                 .value = parts[1],
                                 .layer = is_of_site ? YS_LAYER_SITE : YS_LAYER_SCHEDULER});
}

static YsCluster make_cluster(YsFixture *fixture, const YsSetup *setup)
{
    YsNodeGroup group = {.name = "plain",
                         .count = setup->nodes,
                         .label = "",
                         .exclusive = true,
                         .size = {.memory = setup->node_gb * GB, .vcores = 100},
                         .leave = YS_NEVER};
    fixture->groups[0] = group;
    group.name = group.label = "gpu";
    group.count = setup->gpu_nodes;
    fixture->groups[1] = group;
    return (YsCluster){.groups = fixture->groups, .n_groups = setup->gpu_nodes > 0 ? 2 : 1};
}

static void acquire(YsContainer *container, G_GNUC_UNUSED void *fixture)
{
    ys_container_tag(container)->is_acquired = true;
}

static void count_kill(G_GNUC_UNUSED YsContainer *container, void *fixture)
{
    ((YsFixture *)fixture)->n_preempted++;
}

YsFixture *ys_fixture_new(YsSetup setup)
{
    YsFixture *fixture = g_new0(YsFixture, 1);
    fixture->settings = ys_settings_new();
    for (const char *const *text = setup.settings; *text; text++)
        put(fixture->settings, *text);
    const YsVersion *version =
        setup.hadoop ? ys_release_find(setup.hadoop, YS_NOWHERE, NULL, NULL) : ys_version_default();
    g_autoptr(GError) error = NULL;
    fixture->config =
        ys_config_new(fixture->settings, version, make_cluster(fixture, &setup), NULL, &error);
    ck_assert_msg(fixture->config, "%s", error ? error->message : "");
    /* These tests are of the rules, to which another test holds the shortcuts. */
    YsSchedulerOptions options = {.on_allocated = acquire,
                                  .on_preempted = count_kill,
                                  .data = fixture,
                                  .takes_no_shortcuts = true};
    fixture->scheduler = ys_scheduler_new(fixture->config, &options);
    return fixture;
}

void ys_fixture_free(YsFixture *fixture)
{
    ys_scheduler_free(fixture->scheduler);
    ys_config_free(fixture->config);
    ys_settings_free(fixture->settings);
    g_free(fixture);
}

/* ---- Events ---- */

static const YsUser *user_named(YsFixture *fixture, const char *name)
{
    int id = 0;
    while (fixture->users[id].name && !g_str_equal(fixture->users[id].name, name))
        ck_assert_int_lt(++id, MOST_USERS);
    fixture->users[id] = (YsUser){id, name, GROUPS};
    return &fixture->users[id];
}

const char *ys_fixture_submit(YsFixture *fixture, const char *user, YsSubmission submission)
{
    int number = ++fixture->n_submitted;
    ck_assert_int_lt(number, MOST_APPS);
    submission.user = user_named(fixture, user);
    submission.name = "app";
    submission.am.memory = submission.am.memory > 0 ? submission.am.memory : GB;
    submission.am.vcores = 1;
    fixture->submissions[number] = submission;
    YsAdmission admission =
        ys_submit(fixture->scheduler, &fixture->submissions[number], number, NULL, NULL);
    if (!admission.app)
        return ys_limit_name(admission.rejection->limit);
    fixture->apps[number] = admission.app;
    ys_attempt_add(admission.app);
    ys_attempt_request_am(admission.app);
    return ys_fixture_state(fixture, number);
}

void ys_fixture_ask(YsFixture *fixture, int app, int n_tasks, int task_gb)
{
    YsAsk ask = {.request = ys_request_new(fixture->apps[app], 1, 0),
                 .size = {.memory = task_gb * GB, .vcores = 1},
                 .count = n_tasks};
    ck_assert_ptr_null(ys_allocate(fixture->apps[app], &ask, 1));
}

void ys_fixture_finish(YsFixture *fixture, int app)
{
    ys_attempt_remove(fixture->apps[app]);
    ys_app_remove(fixture->apps[app]);
    ys_app_free(g_steal_pointer(&fixture->apps[app]));
}

void ys_fixture_run(YsFixture *fixture, int n_heartbeats)
{
    int n_nodes = ys_cluster_info(fixture->scheduler).n_nodes;
    for (int i = 0; i < n_heartbeats * n_nodes; i++) {
        YsBeat beat = ys_periodic_beat(fixture->scheduler, i % n_nodes, 0);
        ys_scheduler_advance(fixture->scheduler, beat);
        ys_heartbeat(fixture->scheduler, beat, NULL, 0);
    }
}

int ys_fixture_preempt(YsFixture *fixture)
{
    fixture->n_preempted = 0;
    ys_preemption_round(fixture->scheduler);
    return fixture->n_preempted;
}

/* ---- Questions ---- */

const char *ys_fixture_state(const YsFixture *fixture, int app)
{
    bool is_active = ys_app_info(fixture->apps[app]).state == YS_APP_ACTIVE;
    return is_active ? "active" : ys_fixture_obstacle(fixture, app);
}

const char *ys_fixture_obstacle(const YsFixture *fixture, int app)
{
    YsVerdict verdict = ys_judge_wait(fixture->apps[app]);
    return verdict.passed ? "" : ys_limit_name(verdict.limit);
}

int64_t ys_fixture_gb(const YsFixture *fixture, int app)
{
    int64_t memory = 0;
    for (const YsContainer *container = ys_app_next_container(fixture->apps[app], NULL); container;
         container = ys_app_next_container(fixture->apps[app], container))
        memory += ys_container_info(container).size.memory;
    return memory / GB;
}

static const YsQueueSpec *queue_named(const YsFixture *fixture, const char *name)
{
    const YsQueueSpec *spec = ys_directory_find(ys_scheduler_directory(fixture->scheduler), name);
    ck_assert_ptr_nonnull(spec);
    return spec;
}

YsQueueInfo ys_fixture_queue(const YsFixture *fixture, const char *queue, const char *label)
{
    return ys_queue_info(fixture->scheduler, queue_named(fixture, queue),
                         ys_config_partition(fixture->config, label));
}

YsLeafInfo ys_fixture_leaf(const YsFixture *fixture, const char *leaf)
{
    return ys_leaf_info(fixture->scheduler, queue_named(fixture, leaf), YS_DEFAULT_PARTITION);
}
