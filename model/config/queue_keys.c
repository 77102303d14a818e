/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A queue's keys, other than its capacities. A queue inherits its labels, state, lifetimes, maximum
 * allocation, user weights and exemption from preemption. It does not inherit a leaf's limits,
 * which fall back on the scheduler-wide keys, and ACLs are not inherited but walked at each
 * submission. */
#include "model/config/internal.h"
#include "model/config/resources.h"

#define MANAGEMENT_POLICY                                                                          \
    "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.queuemanagement."            \
    "GuaranteedOrZeroCapacityOverTimePolicy"
#define POLICY_PACKAGE "org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy."

/* --- Labels --- */

static bool lists_label(char **labels, const char *label)
{
    return g_strv_contains((const char *const *)labels, label);
}

bool ys_spec_can_access(const YsQueueSpec *spec, const char *label)
{
    return !*label || lists_label(spec->labels, "*") || lists_label(spec->labels, label);
}

/* Root has every label, whatever its key says. A "*" hides the other labels in a list. */
static char **read_accessible(const YsSpecReading *reading, YsValue value)
{
    const YsQueueSpec *parent = reading->spec->parent;
    if (parent && !value.text)
        return g_strdupv(parent->labels);
    g_auto(GStrv) labels = ys_split_trimmed(parent ? value.text : "*", ",");
    return lists_label(labels, "*") ? ys_split_trimmed("*", ",") : g_steal_pointer(&labels);
}

static bool lists_all(char **labels, char **others)
{
    for (; *others; others++)
        if (!lists_label(labels, *others))
            return false;
    return true;
}

/* A queue may have only labels that its parent has. It inherits the default label only if it has
 * all of the parent's labels. */
static void read_labels(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    const YsQueueSpec *parent = spec->parent;
    YsValue accessible = ys_own(reading, "accessible-node-labels");
    spec->labels = read_accessible(reading, accessible);
    if (parent && !lists_label(parent->labels, "*") && !lists_all(parent->labels, spec->labels)) {
        g_autofree char *allowed = g_strjoinv(",", parent->labels);
        ys_refuse(reading->reader, accessible.setting,
                  "List only labels that the parent has, or give them to the parent too",
                  "%s has labels beyond those of %s (%s)", spec->path, parent->path,
                  *allowed ? allowed : "none");
    }
    YsValue expression = ys_own(reading, "default-node-label-expression");
    if (expression.text) {
        g_autofree char *label = g_strstrip(g_strdup(expression.text));
        spec->default_label = ys_reader_keep(reading->reader, label);
    } else if (parent && lists_all(spec->labels, parent->labels)) {
        spec->default_label = parent->default_label;
    }
}

/* --- The largest container --- */

/* Digits, then M, G or nothing. */
static bool parse_amount(const char *text, int64_t *number, char *unit)
{
    size_t n_digits = strspn(text, "0123456789");
    g_autofree char *digits = g_strndup(text, n_digits);
    const char *rest = text + n_digits + (text[n_digits] == ' ');
    *unit = g_ascii_toupper(*rest);
    return ys_java_parse_long(digits, 10, number) && *number < INT64_C(1) << 48 &&
           (!*unit || (!rest[1] && strchr("MG", *unit)));
}

/* Hadoop refuses a name that it does not know. But where no resource is declared at all, it is
 * likelier that resource-types.xml was left out. */
static int resource_of_maximum(const YsSpecReading *reading, YsValue value, const char *name)
{
    bool is_short = g_str_equal(name, "gpu") || g_str_equal(name, "fpga");
    g_autofree char *full = g_strconcat(is_short ? "yarn.io/" : "", name, NULL);
    int index = ys_resource_named(reading->config, full);
    if (index < 0 && reading->config->calculator.n_custom == 0)
        ys_warn_of_undeclared(reading->reader, value.setting, full);
    else if (index < 0)
        ys_refuse(reading->reader, value.setting,
                  "Correct the name, or declare it in resource-types.xml",
                  "it knows no resource '%s'", full);
    return index;
}

