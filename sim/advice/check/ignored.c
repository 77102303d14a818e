/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The keys that have no effect: why, and what was probably meant by each. */
#include "base/text/suggest.h"
#include "model/config/config.h"
#include "sim/advice/check/check.h"

#define RULE_FORMAT YS_CAPACITY_PREFIX "mapping-rule-format"
#define BY_SIZE "ordering-policy.fair.enable-size-based-weight"

/* Why a key has no effect, and what to do about it. */
typedef struct {
    char *why;
    char *fix;
} Reason;

static void reason_clear(Reason *reason)
{
    g_clear_pointer(&reason->why, g_free);
    g_clear_pointer(&reason->fix, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reason, reason_clear)

/* The settings as one version reads them. */
typedef struct {
    YsConfig *config;   /* even if Hadoop would refuse it */
    GHashTable *queues; /* each declared queue's path to its YsQueueSpec */
} Reading;

/* --- Keys that are spelt right, but stand in the wrong place --- */

/* Takes over `why`. */
static bool advise_removal(const YsHadoopKey *key, char *why, Reason *reason)
{
    reason->why = why;
    reason->fix = g_strconcat("Remove ", key->full, NULL);
    return true;
}

static bool is_on_undeclared_queue(const Reading *reading, const YsHadoopKey *key, Reason *reason)
{
    if (ys_queue_may_exist(reading->config->settings, key->queue))
        return false;
    g_autofree char *parent = ys_path_parent(key->queue);
    reason->why = g_strdup_printf("no queue %s is declared", key->queue);
    reason->fix = g_strdup_printf("Remove %s, or add %s to " YS_CAPACITY_PREFIX "%s.queues",
                                  key->full, ys_path_leaf(key->queue), parent);
    return true;
}

static bool is_for_leaves(const char *name)
{
    static const char *const NAMES[] = {
        "maximum-applications",
        "maximum-am-resource-percent",
        "minimum-user-limit-percent",
        "user-limit-factor",
        "default-application-priority",
        "acl_application_max_priority",
        BY_SIZE,
        NULL,
    };
    return g_strv_contains(NAMES, name);
}

/* The scope in which a leaf below `spec` has its keys. The caller frees it. */
static char *scope_of_a_leaf(const YsQueueSpec *spec)
{
    while (spec->children->len > 0)
        spec = ys_spec_child(spec, 0);
    if (spec->kind == YS_QUEUE_MANAGED_PARENT)
        return g_strconcat(spec->path, ".leaf-queue-template", NULL);
    return g_strconcat(spec->path, spec->creates_flexibly ? "." YS_FLEXIBLE ".leaf-template" : "",
                       NULL);
}

static bool is_leaf_key_on_parent(const YsQueueSpec *spec, const YsHadoopKey *key, Reason *reason)
{
    bool is_parent = spec->kind == YS_QUEUE_PARENT || spec->kind == YS_QUEUE_MANAGED_PARENT;
    if (!is_parent || key->template || !is_for_leaves(key->entry->name))
        return false;
    g_autofree char *scope = scope_of_a_leaf(spec);
    const char *tail = ys_hadoop_key_shorten(key->full) + strlen(spec->path);
    reason->why = g_strdup_printf("%s is a parent, and its leaves do not inherit %s", spec->path,
                                  key->entry->name);
    reason->fix = g_strdup_printf(
        "Remove %s, and give it to each leaf that needs it, as in " YS_CAPACITY_PREFIX "%s%s",
        key->full, scope, tail);
    return true;
}

static bool is_for_creation_that_is_off(const Reading *reading, const YsQueueSpec *spec,
                                        const YsHadoopKey *key, Reason *reason)
{
    const char *name = key->template ? key->template : key->entry->name;
    if (g_str_has_suffix(name, ".enabled") || ys_config_reads(reading->config, key->full))
        return false;
    const char *needed = NULL;
    if (g_str_has_prefix(name, YS_MANAGED) || g_str_equal(name, "leaf-queue-template"))
        needed = spec->kind == YS_QUEUE_MANAGED_PARENT ? NULL : YS_MANAGED;
    else if (key->template && reading->config->version->has_flexible_auto_queues)
        needed = spec->creates_flexibly ? NULL : YS_FLEXIBLE;
    if (!needed)
        return false;
    return advise_removal(
        key,
        g_strdup_printf("%s.%s.enabled is not true, so it creates no queues", spec->path, needed),
        reason);
}

/* A share of 0 for such a label is left alone: it says the same as the lack of access. */
static bool is_for_inaccessible_label(const Reading *reading, const YsQueueSpec *spec,
                                      const YsHadoopKey *key, Reason *reason)
{
    if (key->place != YS_PLACE_LABEL || key->template || ys_spec_can_access(spec, key->subject))
        return false;
    const YsSetting *setting = ys_settings_get(reading->config->settings, key->full);
    if (setting && setting->value[strspn(setting->value, " 0.")] == '\0')
        return false;
    reason->why = g_strdup_printf("%s has no access to the label %s", spec->path, key->subject);
    while (!ys_spec_can_access(spec->parent, key->subject))
        spec = spec->parent;
    g_autofree char *labels = g_strjoinv(",", spec->labels);
    if (g_str_equal(spec->path, key->queue))
        reason->fix =
            g_strdup_printf("Set " YS_CAPACITY_PREFIX "%s.accessible-node-labels to %s%s%s",
                            spec->path, labels, *labels ? "," : "", key->subject);
    else
        reason->fix = g_strdup_printf("Add %s to accessible-node-labels on each queue from %s down",
                                      key->subject, spec->path);
    return true;
}

static bool is_for_another_policy(const YsQueueSpec *spec, const YsHadoopKey *key, Reason *reason)
{
    if (key->template || !g_str_equal(key->entry->name, BY_SIZE) || spec->order != YS_ORDER_FIFO)
        return false;
    return advise_removal(key, g_strdup("the queue's ordering-policy is not fair"), reason);
}

static bool is_for_another_rule_format(const Reading *reading, const YsHadoopKey *key,
                                       Reason *reason)
{
    if (!g_str_has_prefix(key->entry->name, "mapping-rule-json") ||
        reading->config->version->mapping != YS_MAPPING_RULES)
        return false;
    const YsSetting *format = ys_settings_get(reading->config->settings, RULE_FORMAT);
    if (format && !g_str_equal(format->value, "legacy"))
        return false;
    reason->why = g_strdup("mapping-rule-format is not json");
    reason->fix = g_strdup("Set " RULE_FORMAT " to json");
    return true;
}

/* Whether a key that Hadoop knows stands where it has no effect. If so, it fills `reason`, as does
 * each of the functions above. */
static bool is_misplaced(const Reading *reading, const YsHadoopKey *key, Reason *reason)
{
    if (!key->queue)
        return is_for_another_rule_format(reading, key, reason);
    const YsQueueSpec *spec = g_hash_table_lookup(reading->queues, key->queue);
    if (!spec)
        return is_on_undeclared_queue(reading, key, reason);
    return is_leaf_key_on_parent(spec, key, reason) ||
           is_for_creation_that_is_off(reading, spec, key, reason) ||
           is_for_inaccessible_label(reading, spec, key, reason) ||
           is_for_another_policy(spec, key, reason);
}

/* --- Keys that are unknown, and the verdict on each key --- */

enum {
    LONGEST_GUESSED = 400,         /* the work grows with the square of this */
    GUESSES_TIMES_QUEUES = 300000, /* each guess looks at every queue */
    LEAST_QUEUES = 300,            /* and at the catalogue, which costs as much as so many */
    MOST_SLIPS = 2,                /* in a key that may as well belong to another part of Hadoop */
};

/* The settings as every version reads them, even those that are not being checked. */
typedef struct {
    const YsSettings *settings;
    Reading readings[YS_N_VERSIONS];
    const Reading *main; /* of the version whose wording is used where several would do */
    guint guesses_left;  /* beyond them, the advice is to remove the key */
} Review;

static void review_clear(Review *review)
{
    for (int i = 0; i < YS_N_VERSIONS; i++) {
        ys_config_free(review->readings[i].config);
        g_clear_pointer(&review->readings[i].queues, g_hash_table_unref);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Review, review_clear)

static bool review_read(Review *review, YsVersionSet checked, GError **error)
{
    for (int i = 0; i < YS_N_VERSIONS; i++) {
        Reading *reading = &review->readings[i];
        reading->config =
            ys_config_read(review->settings, ys_version_at(i), (YsCluster){0}, NULL, error);
        if (!reading->config)
            return false;
        reading->queues = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint k = 0; k < reading->config->queues->len; k++) {
            const YsQueueSpec *spec = ys_config_queue(reading->config, k);
            g_hash_table_insert(reading->queues, ys_unconst(spec->path), ys_unconst(spec));
        }
        if (ys_versions_have(checked, i) &&
            (!review->main || ys_version_at(i) == ys_version_default()))
            review->main = reading;
        review->guesses_left = GUESSES_TIMES_QUEUES / (reading->config->queues->len + LEAST_QUEUES);
    }
    return true;
}

/* The versions that read the key in this configuration. */
static YsVersionSet readers_of(const Review *review, const char *key)
{
    YsVersionSet readers = 0;
    for (int i = 0; i < YS_N_VERSIONS; i++)
        readers |= (unsigned)ys_config_reads(review->readings[i].config, key) << i;
    return readers;
}

/* Whether Hadoop knows the key, and it would have an effect where it stands. */
static bool would_work(const Review *review, const char *key)
{
    g_auto(YsHadoopKey) parsed = {0};
    g_auto(Reason) reason = {0};
    return ys_hadoop_key_parse(key, &parsed) && !is_misplaced(review->main, &parsed, &reason);
}

/* As root.etl-capacity is for root.etl.capacity. NULL if no such change gives a key that works. */
static char *with_dot_for_dash(const Review *review, const char *key)
{
    g_autofree char *changed = g_strdup(key);
    for (char *dash = strpbrk(changed, "-_"); dash; dash = strpbrk(dash + 1, "-_")) {
        *dash = '.';
        if (would_work(review, changed))
            return g_steal_pointer(&changed);
        *dash = key[dash - changed];
    }
    return NULL;
}

/* NULL unless one is likely. The caller frees it. */
static char *guess_meant(Review *review, const char *key)
{
    if (review->guesses_left == 0)
        return NULL;
    review->guesses_left--;
    /* A queue has only a maximum allocation, which is near in spelling but not in meaning. */
    g_autofree char *cluster_wide = g_strconcat("yarn.scheduler.", ys_path_leaf(key), NULL);
    if (g_str_has_prefix(key, YS_CAPACITY_PREFIX) && ys_key_is_site_only(cluster_wide) &&
        would_work(review, cluster_wide))
        return g_steal_pointer(&cluster_wide);
    bool is_likely = false;
    g_autofree char *meant = ys_hadoop_key_suggest(review->settings, key, &is_likely);
    if (is_likely && would_work(review, meant))
        return g_steal_pointer(&meant);
    return strlen(key) <= LONGEST_GUESSED ? with_dot_for_dash(review, key) : NULL;
}

/* `meant` may be NULL. */
static char *advise(const Review *review, const YsSetting *setting, const char *meant)
{
    if (!meant)
        return g_strconcat("Remove ", setting->key, NULL);
    const YsSetting *existing = ys_settings_get(review->settings, meant);
    if (existing)
        return g_strdup_printf("Remove %s; if %s was meant, that is already '%s'", setting->key,
                               meant, existing->value);
    bool must_move = setting->layer == YS_LAYER_SCHEDULER && ys_key_is_site_only(meant);
    if (must_move)
        return g_strdup_printf("Remove %s, and put %s in yarn-site.xml", setting->key, meant);
    return g_strconcat("Rename it to ", meant, NULL);
}

/* For a key with the scheduler's prefix that no version knows. */
static void explain_unknown(Review *review, const YsSetting *setting, Reason *reason)
{
    g_autofree char *rooted =
        g_strconcat(YS_CAPACITY_PREFIX "root.", ys_hadoop_key_shorten(setting->key), NULL);
    g_auto(YsHadoopKey) parsed = {0};
    bool lacks_root = ys_hadoop_key_parse(rooted, &parsed) && !g_str_equal(parsed.queue, "root") &&
                      !g_str_has_prefix(parsed.queue, "root.root");
    g_autofree char *meant = lacks_root && would_work(review, rooted)
                                 ? g_strdup(rooted)
                                 : guess_meant(review, setting->key);
    reason->why = g_strdup(lacks_root ? "it lacks 'root.' before the queue's name"
                                      : "Hadoop has no such key");
    reason->fix = advise(review, setting, meant);
}

/* Much quicker than a guess, which would be slow for the hundreds of keys in a yarn-site.xml. */
static bool may_be_a_slip(const char *key)
{
    if (!g_str_has_prefix(key, "yarn.") || strstr(key, "sched") || strstr(key, "capacity"))
        return true;
    for (const YsCatalogueEntry *entry = ys_catalogue(); entry->name; entry++) {
        if ((entry->places & YS_PLACE_SITE) && strlen(key) <= strlen(entry->name) + MOST_SLIPS &&
            strlen(entry->name) <= strlen(key) + MOST_SLIPS &&
            ys_edit_distance(key, entry->name) <= MOST_SLIPS)
            return true;
    }
    return false;
}

/* Most keys without the scheduler's prefix are for other parts of Hadoop. */
static bool explain_foreign(Review *review, const YsSetting *setting, Reason *reason)
{
    if (setting->layer == YS_LAYER_OWN ||
        (setting->layer == YS_LAYER_SITE && !may_be_a_slip(setting->key)))
        return false;
    if (g_str_has_prefix(setting->key, "yarn.scheduler.increment-allocation-")) {
        reason->why = g_strdup("only the FairScheduler reads it, and the CapacityScheduler rounds "
                               "requests to a multiple of the minimum allocation");
        reason->fix = advise(review, setting, NULL);
        return true;
    }
    g_autofree char *meant = guess_meant(review, setting->key);
    bool is_slip = meant && (ys_edit_distance(setting->key, meant) <= MOST_SLIPS ||
                             g_str_equal(ys_hadoop_key_shorten(meant), setting->key));
    bool is_in_wrong_file = setting->layer == YS_LAYER_SCHEDULER &&
                            !g_str_has_prefix(setting->key, YS_PREEMPTION_PREFIX);
    if (is_slip || (is_in_wrong_file && meant && strstr(setting->key, ".root."))) {
        *reason = (Reason){g_strdup("Hadoop has no such key"), advise(review, setting, meant)};
    } else if (is_in_wrong_file) {
        reason->why = g_strdup("only the scheduler reads this file, and it has no such key");
        reason->fix = g_strdup_printf("Remove %s, and put it in the file of the service that it is "
                                      "for, such as yarn-site.xml",
                                      setting->key);
    }
    return reason->why != NULL;
}

/* For a key on a queue that is not declared, suggests a declared queue if the path to it is wrong
 * or a long name has a slip. But root.c is no slip for root.a. */
static void prefer_near_queue(Review *review, const YsHadoopKey *key, Reason *reason)
{
    g_autofree char *meant = guess_meant(review, key->full);
    g_auto(YsHadoopKey) other = {0};
    if (!meant || !ys_hadoop_key_parse(meant, &other) || !other.queue || other.entry != key->entry)
        return;
    const char *name = ys_path_leaf(key->queue);
    if (3 * ys_edit_distance(name, ys_path_leaf(other.queue)) > strlen(name) ||
        ys_settings_get(review->settings, meant))
        return;
    g_free(reason->fix);
    reason->fix = g_strconcat("Rename it to ", meant, NULL);
}

/* Why one version ignores a key that Hadoop knows; false if it does not. */
static bool explain_known(Review *review, int version, const YsHadoopKey *key, Reason *reason)
{
    const Reading *reading = &review->readings[version];
    bool spares_all_queues = reading->config->preemption.spares_all_queues &&
                             g_str_has_suffix(key->full, ".monitor.enable");
    if (ys_settings_get(review->settings, key->full)->layer == YS_LAYER_SCHEDULER &&
        ys_key_is_site_only(key->full) && !spares_all_queues) {
        reason->why = g_strdup("Hadoop takes this key from yarn-site.xml alone");
        reason->fix = g_strdup_printf("Remove %s here, and put it in yarn-site.xml", key->full);
        return true;
    }
    if (is_misplaced(reading, key, reason)) {
        if (key->queue && !g_hash_table_contains(reading->queues, key->queue))
            prefer_near_queue(review, key, reason);
        return true;
    }
    YsVersionSet readers = readers_of(review, key->full);
    if (!readers || ys_versions_have(readers, version))
        return false;
    g_autofree char *names = ys_versions_describe(readers);
    reason->why = g_strdup_printf("with this configuration it is read only by %s", names);
    reason->fix = g_strdup_printf("Remove %s, unless the cluster runs such a version", key->full);
    return true;
}

/* The versions among `checked` that ignore a key that Hadoop knows. */
static YsVersionSet judge_known(Review *review, YsVersionSet checked, const YsHadoopKey *key,
                                Reason *reason)
{
    YsVersionSet ignoring = 0;
    for (int i = 0; i < YS_N_VERSIONS; i++) {
        g_auto(Reason) own = {0};
        if (!ys_versions_have(checked, i) || !explain_known(review, i, key, &own))
            continue;
        if (!ignoring || &review->readings[i] == review->main) {
            reason_clear(reason);
            *reason = (Reason){g_steal_pointer(&own.why), g_steal_pointer(&own.fix)};
        }
        ignoring |= 1U << i;
    }
    return ignoring;
}

/* A key is one that Hadoop knows, a name that a ${...} refers to, an unknown key of the scheduler,
 * or something else. */
static void judge(Review *review, const YsSetting *setting, YsCheckup *checkup)
{
    g_auto(YsHadoopKey) key = {0};
    g_auto(Reason) reason = {0};
    YsVersionSet ignoring = checkup->versions;
    if (g_str_has_prefix(setting->key, "yarn.") && ys_hadoop_key_parse(setting->key, &key))
        ignoring = judge_known(review, checkup->versions, &key, &reason);
    else if (readers_of(review, setting->key))
        return; /* a ${...} refers to it */
    else if (g_str_has_prefix(setting->key, YS_CAPACITY_PREFIX))
        explain_unknown(review, setting, &reason);
    else
        explain_foreign(review, setting, &reason);
    if (!reason.why)
        return;
    g_autofree char *message = g_strconcat("it has no effect: ", reason.why, NULL);
    ys_checkup_add(checkup,
                   &(YsFinding){"ignored-key", YS_SEVERITY_WARNING, key.queue, setting->key,
                                setting->origin, message, reason.fix},
                   ignoring);
}

bool ys_find_ignored_keys(const YsSettings *settings, YsCheckup *checkup, GError **error)
{
    g_auto(Review) review = {.settings = settings};
    if (!review_read(&review, checkup->versions, error))
        return false;
    g_autoptr(GPtrArray) all = ys_settings_list(settings, "");
    for (guint i = 0; i < all->len; i++)
        judge(&review, all->pdata[i], checkup);
    return true;
}
