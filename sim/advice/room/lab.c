/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/advice/room/lab.h"

#include "model/activation/pending.h"
#include "model/admission/admission.h"
#include "model/allocation/heartbeat.h"
#include "model/allocation/seen_limit.h"
#include "model/attempts.h"
#include "model/holds.h"
#include "model/scheduler.h"
#include "sim/advice/room/padding.h"

enum {
    MOST_APPS = 500000,
    APPS_PER_SCHEDULER = 5000, /* it remembers every user, so a new one bounds the memory */
    ROUNDS_TO_BORROW = 3,
};

static const char *const GROUPS[] = {"users", NULL};

struct YsLab {
    YsConfig config;
    YsScheduler *scheduler;
    YsSubmission submission;
    const YsUser *usual_user;
    GPtrArray *users; /* NULL if one user makes all submissions */
    GStringChunk *names;
    GPtrArray *apps; /* kept for reuse; the burst has the first `n_apps` */
    guint n_apps;
    int64_t n_submitted; /* to this scheduler */

    const YsQueueSpec *leaf;
    const YsShare *crowded; /* or NULL */
    guint n_granted;
    guint n_started; /* the same, but for those that a full cluster would have no room for */
};

YsLab *ys_lab_new(const YsConfig *config, const YsSubmission *submission, bool has_many_users)
{
    YsLab *lab = g_new0(YsLab, 1);
    lab->config = *config;
    lab->config.acls_enabled = false;
    lab->config.mappings.rules = g_array_new(FALSE, FALSE, sizeof(YsRule));
    lab->submission = *submission;
    lab->usual_user = submission->user;
    lab->users = has_many_users ? g_ptr_array_new_with_free_func(g_free) : NULL;
    lab->names = g_string_chunk_new(1024);
    lab->apps = g_ptr_array_new_with_free_func(g_free);
    return lab;
}

void ys_lab_free(YsLab *lab)
{
    ys_scheduler_free(lab->scheduler);
    g_ptr_array_unref(lab->apps);
    g_clear_pointer(&lab->users, g_ptr_array_unref);
    g_string_chunk_free(lab->names);
    g_array_unref(lab->config.mappings.rules);
    g_free(lab);
}

/* A large scheduler is kept for longer, so that making it costs no more than using it. */
static bool is_worn(const YsLab *lab)
{
    int64_t n_shares = (int64_t)lab->config.queues->len * lab->config.n_partitions;
    return lab->n_submitted > APPS_PER_SCHEDULER + 4 * n_shares + lab->scheduler->n_nodes;
}

static void make_idle(YsLab *lab)
{
    if (!lab->scheduler || is_worn(lab)) {
        ys_scheduler_free(lab->scheduler);
        lab->scheduler = ys_scheduler_new(&lab->config);
        lab->scheduler->has_lulls = false;
        lab->n_submitted = lab->n_apps = 0;
    }
    while (lab->n_apps > 0) {
        YsApp *app = lab->apps->pdata[--lab->n_apps];
        ys_attempt_remove(app);
        ys_app_remove(app);
    }
}

void ys_lab_aim(YsLab *lab, const YsQueueSpec *leaf, const YsUser *user)
{
    make_idle(lab);
    lab->leaf = leaf;
    lab->crowded = NULL;
    lab->n_granted = lab->n_started = 0;
    lab->submission.queue = lab->config.version->knows_full_paths ? leaf->path : leaf->name;
    lab->submission.user = user ? user : lab->usual_user;
}

void ys_lab_crowd(YsLab *lab, int partition)
{
    YsQueue *leaf = ys_scheduler_queue(lab->scheduler, lab->leaf);
    lab->crowded = &leaf->shares[partition];
    ys_seen_limit_reset(leaf, ys_seen_limit_of(leaf, lab->crowded->min));
}

static const YsUser *next_user(YsLab *lab)
{
    if (lab->n_apps == lab->users->len) {
        g_autofree char *name = g_strdup_printf("burst-%u", lab->n_apps + 1);
        YsUser user = {(int)lab->n_apps, g_string_chunk_insert(lab->names, name), GROUPS};
        g_ptr_array_add(lab->users, g_memdup2(&user, sizeof user));
    }
    return lab->users->pdata[lab->n_apps];
}