/* "memory-mb=4G,vcores=2". What it leaves out is 0, and a bare `memory` is in bytes. */
static YsResource read_named(const YsSpecReading *reading, YsValue value)
{
    YsResource most = YS_NOTHING;
    g_auto(GStrv) pairs = ys_split_trimmed(value.text, ",");
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) sides = g_strsplit(*pair, "=", 2);
        int64_t number = 0;
        char unit = 0;
        if (!sides[1] || !parse_amount(sides[1], &number, &unit)) {
            ys_refuse(reading->reader, value.setting, "Write it as memory-mb=4096,vcores=2",
                      "it cannot read '%s'", *pair);
            continue;
        }
        int index = resource_of_maximum(reading, value, sides[0]);
        if (g_str_equal(sides[0], "memory") && !unit)
            number >>= 20;
        if (index >= 0)
            most.value[index] = index == YS_MEMORY && unit == 'G' ? number * 1024 : number;
    }
    return most;
}

/* In older versions a managed leaf sees only its template, and so Hadoop's defaults in place of the
 * cluster's maximum, and no custom resource. */
static bool sees_default_maximum(const YsSpecReading *reading)
{
    return reading->spec->kind == YS_QUEUE_MANAGED_LEAF &&
           !reading->config->version->inherits_max_allocation;
}

static YsResource cluster_maximum(const YsSpecReading *reading)
{
    return sees_default_maximum(reading) ? ys_default_max_allocation()
                                         : reading->config->queue_max_allocation;
}

static void check_within_cluster(const YsSpecReading *reading, YsValue value, YsResource asked)
{
    YsResource most = cluster_maximum(reading);
    if (ys_each_fits(asked, most))
        return;
    int type = ys_first_above(asked, most);
    if (type >= YS_FIRST_CUSTOM) {
        g_autofree char *fix = g_strconcat(
            "Lower it, or raise ", ys_size_keys(reading->config, NULL, type).of_cluster, NULL);
        ys_refuse(reading->reader, value.setting, fix,
                  "it is above the cluster's maximum of %" G_GINT64_FORMAT " %s", most.value[type],
                  ys_resource_name(reading->config, type));
    } else {
        ys_refuse(reading->reader, value.setting,
                  sees_default_maximum(reading)
                      ? "Lower it: in this version no key raises that for a created leaf"
                      : "Lower it, or raise yarn.scheduler.maximum-allocation-mb or -vcores",
                  "it is above the cluster's maximum of %" G_GINT64_FORMAT
                  " MB and %" G_GINT64_FORMAT " vcores",
                  most.memory, most.vcores);
    }
}

/* `maximum-allocation` replaces the inherited value whole; the older -mb and -vcores keys replace
 * one resource each. */
static void read_max_allocation(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    const YsVersion *version = reading->config->version;
    YsValue named =
        version->has_named_max_allocation ? ys_own(reading, "maximum-allocation") : YS_UNSET;
    if (named.text) {
        spec->has_named_max_allocation = true;
        spec->max_allocation = read_named(reading, named);
        check_within_cluster(reading, named, spec->max_allocation);
        return;
    }
    spec->max_allocation = version->inherits_max_allocation && spec->parent
                               ? spec->parent->max_allocation
                               : cluster_maximum(reading);
    for (int i = 0; i < YS_FIRST_CUSTOM; i++) {
        YsValue value =
            ys_own(reading, i == YS_MEMORY ? "maximum-allocation-mb" : "maximum-allocation-vcores");
        YsResource own = YS_NOTHING;
        own.value[i] = ys_value_int(reading->reader, value, -1);
        if (own.value[i] == -1)
            continue;
        spec->max_allocation.value[i] = own.value[i];
        check_within_cluster(reading, value, own);
    }
}

/* --- User weights --- */

static void set_user_weight(YsQueueSpec *spec, const char *user, const YsUserWeight *weight)
{
    if (!spec->user_weights)
        spec->user_weights = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(spec->user_weights, g_strdup(user), g_memdup2(weight, sizeof *weight));
}

static void inherit_user_weight(void *user, void *weight, void *spec)
{
    set_user_weight(spec, user, weight);
}

static bool is_plain_name(const char *name)
{
    while (g_ascii_isalnum(*name) || *name == '_')
        name++;
    return *name == '\0';
}

static void read_user_weight(const YsSpecReading *reading, const char *scope, const char *key)
{
    const char *start = key + strlen(YS_CAPACITY_PREFIX ".user-settings.") + strlen(scope);
    g_autofree char *user = g_strndup(start, strlen(start) - strlen(".weight"));
    if (!is_plain_name(user) && !reading->config->version->weighs_any_user_name)
        return;
    YsValue value = ys_read_key(reading->reader, key);
    set_user_weight(reading->spec, user,
                    &(YsUserWeight){ys_value_float(reading->reader, value, 1), value.setting});
}

