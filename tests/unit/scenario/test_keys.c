/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "model/version.h"
#include "sim/scenario/keys/hadoop_keys.h"
#include "tests/unit/scenario/fixture.h"

START_TEST(keys_are_known_in_every_place)
{
    static const char *const CASES[][3] = {
        {"maximum-applications", NULL, NULL},
        {"yarn.scheduler.capacity.root.c.etl.capacity", "root.c.etl", NULL},
        {"root.a.accessible-node-labels.gpu.maximum-capacity", "root.a", "gpu"},
        {"root.a.user-settings.ann.lee.weight", "root.a", "ann.lee"},
        {"root.a.intra-queue-preemption.disable_preemption", "root.a", NULL},
        {"root.c.leaf-queue-template.accessible-node-labels.gpu.capacity", "root.c", "gpu"},
        {"root.*.auto-queue-creation-v2.template.capacity", "root.*", NULL},
        {"user.ann.max-parallel-apps", NULL, "ann"},
        {"yarn.resource-types.vcores.maximum-allocation", NULL, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_auto(YsHadoopKey) key = {0};
        ck_assert_msg(ys_hadoop_key_parse(CASES[i][0], &key), "%s", CASES[i][0]);
        ck_assert_pstr_eq(key.queue, CASES[i][1]);
        ck_assert_pstr_eq(key.subject, CASES[i][2]);
    }
}
END_TEST

START_TEST(a_wrong_key_names_the_one_that_was_meant)
{
    static const char *const CASES[][2] = {
        {"root.a.capcity", "root.a.capacity"},
        {"root.etl.capacity", "root.c.etl.capacity"},
        {"root.c.elt.maximum-applications", "root.c.etl.maximum-applications"},
        {"etl.user-limit-factor", "root.c.etl.user-limit-factor"},
        {"capacity", "root.QUEUE.capacity"},
        {"maximum-application", "maximum-applications"},
        {"root.a.queue-mappings", "queue-mappings"},
        {"root.a.acl-submit-applications", "root.a.acl_submit_applications"},
        {"root.a.gpu.capacity", "root.a.accessible-node-labels.gpu.capacity"},
        {"root.a.accessible-node-label.gpu.capacity", "root.a.accessible-node-labels.gpu.capacity"},
        {"root.a.accessible-node-labels.gpu.user-limit-factor", "root.a.user-limit-factor"},
        {"root.c.leaf-queue-templat.capacity", "root.c.leaf-queue-template.capacity"},
        {"minimum-allocation-mb", "yarn.scheduler.minimum-allocation-mb"},
        {"yarn.acl.enabled", "yarn.acl.enable"},
        {"yarn.sheduler.capacity.root.a.state", "yarn.scheduler.capacity.root.a.state"},
        {"laod", "load"},
        {"length", "run.length"},
        {"run.lenght", "length"},
        {"streams.reports.rate", "stream.NAME.KEY"},
        {"stream.report.rate", "reports"},
        {"stream.reports.durration", "duration"},
        {"nodes.worker.count", "workers"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(YsDraft) draft = ys_test_draft();
        g_autoptr(GError) error = NULL;
        g_autofree char *remedy = g_strdup_printf("Did you mean '%s'?", CASES[i][1]);
        ck_assert(!ys_draft_edit(draft, &(YsEdit){CASES[i][0], "1", YS_NOWHERE}, 1, NULL, &error));
        ck_assert_msg(g_str_has_suffix(error->message, remedy), "%s", error->message);
    }
}
END_TEST

START_TEST(degenerate_keys_are_errors)
{
    static const char *const KEYS[] = {
        "",      ".",      "..",           "root", "root.",        "root..capacity",
        "yarn.", "nodes.", "stream..rate", "run.", "\xff.capacity"};
    g_autoptr(YsDraft) draft = ys_test_draft();
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        ck_assert(!ys_draft_edit(draft, &(YsEdit){KEYS[i], "1", YS_NOWHERE}, 1, NULL, NULL));
}
END_TEST

START_TEST(keys_are_described_in_base_units)
{
    static const struct {
        const char *key;
        double current;
        const char *typed;
        const char *formatted;
    } CASES[] = {
        {"load", 1, "2.5", "2.5"},
        {"run.length", 86400, "90min", "5400"},
        {"stream.reports.rate", 0.01, "72/h", "0.02/s"},
        {"stream.reports.am_memory", 1024, "2g", "2048"},
        {"nodes.workers.memory", 8192, "1g", "1024"},
        {"maximum-applications", 10000, "18", "18"},
        {"root.a.maximum-am-resource-percent", 0.3, "20%", "0.2"},
        {"root.b.capacity", 3, "4w", "4w"},
    };
    g_autoptr(YsDraft) draft = ys_test_draft();
    ck_assert(
        ys_test_edit(draft, "maximum-am-resource-percent=0.3 root.b.capacity=3w", NULL, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_auto(YsKeyInfo) info = {0};
        double value = 0;
        ck_assert(ys_draft_describe_key(draft, CASES[i].key, YS_NOWHERE, &info, NULL));
        ck_assert_double_eq_tol(info.current, CASES[i].current, 1e-12);
        ck_assert(ys_key_info_parse(&info, CASES[i].typed, YS_NOWHERE, &value, NULL));
        g_autofree char *text = ys_key_info_format(&info, value);
        ck_assert_str_eq(text, CASES[i].formatted);
    }
}
END_TEST

START_TEST(a_distribution_has_no_current_number)
{
    g_autoptr(YsDraft) draft = ys_test_draft();
    g_auto(YsKeyInfo) info = {0};
    ck_assert(ys_test_edit(draft, "stream.reports.duration=exp(5)", NULL, NULL));
    ck_assert(ys_draft_describe_key(draft, "stream.reports.duration", YS_NOWHERE, &info, NULL));
    ck_assert(isnan(info.current));
}
END_TEST

START_TEST(releases_get_the_nearest_rules)
{
    static const struct {
        const char *asked;
        const char *rules;
        guint warnings;
    } CASES[] = {
        {"3.3", "3.3", 0},  {"3.3.6", "3.3", 0},  {"3.3.1", "3.3", 1},
        {"3.10", "3.5", 1}, {"2.10.2", "3.1", 1}, {"3.1.1.7.1.9.0-387", "3.1", 1},
        {"3", NULL, 0},     {"latest", NULL, 0},  {"3.4beta", NULL, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(YsFindings) findings = ys_findings_new();
        const YsVersion *version = ys_release_find(CASES[i].asked, YS_NOWHERE, findings, NULL);
        ck_assert_pstr_eq(version ? version->name : NULL, CASES[i].rules);
        ck_assert_uint_eq(ys_findings_count(findings), CASES[i].warnings);
    }
}
END_TEST

Suite *ys_keys_suite(void)
{
    return YS_SUITE("keys", keys_are_known_in_every_place, a_wrong_key_names_the_one_that_was_meant,
                    degenerate_keys_are_errors, keys_are_described_in_base_units,
                    a_distribution_has_no_current_number, releases_get_the_nearest_rules);
}
