/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The keys that have no effect, and what was probably meant by each. */
#include "base/text/suggest.h"
#include "sim/advice/check/parts.h"

enum {
    LONGEST_GUESSED = 400,         /* the work grows with the square of this */
    GUESSES_TIMES_QUEUES = 300000, /* each guess looks at every queue */
    LEAST_QUEUES = 300,            /* and at the catalogue, which costs as much as so many */
    MOST_SLIPS = 2,                /* in a key that may as well belong to another part of Hadoop */
};

typedef struct {
    const YsSettings *settings;
    YsOutline outlines[YS_N_VERSIONS];
    const YsOutline *main; /* of the version whose wording is used where several would do */
    guint guesses_left;    /* beyond them, the advice is to remove the key */
} Survey;

static void survey_clear(Survey *survey)
{
    for (int i = 0; i < YS_N_VERSIONS; i++) {
        ys_config_free(survey->outlines[i].config);
        g_clear_pointer(&survey->outlines[i].queues, g_hash_table_unref);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

static bool survey_read(Survey *survey, YsVersionSet checked, GError **error)
{
    for (int i = 0; i < YS_N_VERSIONS; i++) {
        YsOutline *outline = &survey->outlines[i];
        outline->config =
            ys_config_read(survey->settings, ys_version_at(i), (YsCluster){0}, NULL, error);
        if (!outline->config)
            return false;
        outline->queues = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint k = 0; k < outline->config->queues->len; k++) {
            const YsQueueSpec *spec = ys_config_queue(outline->config, k);
            g_hash_table_insert(outline->queues, ys_unconst(spec->path), ys_unconst(spec));
        }
        if (ys_versions_have(checked, i) &&
            (!survey->main || ys_version_at(i) == ys_version_default()))
            survey->main = outline;
        survey->guesses_left = GUESSES_TIMES_QUEUES / (outline->config->queues->len + LEAST_QUEUES);
    }
    return true;
}

static YsVersionSet readers_of(const Survey *survey, const char *key)
{
    YsVersionSet readers = 0;
    for (int i = 0; i < YS_N_VERSIONS; i++)
        readers |= (unsigned)ys_config_reads(survey->outlines[i].config, key) << i;
    return readers;
}

static bool would_work(const Survey *survey, const char *key)
{
    g_auto(YsHadoopKey) parsed = {0};
    g_auto(YsReason) reason = {0};
    return ys_hadoop_key_parse(key, &parsed) &&
           !ys_key_is_misplaced(survey->main, &parsed, &reason);
}

/* As root.etl-capacity is for root.etl.capacity. NULL if no such change gives a key that works. */
static char *with_dot_for_dash(const Survey *survey, const char *key)
{
    g_autofree char *changed = g_strdup(key);
    for (char *dash = strpbrk(changed, "-_"); dash; dash = strpbrk(dash + 1, "-_")) {
        *dash = '.';
        if (would_work(survey, changed))
            return g_steal_pointer(&changed);
        *dash = key[dash - changed];
    }
    return NULL;
}

/* NULL unless one is likely. The caller frees it. */
static char *guess_meant(Survey *survey, const char *key)
{
    if (survey->guesses_left == 0)
        return NULL;
    survey->guesses_left--;
    /* A queue has only a maximum allocation, which is near in spelling but not in meaning. */
    g_autofree char *cluster_wide = g_strconcat("yarn.scheduler.", ys_path_leaf(key), NULL);
    if (g_str_has_prefix(key, YS_CAPACITY_PREFIX) && ys_key_is_site_only(cluster_wide) &&
        would_work(survey, cluster_wide))
        return g_steal_pointer(&cluster_wide);
    bool is_likely = false;
    g_autofree char *meant = ys_hadoop_key_suggest(survey->settings, key, &is_likely);
    if (is_likely && would_work(survey, meant))
        return g_steal_pointer(&meant);
    return strlen(key) <= LONGEST_GUESSED ? with_dot_for_dash(survey, key) : NULL;
}

/* `meant` may be NULL. */
static char *advise(const Survey *survey, const YsSetting *setting, const char *meant)
{
    if (!meant)
        return g_strconcat("Remove ", setting->key, NULL);
    const YsSetting *existing = ys_settings_get(survey->settings, meant);
    if (existing)
        return g_strdup_printf("Remove %s; if %s was meant, that is already '%s'", setting->key,
                               meant, existing->value);
    bool must_move = setting->layer == YS_LAYER_SCHEDULER && ys_key_is_site_only(meant);
    if (must_move)
        return g_strdup_printf("Remove %s, and put %s in yarn-site.xml", setting->key, meant);
    return g_strconcat("Rename it to ", meant, NULL);
}

static void explain_unknown(Survey *survey, const YsSetting *setting, YsReason *reason)
{
    g_autofree char *rooted =
        g_strconcat(YS_CAPACITY_PREFIX "root.", ys_hadoop_key_shorten(setting->key), NULL);
    g_auto(YsHadoopKey) parsed = {0};
    bool lacks_root = ys_hadoop_key_parse(rooted, &parsed) && !g_str_equal(parsed.queue, "root") &&
                      !g_str_has_prefix(parsed.queue, "root.root");
    g_autofree char *meant = lacks_root && would_work(survey, rooted)
                                 ? g_strdup(rooted)
                                 : guess_meant(survey, setting->key);
    reason->why = g_strdup(lacks_root ? "it lacks 'root.' before the queue's name"
                                      : "Hadoop has no such key");
    reason->fix = advise(survey, setting, meant);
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
static bool explain_foreign(Survey *survey, const YsSetting *setting, YsReason *reason)
{
    if (setting->layer == YS_LAYER_OWN ||
        (setting->layer == YS_LAYER_SITE && !may_be_a_slip(setting->key)))
        return false;
    if (g_str_has_prefix(setting->key, "yarn.scheduler.increment-allocation-")) {
        reason->why = g_strdup("only the FairScheduler reads it, and the CapacityScheduler rounds "
                               "requests to a multiple of the minimum allocation");
        reason->fix = advise(survey, setting, NULL);
        return true;
    }
    g_autofree char *meant = guess_meant(survey, setting->key);
    bool is_slip = meant && (ys_edit_distance(setting->key, meant) <= MOST_SLIPS ||
                             g_str_equal(ys_hadoop_key_shorten(meant), setting->key));
    bool is_in_wrong_file = setting->layer == YS_LAYER_SCHEDULER &&
                            !g_str_has_prefix(setting->key, YS_PREEMPTION_PREFIX);
    if (is_slip || (is_in_wrong_file && meant && strstr(setting->key, ".root."))) {
        *reason = (YsReason){g_strdup("Hadoop has no such key"), advise(survey, setting, meant)};
    } else if (is_in_wrong_file) {
        reason->why = g_strdup("only the scheduler reads this file, and it has no such key");
        reason->fix = g_strdup_printf("Remove %s, and put it in the file of the service that it is "
                                      "for, such as yarn-site.xml",
                                      setting->key);
    }
    return reason->why != NULL;
}

/* A wrong path to a queue, or a slip in a long name; but root.c is no slip for root.a. */
static void prefer_near_queue(Survey *survey, const YsHadoopKey *key, YsReason *reason)
{
    g_autofree char *meant = guess_meant(survey, key->full);
    g_auto(YsHadoopKey) other = {0};
    if (!meant || !ys_hadoop_key_parse(meant, &other) || !other.queue || other.entry != key->entry)
        return;
    const char *name = ys_path_leaf(key->queue);
    if (3 * ys_edit_distance(name, ys_path_leaf(other.queue)) > strlen(name) ||
        ys_settings_get(survey->settings, meant))
        return;
    g_free(reason->fix);
    reason->fix = g_strconcat("Rename it to ", meant, NULL);
}

static bool explain_known(Survey *survey, int version, const YsHadoopKey *key, YsReason *reason)
{
    const YsOutline *outline = &survey->outlines[version];
    bool spares_all_queues = outline->config->preemption.spares_all_queues &&
                             g_str_has_suffix(key->full, ".monitor.enable");
    if (ys_settings_get(survey->settings, key->full)->layer == YS_LAYER_SCHEDULER &&
        ys_key_is_site_only(key->full) && !spares_all_queues) {
        reason->why = g_strdup("Hadoop takes this key from yarn-site.xml alone");
        reason->fix = g_strdup_printf("Remove %s here, and put it in yarn-site.xml", key->full);
        return true;
    }
    if (ys_key_is_misplaced(outline, key, reason)) {
        if (key->queue && !g_hash_table_contains(outline->queues, key->queue))
            prefer_near_queue(survey, key, reason);
        return true;
    }
    YsVersionSet readers = readers_of(survey, key->full);
    if (!readers || ys_versions_have(readers, version))
        return false;
    g_autofree char *names = ys_versions_describe(readers);
    reason->why = g_strdup_printf("with this configuration it is read only by %s", names);
    reason->fix = g_strdup_printf("Remove %s, unless the cluster runs such a version", key->full);
    return true;
}

/* The versions among `checked` that ignore a key that Hadoop knows. */
static YsVersionSet judge_known(Survey *survey, YsVersionSet checked, const YsHadoopKey *key,
                                YsReason *reason)
{
    YsVersionSet ignoring = 0;
    for (int i = 0; i < YS_N_VERSIONS; i++) {
        g_auto(YsReason) own = {0};
        if (!ys_versions_have(checked, i) || !explain_known(survey, i, key, &own))
            continue;
        if (!ignoring || &survey->outlines[i] == survey->main) {
            ys_reason_clear(reason);
            *reason = (YsReason){g_steal_pointer(&own.why), g_steal_pointer(&own.fix)};
        }
        ignoring |= 1U << i;
    }
    return ignoring;
}

static void judge(Survey *survey, const YsSetting *setting, YsCheckup *checkup)
{
    g_auto(YsHadoopKey) key = {0};
    g_auto(YsReason) reason = {0};
    YsVersionSet ignoring = checkup->versions;
    if (g_str_has_prefix(setting->key, "yarn.") && ys_hadoop_key_parse(setting->key, &key))
        ignoring = judge_known(survey, checkup->versions, &key, &reason);
    else if (readers_of(survey, setting->key))
        return; /* a ${...} refers to it */
    else if (g_str_has_prefix(setting->key, YS_CAPACITY_PREFIX))
        explain_unknown(survey, setting, &reason);
    else
        explain_foreign(survey, setting, &reason);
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
    g_auto(Survey) survey = {.settings = settings};
    if (!survey_read(&survey, checkup->versions, error))
        return false;
    g_autoptr(GPtrArray) all = ys_settings_list(settings, "");
    for (guint i = 0; i < all->len; i++)
        judge(&survey, all->pdata[i], checkup);
    return true;
}