static void read_user_weights(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    if (spec->parent && spec->parent->user_weights)
        g_hash_table_foreach(spec->parent->user_weights, inherit_user_weight, spec);
    /* Templates carry no weights, but for those of managed leaves in older versions. */
    bool sees_template = spec->kind == YS_QUEUE_MANAGED_LEAF &&
                         !reading->config->version->managed_leaves_see_all_keys;
    const char *scope = sees_template ? spec->scope_to_edit : spec->path;
    const GPtrArray *keys = g_hash_table_lookup(reading->config->weights_by_scope, scope);
    for (guint i = 0; keys && i < keys->len; i++)
        read_user_weight(reading, scope, ((const YsSetting *)g_ptr_array_index(keys, i))->key);
}

/* --- The other keys of every queue --- */

/* A queue without a state of its own is stopped if its parent is. */
static void read_state(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    YsValue state = ys_own(reading, "state");
    spec->stopped_by = spec->parent ? spec->parent->stopped_by : NULL;
    if (!state.text)
        return;
    if (g_ascii_strcasecmp(state.text, "STOPPED") == 0)
        spec->stopped_by = spec;
    else if (g_ascii_strcasecmp(state.text, "RUNNING") != 0)
        ys_refuse(reading->reader, state.setting, "Write RUNNING or STOPPED, without spaces",
                  "'%s' is no state", state.text);
    else if (spec->stopped_by)
        ys_refuse(reading->reader, state.setting, "Remove this key, or start the parent",
                  "%s cannot run while %s is stopped", spec->path, spec->stopped_by->path);
}

/* An unset ACL is "*" on root, and nobody elsewhere. */
static YsAcl read_acl(const YsSpecReading *reading, const char *name)
{
    YsValue value = ys_own(reading, name);
    if (!value.text)
        return (YsAcl){.admits_all = !reading->spec->parent};
    return ys_acl_parse(value.text, value.setting);
}

/* Both lifetimes are inherited. An inherited default is cut down to the queue's maximum, but one of
 * its own that is above the maximum is refused. Without a default, the maximum is the default. */
static void read_lifetimes(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    const YsQueueSpec *parent = spec->parent;
    YsValue usual = ys_own(reading, "default-application-lifetime");
    spec->max_lifetime =
        ys_value_long(reading->reader, ys_own(reading, "maximum-application-lifetime"), -1);
    spec->default_lifetime = ys_value_long(reading->reader, usual, -1);
    spec->has_default_lifetime =
        spec->default_lifetime >= 0 || (parent && parent->has_default_lifetime);
    if (!parent && reading->config->version->root_lifetimes_are_unchecked)
        return;
    if (parent && spec->max_lifetime < 0)
        spec->max_lifetime = parent->max_lifetime;
    if (parent && spec->default_lifetime < 0 && spec->has_default_lifetime)
        spec->default_lifetime = MIN(parent->default_lifetime, spec->max_lifetime);
    if (spec->max_lifetime > 0 && spec->default_lifetime > spec->max_lifetime)
        ys_refuse(reading->reader, usual.setting, "Lower it, or raise maximum-application-lifetime",
                  "it is above the queue's maximum lifetime of %" G_GINT64_FORMAT " s",
                  spec->max_lifetime);
    if (spec->default_lifetime <= 0)
        spec->default_lifetime = spec->max_lifetime;
}

/* Hadoop parses a queue's own value more strictly than the scheduler-wide one. */
static void read_max_parallel(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    spec->max_parallel_apps = INT32_MAX;
    if (!reading->config->version->has_max_parallel_apps)
        return;
    YsValue own = ys_own(reading, "max-parallel-apps");
    YsValue value = own.text ? own : ys_scheduler_wide(reading, "max-parallel-apps");
    spec->max_parallel_apps = own.text ? ys_value_plain_int(reading->reader, value, INT32_MAX)
                                       : ys_value_int(reading->reader, value, INT32_MAX);
    spec->max_parallel_setting = value.setting;
}

/* `disable_preemption` is inherited, and a queue below can switch it off again. So is its twin for
 * preemption within a queue. */
