/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/input/moments.h"

#include "base/text/dates.h"
#include "base/text/units.h"
#include "sim/scenario/keys/own_keys.h"
#include "sim/scenario/replay/replay.h"

bool ys_is_moment(const YsFieldInfo *info)
{
    static const char *const names[] = {"submit", "at", "from", "until", "join", "leave", NULL};
    return g_strv_contains(names, info->name);
}

/* The time is negative if the date comes before the run. */
static bool measure_date(const YsDraft *draft, const YsSetting *setting, YsTime *time,
                         GError **error)
{
    bool has_zone = false;
    if (!ys_parse_date(setting->key, setting->value, setting->origin, time, &has_zone, error))
        return false;
    YsTime start = ys_replay_date(draft);
    if (start == YS_NEVER)
        return ys_fail(error, setting->origin,
                       "%s is a date, but no trace or history has dates to tell when the run "
                       "starts. Give a time since its start, such as 2h or 09:15",
                       setting->key);
    *time -= start;
    return true;
}

static bool resolve(YsDraft *draft, const char *key, GError **error)
{
    const YsSetting *setting = ys_settings_get(ys_draft_settings(draft), key);
    g_auto(YsOwnKey) parsed = {0};
    if (!ys_own_key_parse(key, setting->origin, &parsed, NULL) || !ys_is_moment(parsed.info))
        return true;
    YsTime time = 0;
    if (!ys_clock_scan(setting->value, &time) && !measure_date(draft, setting, &time, error))
        return false;
    if (time < 0 && g_str_equal(parsed.info->name, "at"))
        return ys_fail(error, setting->origin,
                       "%s comes before the first job of the history, with which the run starts. "
                       "Give a later date",
                       key);
    /* Nodes that joined before the run are there from its start. */
    bool is_unset = time < 0 && g_str_equal(parsed.info->name, "join");
    g_autofree char *seconds = ys_format_seconds(MAX(time, 0));
    g_autofree char *file = g_strdup(setting->origin.file);
    return ys_draft_define(draft, key, is_unset ? "" : seconds,
                           (YsOrigin){file, setting->origin.line}, error);
}

static void doubt_number(const YsSetting *setting, YsFindings *findings)
{
    YsTime time = 0;
    ys_parse_time("", setting->value, YS_NOWHERE, &time, NULL);
    const char *form =
        strpbrk(setting->value, "dwy") ? NULL : ys_date_in_number((double)time / YS_SECOND);
    g_auto(YsOwnKey) parsed = {0};
    if (form && ys_own_key_parse(setting->key, setting->origin, &parsed, NULL) &&
        ys_is_moment(parsed.info))
        ys_findings_addf(
            findings,
            (YsFinding){"date-as-number", YS_SEVERITY_WARNING, .origin = setting->origin,
                        .fix = "If it is a date, write it like 2024-03-01 09:15"},
            "%s is read as a time since the run's start, but looks like %s", setting->key, form);
}

bool ys_moments_resolve(YsDraft *draft, YsFindings *findings, GError **error)
{
    g_autoptr(GPtrArray) settings = ys_settings_list(ys_draft_settings(draft), "");
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < settings->len; i++) {
        const YsSetting *setting = settings->pdata[i];
        if (setting->layer != YS_LAYER_OWN || !setting->value)
            continue;
        doubt_number(setting, findings);
        if (ys_clock_scan(setting->value, &(YsTime){0}) || ys_is_like_date(setting->value))
            g_ptr_array_add(keys, g_strdup(setting->key));
    }
    for (guint i = 0; i < keys->len; i++) {
        if (!resolve(draft, keys->pdata[i], error))
            return false;
    }
    return true;
}
