/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Every key that some Hadoop from 3.1 to 3.5 reads for scheduling: where it may stand, the form of
 * its value, its default and its range. `--set`, the studies and `check` all go by this table. */
#include <math.h>
#include <stdint.h>

#include "sim/scenario/keys/hadoop_keys.h"

#define GLOBAL YS_PLACE_GLOBAL
#define QUEUE YS_PLACE_QUEUE
#define LABEL YS_PLACE_LABEL
#define SITE YS_PLACE_SITE
#define NONE ((double)NAN)
#define TEXT YS_FORM_TEXT, NONE, 0, 0
#define WHOLE(fallback, least) YS_FORM_WHOLE, fallback, least, INT32_MAX
#define FRACTION(fallback) YS_FORM_FRACTION, fallback, 0, 1
#define MEGABYTES(fallback) YS_FORM_MEGABYTES, fallback, 1, INT32_MAX
#define SECONDS(fallback) YS_FORM_SECONDS, fallback, 1, INT32_MAX
#define MILLISECONDS(fallback) YS_FORM_MILLISECONDS, fallback, 1, INT32_MAX
#define MANAGER "yarn.resourcemanager."
#define PREEMPTION MANAGER "monitor.capacity.preemption."

static const YsCatalogueEntry ENTRIES[] = {
    /* The tree and its capacities */
    {"queues", QUEUE, TEXT},
    {"state", QUEUE, TEXT},
    {"capacity", QUEUE | LABEL, YS_FORM_CAPACITY, 0, 0, 100},
    {"maximum-capacity", QUEUE | LABEL, YS_FORM_CAPACITY, 100, 0, 100},
    {"allow-zero-capacity-sum", QUEUE, TEXT},
    {"legacy-queue-mode.enabled", GLOBAL, TEXT},
    {"resource-calculator", GLOBAL, TEXT},
    {"accessible-node-labels", QUEUE, TEXT},
    {"default-node-label-expression", QUEUE, TEXT},

    /* Limits */
    {"maximum-applications", GLOBAL, WHOLE(10000, 0)},
    {"maximum-applications", QUEUE, WHOLE(NONE, 0)},
    {"global-queue-max-application", GLOBAL, WHOLE(NONE, 1)},
    {"maximum-am-resource-percent", GLOBAL | QUEUE | LABEL, FRACTION(0.1)},
    {"max-parallel-apps", GLOBAL | QUEUE, WHOLE(NONE, 0)},
    {"user.max-parallel-apps", GLOBAL, WHOLE(NONE, 0)},
    {"max-parallel-apps", YS_PLACE_USER, WHOLE(NONE, 0)},
    {"minimum-user-limit-percent", GLOBAL | QUEUE, YS_FORM_PERCENT, 100, 1, 100},
    {"user-limit-factor", GLOBAL | QUEUE, YS_FORM_NUMBER, 1, 0, 10000},
    {"weight", YS_PLACE_QUEUE_USER, YS_FORM_NUMBER, 1, 0, 100},
    {"maximum-allocation", QUEUE, TEXT},
    {"maximum-allocation-mb", QUEUE, MEGABYTES(NONE)},
    {"maximum-allocation-vcores", QUEUE, WHOLE(NONE, 1)},
    {"maximum-application-lifetime", QUEUE, SECONDS(NONE)},
    {"default-application-lifetime", QUEUE, SECONDS(NONE)},

    /* Access and order */
    {"acl_submit_applications", QUEUE, TEXT},
    {"acl_administer_queue", QUEUE, TEXT},
    {"acl_application_max_priority", QUEUE, TEXT},
    {"default-application-priority", QUEUE, WHOLE(0, 0)},
    {"priority", QUEUE, WHOLE(0, 0)},
    {"ordering-policy", QUEUE, TEXT},
    {"ordering-policy.fair.enable-size-based-weight", QUEUE, TEXT},
    {"ordering-policy.exclusive-enforced-partitions", QUEUE, TEXT},
    {"workflow-priority-mappings", GLOBAL, TEXT},
    {"workflow-priority-mappings-override.enable", GLOBAL, TEXT},

    /* Placement and dynamic queues */
    {"queue-mappings", GLOBAL, TEXT},
    {"queue-mappings-override.enable", GLOBAL, TEXT},
    {"mapping-rule-format", GLOBAL, TEXT},
    {"mapping-rule-json", GLOBAL, TEXT},
    {"mapping-rule-json-file", GLOBAL, TEXT},
    {"auto-create-child-queue.enabled", QUEUE, TEXT},
    {"auto-create-child-queue.max-queues", QUEUE, WHOLE(1000, 0)},
    {"auto-create-child-queue.fail-on-exceeding-parent-capacity", QUEUE, TEXT},
    {"auto-create-child-queue.management-policy", QUEUE, TEXT},
    {"auto-queue-creation-v2.enabled", QUEUE, TEXT},
    {"auto-queue-creation-v2.max-queues", QUEUE, WHOLE(1000, 0)},
    {"auto-queue-creation-v2.maximum-queue-depth", GLOBAL | QUEUE, WHOLE(2, 1)},
    {"auto-queue-creation-v2.queue-auto-removal.enable", QUEUE, TEXT},
    {"auto-queue-creation-v2.queue-expiration-time", GLOBAL, SECONDS(300)},
    {"queue.auto.refresh.monitoring-interval", GLOBAL, MILLISECONDS(5000)},

    /* Allocation */
    {"node-locality-delay", GLOBAL, WHOLE(40, -1)},
    {"rack-locality-additional-delay", GLOBAL, WHOLE(-1, -1)},
    {"rack-locality-full-reset", GLOBAL, TEXT},
    {"reservations-continue-look-all-nodes", GLOBAL, TEXT},
    {"skip-allocate-on-nodes-with-reserved-containers", GLOBAL, TEXT},
    {"per-node-heartbeat.multiple-assignments-enabled", GLOBAL, TEXT},
    {"per-node-heartbeat.maximum-container-assignments", GLOBAL, WHOLE(100, 1)},
    {"per-node-heartbeat.maximum-offswitch-assignments", GLOBAL, WHOLE(1, 1)},
    {"schedule-asynchronously.enable", GLOBAL, TEXT},
    {"schedule-asynchronously.maximum-threads", GLOBAL, WHOLE(1, 1)},
    {"schedule-asynchronously.maximum-pending-backlogs", GLOBAL, WHOLE(100, 1)},
    {"schedule-asynchronously.scheduling-interval-ms", GLOBAL, MILLISECONDS(5)},
    {"multi-node-placement-enabled", GLOBAL, TEXT},
    {"multi-node-sorting.policy", GLOBAL | QUEUE, TEXT},
    {"multi-node-sorting.policy.names", GLOBAL, TEXT},
    {"multi-node-sorting.policy.*.class", GLOBAL, TEXT},
    {"multi-node-sorting.policy.*.sorting-interval.ms", GLOBAL, MILLISECONDS(1000)},
    {"application.fail-fast", GLOBAL, TEXT},
    {"user-metrics.enable", GLOBAL, TEXT},

    /* The reservation system */
    {"reservable", QUEUE, TEXT},
    {"average-capacity", QUEUE, YS_FORM_NUMBER, 1, 0, 100},
    {"instantaneous-max-capacity", QUEUE, YS_FORM_NUMBER, 1, 0, 100},
    {"reservation-window", QUEUE, MILLISECONDS(86400000)},
    {"reservation-enforcement-window", QUEUE, MILLISECONDS(3600000)},
    {"reservation-policy", QUEUE, TEXT},
    {"reservation-agent", QUEUE, TEXT},
    {"reservation-planner", QUEUE, TEXT},
    {"reservation-move-on-expiry", QUEUE, TEXT},
    {"show-reservations-as-queues", QUEUE, TEXT},
    {"acl_submit_reservations", QUEUE, TEXT},
    {"acl_list_reservations", QUEUE, TEXT},
    {"acl_administer_reservations", QUEUE, TEXT},
    {MANAGER "reservation-system.enable", SITE, TEXT},

    /* Preemption */
    {"disable_preemption", QUEUE, TEXT},
    {"intra-queue-preemption.disable_preemption", QUEUE, TEXT},
    {"lazy-preemption-enabled", GLOBAL, TEXT},
    {"ordering-policy.priority-utilization.underutilized-preemption.enabled", GLOBAL, TEXT},
    {"ordering-policy.priority-utilization.underutilized-preemption.allow-move-reservation", GLOBAL,
     TEXT},
    {"ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms",
     GLOBAL, MILLISECONDS(60000)},
    {MANAGER "scheduler.monitor.enable", SITE, TEXT},
    {MANAGER "scheduler.monitor.policies", SITE, TEXT},
    {MANAGER "monitor.capacity.queue-management.monitoring-interval", SITE, MILLISECONDS(1500)},
    {PREEMPTION "observe_only", SITE, TEXT},
    {PREEMPTION "monitoring_interval", SITE, MILLISECONDS(3000)},
    {PREEMPTION "max_wait_before_kill", SITE, MILLISECONDS(15000)},
    {PREEMPTION "total_preemption_per_round", SITE, FRACTION(0.1)},
    {PREEMPTION "max_ignored_over_capacity", SITE, FRACTION(0.1)},
    {PREEMPTION "natural_termination_factor", SITE, FRACTION(0.2)},
    {PREEMPTION "additional_res_balance_based_on_reserved_containers", SITE, TEXT},
    {PREEMPTION "select_based_on_reserved_containers", SITE, TEXT},
    {PREEMPTION "conservative-drf", SITE, TEXT},
    {PREEMPTION "intra-queue-preemption.enabled", SITE, TEXT},
    {PREEMPTION "intra-queue-preemption.minimum-threshold", SITE, FRACTION(0.5)},
    {PREEMPTION "intra-queue-preemption.max-allowable-limit", SITE, FRACTION(0.2)},
    {PREEMPTION "intra-queue-preemption.preemption-order-policy", SITE, TEXT},
    {PREEMPTION "intra-queue-preemption.conservative-drf", SITE, TEXT},
    {PREEMPTION "preemption-to-balance-queue-after-satisfied.enabled", SITE, TEXT},
    {PREEMPTION "preemption-to-balance-queue-after-satisfied.max-wait-before-kill", SITE,
     MILLISECONDS(300000)},

    /* The rest of the ResourceManager */
    {"yarn.scheduler.minimum-allocation-mb", SITE, MEGABYTES(1024)},
    {"yarn.scheduler.maximum-allocation-mb", SITE, MEGABYTES(8192)},
    {"yarn.scheduler.minimum-allocation-vcores", SITE, WHOLE(1, 1)},
    {"yarn.scheduler.maximum-allocation-vcores", SITE, WHOLE(4, 1)},
    {"yarn.scheduler.queue-placement-rules", SITE, TEXT},
    {"yarn.scheduler.queue-placement-rules.app-name", SITE, TEXT},
    {"yarn.resource-types", SITE, TEXT},
    {"yarn.resource-types.memory-mb.minimum-allocation", SITE, MEGABYTES(NONE)},
    {"yarn.resource-types.memory-mb.maximum-allocation", SITE, MEGABYTES(NONE)},
    {"yarn.resource-types.*.minimum-allocation", SITE, WHOLE(NONE, 0)},
    {"yarn.resource-types.*.maximum-allocation", SITE, WHOLE(NONE, 0)},
    {"yarn.resource-types.*.units", SITE, TEXT},
    {"yarn.resource-types.*.type", SITE, TEXT},
    {"yarn.resource-types.*.tags", SITE, TEXT},
    {"yarn.acl.enable", SITE, TEXT},
    {"yarn.acl.reservation-enable", SITE, TEXT},
    {"yarn.admin.acl", SITE, TEXT},
    {"yarn.authorization-provider", SITE, TEXT},
    {"yarn.cluster.max-application-priority", SITE, WHOLE(0, 0)},
    {"yarn.node-labels.enabled", SITE, TEXT},
    {"yarn.node-labels.exclusive-enforced-partitions", SITE, TEXT},
    {"yarn.node-labels.am.default-node-label-expression", SITE, TEXT}, /* EMR's own */
    {"yarn.scheduler.configuration.store.class", SITE, TEXT},
    {"yarn.scheduler.app-placement-allocator.class", SITE, TEXT},
    {MANAGER "configuration.provider-class", SITE, TEXT},
    {MANAGER "application-master-service.processors", SITE, TEXT},
    {MANAGER "nodemanager.minimum.version", SITE, TEXT},
    {MANAGER "scheduler.class", SITE, TEXT},
    {MANAGER "am.max-attempts", SITE, WHOLE(2, 1)},
    {MANAGER "am.global.max-attempts", SITE, WHOLE(NONE, 1)},
    {MANAGER "node-labels.am.default-node-label-expression", SITE, TEXT},
    {MANAGER "node-labels.am.allow-non-exclusive-allocation", SITE, TEXT},
    {MANAGER "nodemanagers.heartbeat-interval-ms", SITE, MILLISECONDS(1000)},
    {MANAGER "nodemanagers.heartbeat-interval-scaling-enable", SITE, TEXT},
    {MANAGER "application-timeouts.monitor.interval-ms", SITE, MILLISECONDS(3000)},
    {MANAGER "application-tag-based-placement.enable", SITE, TEXT},
    {MANAGER "submission-preprocessor.enabled", SITE, TEXT},
    {MANAGER "placement-constraints.handler", SITE, TEXT},
    {MANAGER "opportunistic-container-allocation.enabled", SITE, TEXT},
    {NULL, 0, TEXT},
};

const YsCatalogueEntry *ys_catalogue(void)
{
    return ENTRIES;
}