static void read_preemptable(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    if (!reading->config->preemption.is_enabled || reading->config->preemption.spares_all_queues)
        return;
    bool is_disabled_above = spec->parent && !spec->parent->is_preemptable;
    spec->is_preemptable = !ys_value_bool(ys_own(reading, "disable_preemption"), is_disabled_above);
    if (!reading->config->preemption.within.is_enabled)
        return;
    bool is_off_above = spec->parent && !spec->parent->preempts_within;
    spec->preempts_within =
        !ys_value_bool(ys_own(reading, "intra-queue-preemption.disable_preemption"), is_off_above);
}

/* --- A leaf's keys --- */

static bool is_policy(YsValue policy, const char *name, const char *class)
{
    return ys_value_is(policy, name) || g_strcmp0(policy.text, class) == 0;
}

static bool is_fifo(YsValue policy)
{
    return !policy.text || is_policy(policy, "fifo", POLICY_PACKAGE "FifoOrderingPolicy") ||
           is_policy(policy, "fifo-for-pending-apps",
                     POLICY_PACKAGE "FifoOrderingPolicyForPendingApps");
}

static YsOrder read_app_order(const YsSpecReading *reading)
{
    YsValue policy = ys_own(reading, "ordering-policy");
    if (is_policy(policy, "fair", POLICY_PACKAGE "FairOrderingPolicy")) {
        YsValue by_size = ys_own(reading, "ordering-policy.fair.enable-size-based-weight");
        bool is_by_size = by_size.text && g_ascii_strcasecmp(by_size.text, "true") == 0;
        if (is_by_size && !reading->config->version->fair_weight_skips_idle_apps)
            ys_warn_not_modelled(reading->reader, by_size.setting,
                                 "the fault that makes this version's order vary from run to run",
                                 "an application that awaits its AM is always served last");
        return is_by_size ? YS_ORDER_FAIR_BY_SIZE : YS_ORDER_FAIR;
    }
    if (is_policy(policy, "fifo-with-partitions",
                  POLICY_PACKAGE "FifoOrderingPolicyWithExclusivePartitions"))
        ys_warn_not_modelled(reading->reader, policy.setting, "a separate order per partition",
                             "the queue is simulated as fifo");
    else if (!is_fifo(policy))
        ys_refuse(reading->reader, policy.setting, "Write fifo or fair, in lower case",
                  "'%s' is no ordering policy for a leaf", policy.text);
    return YS_ORDER_FIFO;
}

/* The leaf of a reservable queue takes the user limits that are written on its parent. A flexible
 * leaf ignores the scheduler-wide user-limit-factor, since its own default is "no limit". */
static YsValue user_limit_key(const YsSpecReading *reading, const char *name)
{
    const YsQueueSpec *spec = reading->spec;
    const YsQueueSpec *owner = spec->kind == YS_QUEUE_PLAN_LEAF ? spec->parent : spec;
    YsValue value = ys_spec_value(reading->reader, owner, name);
    if (spec->is_flexible && g_str_equal(name, "user-limit-factor"))
        return value;
    if (!reading->config->version->has_user_limit_defaults)
        return value;
    return ys_value_or(value, ys_scheduler_wide(reading, name));
}

static void read_user_limits(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    YsValue percent = user_limit_key(reading, "minimum-user-limit-percent");
    spec->user_limit_percent = reading->config->version->has_fractional_user_limit
                                   ? ys_value_float(reading->reader, percent, 100)
                                   : (float)ys_value_int(reading->reader, percent, 100);
    spec->user_limit_factor = ys_value_float(
        reading->reader, user_limit_key(reading, "user-limit-factor"), spec->is_flexible ? -1 : 1);
}

/* No weight may make a user's minimum share more than the whole queue: weight x
 * minimum-user-limit-percent <= 100. */
static void check_user_weights(const YsSpecReading *reading)
{
    const YsQueueSpec *spec = reading->spec;
    if (!spec->user_weights)
        return;
    float most = 100 / MIN(100, spec->user_limit_percent);
    g_autofree char *fix = g_strdup_printf(
        "Give a weight from 0 to %g, or lower minimum-user-limit-percent", (double)most);
    g_autoptr(GList) weights = g_hash_table_get_values(spec->user_weights);
    for (const GList *item = weights; item; item = item->next) {
        const YsUserWeight *user = item->data;
        if (user->weight < 0 || user->weight > most)
            ys_refuse(reading->reader, user->setting, fix, "the weight %g is out of range for %s",
                      (double)user->weight, spec->path);
    }
}

