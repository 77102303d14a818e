/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Who may send a burst to each leaf, and how far that burst gets. */
#include "sim/advice/capacity/capacity.h"
#include "sim/advice/capacity/simulator.h"

/* No ACL can name this user or group. */
#define STRANGER ","

static YsSubmitter judge(const YsQueueSpec *leaf, YsSubmitterKind kind, const char *name)
{
    const char *groups[] = {kind == YS_SUBMITTER_GROUP ? name : STRANGER, NULL};
    YsUser user = {0, kind == YS_SUBMITTER_USER ? name : STRANGER, groups};
    return (YsSubmitter){kind, name, ys_judge_acl(leaf, &user)};
}

/* `known` holds the names of this kind that were judged before. */
static void add_named(GArray *submitters, const YsQueueSpec *leaf, YsSubmitterKind kind,
                      const YsAclNames *names, GHashTable *known)
{
    for (size_t i = 0; i < names->count; i++) {
        char *name = names->listed[i];
        if (!*name || !g_hash_table_add(known, name))
            continue;
        YsSubmitter submitter = judge(leaf, kind, name);
        if (submitter.verdict.passed)
            g_array_append_val(submitters, submitter);
    }
}

static YsVerdict judge_stranger(const YsConfig *config, const YsQueueSpec *leaf)
{
    YsVerdict state = ys_judge_state(leaf);
    if (!state.passed)
        return state;
    if (!config->acls_enabled)
        return (YsVerdict){.limit = YS_LIMIT_ACL, .passed = true, .key = "yarn.acl.enable"};
    return judge(leaf, YS_SUBMITTER_EVERYONE, NULL).verdict;
}

GArray *ys_submitters_of(const YsConfig *config, const YsQueueSpec *leaf)
{
    GArray *submitters = g_array_new(FALSE, FALSE, sizeof(YsSubmitter));
    YsVerdict verdict = judge_stranger(config, leaf);
    bool goes_by_name = !verdict.passed && verdict.limit == YS_LIMIT_ACL;
    g_autoptr(GHashTable) users = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    for (const YsQueueSpec *spec = leaf; goes_by_name && spec; spec = spec->parent) {
        add_named(submitters, leaf, YS_SUBMITTER_USER, &spec->submit_acl.users, users);
        add_named(submitters, leaf, YS_SUBMITTER_GROUP, &spec->submit_acl.groups, groups);
        add_named(submitters, leaf, YS_SUBMITTER_USER, &spec->administer_acl.users, users);
        add_named(submitters, leaf, YS_SUBMITTER_GROUP, &spec->administer_acl.groups, groups);
    }
    YsSubmitter all = {verdict.passed ? YS_SUBMITTER_EVERYONE : YS_SUBMITTER_NOBODY, NULL, verdict};
    if (submitters->len == 0)
        g_array_append_val(submitters, all);
    return submitters;
}

typedef struct {
    YsUser user;
    const char *groups[2];
    const char *caveat;       /* or NULL */
    const YsVerdict *refusal; /* if the leaf lets nobody in */
} Sender;

static bool arrives(const YsConfig *config, const YsQueueSpec *leaf, YsSubmission submission,
                    const YsUser *user)
{
    submission.user = user;
    submission.queue = config->version->knows_full_paths ? leaf->path : leaf->name;
    YsPlacement placement = ys_place(config, config->directory, &submission);
    g_autofree char *path = placement.path;
    return !placement.is_rejected && (!path || g_str_equal(placement.leaf, leaf->name));
}

/* The first whom the ACLs admit and the mappings leave alone, or else the last. */
static void choose_sender(const YsConfig *config, const YsQueueSpec *leaf, const GArray *submitters,
                          const YsSubmission *sample, Sender *sender)
{
    for (guint i = 0; i < submitters->len; i++) {
        const YsSubmitter *submitter = &g_array_index(submitters, YsSubmitter, i);
        sender->groups[0] =
            submitter->kind == YS_SUBMITTER_GROUP ? submitter->name : sample->user->groups[0];
        sender->user =
            (YsUser){0, submitter->kind == YS_SUBMITTER_USER ? submitter->name : sample->user->name,
                     sender->groups};
        sender->refusal = submitter->verdict.passed ? NULL : &submitter->verdict;
        if (sender->refusal || arrives(config, leaf, *sample, &sender->user))
            return;
    }
    sender->caveat = "the queue mappings turn other users away from this queue, so this holds "
                     "only for those whom they send here";
}