static YsApp *last_app(const YsLab *lab)
{
    return lab->apps->pdata[lab->n_apps - 1];
}

/* Returns the rejection, or NULL. */
static const YsVerdict *submit(YsLab *lab, GArray *trail)
{
    if (lab->n_apps == lab->apps->len)
        g_ptr_array_add(lab->apps, g_new(YsApp, 1));
    YsApp *app = lab->apps->pdata[lab->n_apps];
    *app = (YsApp){.number = ++lab->n_submitted};
    if (lab->users)
        lab->submission.user = next_user(lab);
    const YsVerdict *rejection = ys_admit(lab->scheduler, &lab->submission, app, trail).rejection;
    if (rejection)
        return rejection;
    lab->n_apps++;
    ys_attempt_add(app);
    ys_attempt_request_am(app);
    return NULL;
}

/* In a full cluster, freed space goes first to a queue that is below its guarantee. */
static void count_grant(YsContainer *container, void *data)
{
    YsLab *lab = data;
    container->is_seen = true;
    YsResource before = {.memory = container->size.memory * lab->n_granted,
                         .vcores = container->size.vcores * lab->n_granted};
    lab->n_granted++;
    lab->n_started +=
        !lab->crowded || ys_compare_in_cluster(lab->scheduler, before, lab->crowded->min) < 0;
}

static void run_heartbeats(YsLab *lab)
{
    YsScheduler *scheduler = lab->scheduler;
    guint n_active = (guint)ys_scheduler_queue(scheduler, lab->leaf)->n_active;
    int64_t patience =
        (int64_t)scheduler->n_nodes * (lab->config.has_shared_partitions ? ROUNDS_TO_BORROW : 1);
    for (int64_t i = 0, last_grant = -1; lab->n_granted < n_active && i <= last_grant + patience;
         i++) {
        YsNode *node = &scheduler->nodes[i % scheduler->n_nodes];
        guint before = lab->n_granted;
        scheduler->beat = ys_next_beat_of(scheduler, node->index, scheduler->beat);
        if (node->is_up)
            ys_heartbeat(scheduler, node, count_grant, lab);
        last_grant = lab->n_granted > before ? i : last_grant;
    }
}

static YsStop stop_at(const YsLab *lab, int64_t count, const YsVerdict *verdict)
{
    YsCause cause = {
        .limit = verdict->limit,
        .queue = lab->leaf->path,
        .partition = lab->config.partitions[verdict->partition].label,
        .setting = ys_verdict_setting(&lab->config, verdict),
        .amounts = verdict->amounts,
    };
    return (YsStop){count, g_memdup2(&cause, sizeof cause)};
}

static YsVerdict judge_wait(const YsApp *app)
{
    if (app->stage == YS_APP_HELD)
        return *app->waiting_on;
    if (app->stage == YS_APP_ACTIVE)
        return ys_judge_request(app);
    const YsPendingClass *class = app->group->class;
    return *class->clocks[class->reason].verdict;
}

YsStop ys_lab_fill(YsLab *lab)
{
    const YsVerdict *rejection = submit(lab, NULL);
    while (!rejection && last_app(lab)->stage == YS_APP_ACTIVE && lab->n_apps < MOST_APPS)
        rejection = submit(lab, NULL);
    run_heartbeats(lab);
    for (guint i = 0; i < lab->n_apps; i++) {
        const YsApp *app = lab->apps->pdata[i];
        if (app->wants) {
            YsVerdict verdict = judge_wait(app);
            return stop_at(lab, lab->n_started, &verdict);
        }
    }
    return rejection ? stop_at(lab, lab->n_started, rejection) : (YsStop){-1, NULL};
}

YsStop ys_lab_flood(YsLab *lab)
{
    g_autoptr(GArray) trail = g_array_new(FALSE, FALSE, sizeof(YsVerdict));
    YsPadding padding = {0};
    const YsVerdict *rejection = submit(lab, trail);
    for (; !rejection; rejection = submit(lab, trail)) {
        ys_padding_add(&padding, last_app(lab), trail, lab->users != NULL);
        g_array_set_size(trail, 0);
    }
    YsStop stop = stop_at(lab, lab->scheduler->n_apps, rejection);
    ys_padding_remove(&padding);
    return stop;
}