static void check_default_label(const YsSpecReading *reading)
{
    const YsQueueSpec *spec = reading->spec;
    if (!spec->default_label || ys_spec_can_access(spec, spec->default_label))
        return;
    ys_refuse(reading->reader,
              ys_blame(spec, ys_own(reading, "default-node-label-expression").setting),
              "Add the label to the queue's accessible-node-labels, or choose one from there",
              "%s may not use its default label '%s'", spec->path, spec->default_label);
}

static void read_leaf_keys(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    YsReader *reader = reading->reader;
    bool takes_parent_limit =
        spec->kind == YS_QUEUE_PLAN_LEAF && !reading->config->version->plan_leaf_has_own_max_apps;
    spec->max_apps = ys_value_int(
        reader,
        ys_spec_value(reader, takes_parent_limit ? spec->parent : spec, "maximum-applications"),
        -1);
    spec->order = read_app_order(reading);
    spec->default_priority =
        ys_value_int(reader, ys_own(reading, "default-application-priority"), 0);
    spec->priority_grants = ys_priority_grants_read(
        reader, ys_own(reading, "acl_application_max_priority"), reading->config->max_priority);
    read_user_limits(reading);
    check_user_weights(reading);
    check_default_label(reading);
}

/* --- A parent's keys --- */

/* A parent inherits the order of children from its own parent. */
static void read_child_order(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    YsValue policy = ys_own(reading, "ordering-policy");
    spec->order = spec->parent ? spec->parent->order : YS_ORDER_UTILISATION;
    if (ys_value_is(policy, "utilization"))
        spec->order = YS_ORDER_UTILISATION;
    else if (ys_value_is(policy, "priority-utilization"))
        spec->order = YS_ORDER_PRIORITY_UTILISATION;
    else if (policy.text)
        ys_refuse(reading->reader, policy.setting,
                  "Write utilization or priority-utilization; fifo and fair are for leaves",
                  "'%s' is no ordering policy for a parent queue", policy.text);
}

static void read_creation_keys(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    YsReader *reader = reading->reader;
    if (spec->kind == YS_QUEUE_MANAGED_PARENT) {
        YsValue policy = ys_own(reading, YS_MANAGED ".management-policy");
        if (policy.text && !g_str_equal(policy.text, MANAGEMENT_POLICY))
            ys_refuse(reader, policy.setting,
                      "Remove this key: Hadoop comes with only one policy, which is the default",
                      "it has no class '%s'", policy.text);
        spec->max_children = ys_value_int(reader, ys_own(reading, YS_MANAGED ".max-queues"), 1000);
        spec->fails_beyond_capacity =
            ys_value_bool(ys_own(reading, YS_MANAGED ".fail-on-exceeding-parent-capacity"), false);
    } else if (spec->creates_flexibly) {
        YsValue depth = ys_value_or(ys_own(reading, YS_FLEXIBLE ".maximum-queue-depth"),
                                    ys_read(reader, NULL, YS_FLEXIBLE ".maximum-queue-depth"));
        spec->max_children = ys_value_int(reader, ys_own(reading, YS_FLEXIBLE ".max-queues"), 1000);
        spec->max_creation_depth = ys_value_int(reader, depth, spec->max_creation_depth);
    }
}

static void read_parent_keys(const YsSpecReading *reading)
{
    read_child_order(reading);
    read_creation_keys(reading);
    if (reading->config->version->has_zero_sum_key)
        reading->spec->allows_zero_sum =
            ys_value_bool(ys_own(reading, "allow-zero-capacity-sum"), false);
}

/* --- All of them --- */

void ys_read_queue_keys(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    unsigned earlier_refusals = reading->reader->n_refusals;
    read_labels(reading);
    ys_read_capacities(reading);
    read_max_allocation(reading);
    read_user_weights(reading);
    read_state(reading);
    read_lifetimes(reading);
    read_max_parallel(reading);
    read_preemptable(reading);
    spec->submit_acl = read_acl(reading, "acl_submit_applications");
    spec->administer_acl = read_acl(reading, "acl_administer_queue");
    spec->priority = ys_value_int(reading->reader, ys_own(reading, "priority"), 0);
    if (ys_spec_is_leaf(spec))
        read_leaf_keys(reading);
    else
        read_parent_keys(reading);
    spec->is_refused = reading->reader->n_refusals > earlier_refusals;
}