static YsBurstResult stop_at_door(const YsConfig *config, const YsQueueSpec *leaf,
                                  const YsVerdict *refusal)
{
    YsCause *cause = ys_cause_new(config, refusal);
    cause->queue = leaf->path;
    return (YsBurstResult){0, cause};
}

/* Why the stop does not answer the threshold's question, or NULL. */
static const char *objection(const YsScenario *scenario, const YsQueueSpec *leaf,
                             YsBurstResult stop, bool is_rejection)
{
    if (!stop.cause)
        return "more AMs start than can be tried";
    if (!is_rejection && stop.cause->limit < YS_FIRST_HOLD)
        return "none waits before the first is rejected";
    bool is_share =
        stop.cause->limit == YS_LIMIT_QUEUE_MAX_APPS || stop.cause->limit == YS_LIMIT_USER_MAX_APPS;
    if (!scenario->has_nodes && leaf->is_absolute && is_share && stop.count == 0)
        return "with absolute capacities, the limit on applications depends on the nodes";
    return NULL;
}

static void measure(const YsScenario *scenario, YsBurstSimulator *simulator,
                    const YsQueueSpec *leaf, const Sender *sender, YsBurstThreshold *threshold)
{
    if (!threshold->is_rejection && !scenario->has_nodes) {
        threshold->note = "waiting depends on the nodes, and none were given";
        return;
    }
    ys_burst_aim(simulator, leaf, &sender->user);
    YsBurstResult (*send)(YsBurstSimulator *) =
        threshold->is_rejection ? ys_burst_flood : ys_burst_fill;
    YsBurstResult stop =
        sender->refusal ? stop_at_door(scenario->config, leaf, sender->refusal) : send(simulator);
    threshold->note = objection(scenario, leaf, stop, threshold->is_rejection);
    if (threshold->note) {
        ys_cause_free(stop.cause);
        return;
    }
    threshold->ordinal = stop.count + 1;
    threshold->cause = stop.cause;
    threshold->note = sender->caveat;
}

static void clear_threshold(void *threshold)
{
    ys_cause_free(((YsBurstThreshold *)threshold)->cause);
}

GArray *ys_bursts_send(const YsScenario *scenario, const YsSubmission *sample)
{
    const YsConfig *config = scenario->config;
    YsSubmission submission = *sample;
    submission.label = scenario->has_nodes ? sample->label : ""; /* labels come with the nodes */
    GArray *thresholds = g_array_new(FALSE, FALSE, sizeof(YsBurstThreshold));
    g_array_set_clear_func(thresholds, clear_threshold);
    g_autofree Sender *senders = g_new0(Sender, config->queues->len);
    YsBurstSimulator *simulators[YS_THRESHOLDS_PER_LEAF];
    for (int k = 0; k < YS_THRESHOLDS_PER_LEAF; k++)
        simulators[k] = ys_burst_simulator_new(config, &submission, k % 2 == 1);
    for (guint i = 0; i < config->queues->len; i++) {
        const YsQueueSpec *leaf = ys_config_queue(config, i);
        if (!ys_spec_is_leaf(leaf))
            continue;
        g_autoptr(GArray) submitters = ys_submitters_of(config, leaf);
        choose_sender(config, leaf, submitters, sample, &senders[i]);
        for (int k = 0; k < YS_THRESHOLDS_PER_LEAF; k++) {
            YsBurstThreshold threshold = {
                .queue = leaf->path, .is_rejection = k >= 2, .has_many_users = k % 2 == 1};
            measure(scenario, simulators[k], leaf, &senders[i], &threshold);
            g_array_append_val(thresholds, threshold);
        }
    }
    for (int k = 0; k < YS_THRESHOLDS_PER_LEAF; k++)
        ys_burst_simulator_free(simulators[k]);
    return thresholds;
}
