/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Who may submit to a queue, and with which priority. */
#include "model/rules.h"

#define SUBMIT "acl_submit_applications"

static YsVerdict acl_verdict(const YsQueueSpec *queue, const char *key, bool passed)
{
    return (YsVerdict){
        .limit = YS_LIMIT_ACL, .passed = passed, .at = queue, .place = YS_KEY_OF_QUEUE, .key = key};
}

/* Hadoop registers ACLs when it starts, so those of a queue that it created later have no effect.
 */
YsVerdict ys_judge_acl(const YsQueueSpec *queue, const YsUser *user)
{
    const YsQueueSpec *nearest = NULL;
    for (const YsQueueSpec *spec = queue; spec; spec = spec->parent) {
        if (ys_spec_is_created(spec))
            continue;
        nearest = nearest ? nearest : spec;
        if (ys_acl_admits(&spec->submit_acl, user))
            return acl_verdict(spec, SUBMIT, true);
        if (ys_acl_admits(&spec->administer_acl, user))
            return acl_verdict(spec, "acl_administer_queue", true);
    }
    return acl_verdict(nearest, SUBMIT, false);
}

static YsVerdict unchecked(void)
{
    return (YsVerdict){.limit = YS_LIMIT_ACL, .passed = true, .key = "yarn.acl.enable"};
}

/* The ancestors count only if the path names them from root. */
static YsVerdict judge_missing_queue(const YsScheduler *scheduler, const char *path,
                                     const YsUser *user)
{
    g_autofree char *parent_path = ys_path_parent(path);
    const char *rest = ys_path_leaf(path);
    const YsQueueSpec *base = ys_directory_find(scheduler->directory, parent_path);
    if (!base || !g_str_equal(base->path, parent_path))
        base = ys_creation_base(scheduler, path, &rest);
    if (!base)
        return unchecked();
    YsVerdict verdict = ys_judge_acl(base, user);
    verdict.passed = (verdict.passed && g_str_has_prefix(path, "root.")) ||
                     ys_templates_admit(scheduler, base, rest, user);
    return verdict;
}

/* The ACL check for where a route leads, which may be a queue that does not exist yet. Newer
 * versions then ask its templates and its ancestors; older ones only the parent that a mapping
 * names. */
YsVerdict ys_judge_route_acl(const YsScheduler *scheduler, const YsRoute *route, const YsUser *user)
{
    if (!scheduler->config->acls_enabled)
        return unchecked();
    const YsQueueSpec *queue = route->found;
    if (!queue && scheduler->version->checks_acls_of_missing_queues)
        return judge_missing_queue(scheduler, route->path, user);
    if (!queue && route->placement.path) {
        g_autofree char *parent = ys_placement_parent(&route->placement);
        queue = ys_directory_find(scheduler->directory, parent);
    }
    return queue ? ys_judge_acl(queue, user) : unchecked();
}

bool ys_has_priority_acl(const YsConfig *config, const YsQueueSpec *queue)
{
    return queue && queue->priority_grants && config->acls_enabled && !ys_spec_is_created(queue);
}

/* Of the entries that name a user, the highest gives the maximum and the lowest the default. */
typedef struct {
    const YsPriorityGrant *highest;
    const YsPriorityGrant *lowest;
} Grants;

static Grants grants_of(const YsQueueSpec *queue, const YsUser *user)
{
    Grants grants = {NULL, NULL};
    for (guint i = 0; i < queue->priority_grants->len; i++) {
        const YsPriorityGrant *grant = &g_array_index(queue->priority_grants, YsPriorityGrant, i);
        if (ys_acl_admits(&grant->acl, user))
            grants = (Grants){grants.highest ? grants.highest : grant, grant};
    }
    return grants;
}

static int32_t default_priority(YsScheduler *scheduler, const YsQueueSpec *queue,
                                const YsUser *user)
{
    const YsPriorityGrant *grant =
        ys_has_priority_acl(scheduler->config, queue) ? grants_of(queue, user).lowest : NULL;
    if (grant && grant->has_default)
        return grant->default_priority;
    if (grant)
        ys_warn_of_crash(scheduler, grant->acl.setting, queue,
                         "throws an exception at each submission that this entry admits and "
                         "that names no priority",
                         "Add default_priority to every entry");
    return queue ? queue->default_priority : 0;
}

/* The priority that the submission gets in `queue` (NULL if there is none yet): its own, else the
 * user's default there, else the queue's; and at most the cluster's maximum. */
int32_t ys_priority_of(YsScheduler *scheduler, const YsQueueSpec *queue,
                       const YsSubmission *submission)
{
    int32_t priority = submission->has_priority
                           ? submission->priority
                           : default_priority(scheduler, queue, submission->user);
    return MIN(priority, scheduler->config->max_priority);
}

/* For a queue that has a priority ACL. A user whom no entry names may not submit at all. */
YsVerdict ys_judge_priority(const YsQueueSpec *queue, const YsUser *user, int32_t priority)
{
    const YsPriorityGrant *grant = grants_of(queue, user).highest;
    return (YsVerdict){
        .limit = YS_LIMIT_PRIORITY_ACL,
        .passed = grant && priority <= grant->most,
        .at = queue,
        .place = YS_KEY_OF_QUEUE,
        .key = "acl_application_max_priority",
        .amounts = {.count = priority, .most = grant ? grant->most : -1},
    };
}
