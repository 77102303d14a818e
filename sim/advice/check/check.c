/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/advice/check/check.h"

#include "sim/advice/check/parts.h"
#include "sim/advice/traps/traps.h"
#include "sim/scenario/release.h"

/* The model's messages name their version, which would keep equal findings apart. */
static char *without_version(const char *message, const YsVersion *version)
{
    g_autofree char *pattern =
        g_strdup_printf("(?<=Hadoop) \\Q%s\\E(?![.\\d]|(,| and| or| to) \\d)", version->name);
    g_auto(GStrv) pieces = g_regex_split_simple(pattern, message, G_REGEX_RAW, 0);
    return g_strjoinv("", pieces);
}

static void merge(YsCheckup *checkup, const YsFindings *findings, const YsVersion *version)
{
    bool is_one_of_many = checkup->versions != ys_versions_of(version);
    for (guint i = 0; i < ys_findings_count(findings); i++) {
        YsFinding finding = *ys_findings_get(findings, i);
        if (g_str_equal(finding.id, "ignored-key"))
            continue; /* ys_find_ignored_keys says it with the reason */
        g_autofree char *general = without_version(finding.message, version);
        if (is_one_of_many)
            finding.message = general;
        ys_checkup_add(checkup, &finding, ys_versions_of(version));
    }
}

static bool check_version(YsCheckup *checkup, const YsDraft *draft, const YsVersion *version,
                          GError **error)
{
    g_autoptr(YsDraft) pinned = ys_draft_copy(draft);
    if (checkup->versions == YS_ALL_VERSIONS &&
        !ys_draft_define(pinned, "hadoop", version->name, YS_NOWHERE, error))
        return false;
    g_autoptr(YsFindings) findings = ys_findings_new();
    g_autoptr(YsScenario) scenario = ys_scenario_new_to_check(pinned, findings, error);
    if (!scenario)
        return false;
    ys_traps_find(scenario, findings);
    ys_find_crashes(scenario->config, findings);
    merge(checkup, findings, version);
    return true;
}

YsCheckup *ys_check(const YsDraft *draft, GError **error)
{
    const YsSettings *settings = ys_draft_settings(draft);
    const YsSetting *named = ys_settings_get(settings, "hadoop");
    const YsVersion *only =
        named ? ys_release_find(named->value, named->origin, NULL, error) : NULL;
    if (named && !only)
        return NULL;
    g_autoptr(YsCheckup) checkup = ys_checkup_new(only ? ys_versions_of(only) : YS_ALL_VERSIONS);
    for (int i = 0; i < YS_N_VERSIONS; i++) {
        if (ys_versions_have(checkup->versions, i) &&
            !check_version(checkup, draft, ys_version_at(i), error))
            return NULL;
    }
    if (!ys_find_ignored_keys(settings, checkup, error))
        return NULL;
    ys_find_duplicates(settings, checkup);
    return g_steal_pointer(&checkup);
}
