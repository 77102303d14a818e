/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads --vary KEY[=LOW..HIGH], and picks values of the key that it can take. */
#include "sim/study/axis.h"

#include <math.h>
#include <string.h>

#include "sim/metrics/tally.h"
#include "sim/study/trials.h"

/* Values that are not whole are told apart to this share of themselves, or near 0 of the range. */
#define FINEST 1e-3
#define FINEST_OF_RANGE 1e-7

void ys_axis_clear(YsAxis *axis)
{
    ys_key_info_clear(&axis->key);
}

/* The size of a stream that arrives just once, before `load`; 0 for any other, and for a trace. */
static int64_t single_burst(const YsScenario *scenario, int stream)
{
    const char *name = ys_workload_stream_name(scenario->workload, stream);
    bool is_single =
        (ys_stream_setting(scenario, name, "at") || ys_stream_setting(scenario, name, "burst")) &&
        !ys_stream_setting(scenario, name, "rate") && !ys_stream_setting(scenario, name, "every");
    g_autofree char *key = g_strdup_printf("stream.%s.burst", name);
    g_auto(YsKeyInfo) info = {0};
    if (!is_single || !ys_draft_describe_key(scenario->draft, key, YS_VARY_ORIGIN, &info, NULL))
        return 0;
    return isfinite(info.current) ? (int64_t)info.current : 0;
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

/* On bursts `load` is as good as whole-numbered: it moves in steps that keep each burst whole. */
static void note_bursts(YsAxis *axis, const YsScenario *scenario)
{
    if (ys_workload_is_random(scenario->workload))
        return;
    axis->is_burst = scenario->period_end <= scenario->warmup;
    int n_streams = ys_workload_n_streams(scenario->workload);
    int64_t divisor = 0;
    int64_t total = 0;
    for (int stream = 0; stream < n_streams; stream++) {
        int64_t burst = single_burst(scenario, stream);
        if (burst == 0)
            return;
        divisor = common_divisor(divisor, burst);
        total += burst;
    }
    axis->is_burst = true;
    if (strcmp(axis->key.key, "load") == 0) {
        axis->per_unit = (double)divisor;
        axis->submissions_per_unit = (double)total;
    } else if (n_streams == 1 && g_str_has_suffix(axis->key.key, ".burst")) {
        axis->submissions_per_unit =
            ys_workload_expected_submissions(scenario->workload) / (double)total;
    }
}

static bool parse_range(YsAxis *axis, const char *text, GError **error)
{
    const char *dots = strstr(text, "..");
    if (!dots)
        return ys_fail(error, YS_VARY_ORIGIN,
                       "'%s' is not a range. Write %s=LOW..HIGH, or the key alone", text,
                       axis->key.key);
    g_autofree char *low = g_strndup(text, (gsize)(dots - text));
    if (!ys_key_info_parse(&axis->key, low, YS_VARY_ORIGIN, &axis->low, error) ||
        !ys_key_info_parse(&axis->key, dots + 2, YS_VARY_ORIGIN, &axis->high, error))
        return false;
    if (axis->low >= axis->high)
        return ys_fail(error, YS_VARY_ORIGIN, "the range %s is empty. Give the lower end first",
                       text);
    axis->has_range = true;
    return true;
}

/* Where a search starts if the key has no value above 0. */
static const double USUAL_VALUES[] = {
    [YS_QUANTITY_COUNT] = 100, [YS_QUANTITY_NUMBER] = 1,      [YS_QUANTITY_MEMORY] = 1024,
    [YS_QUANTITY_TIME] = 60,   [YS_QUANTITY_RATE] = 1.0 / 60,
};

bool ys_axis_init(YsAxis *axis, const YsScenario *scenario, const char *vary, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(vary, "=", 2);
    YsKeyInfo *key = &axis->key;
    if (!ys_draft_describe_key(scenario->draft, parts[0] ? parts[0] : "", YS_VARY_ORIGIN, key,
                               error))
        return false;
    if (key->quantity == YS_QUANTITY_TEXT)
        return ys_fail(error, YS_VARY_ORIGIN,
                       "%s is not a number, so it cannot be searched. Try its values with --set",
                       key->key);
    axis->per_unit = key->quantity == YS_QUANTITY_COUNT || key->quantity == YS_QUANTITY_MEMORY;
    note_bursts(axis, scenario);

    /* Without a range, a search keeps above 0, which for many keys means "none" or "no limit". */
    axis->low = MAX(key->least, axis->per_unit > 0 ? 1 / axis->per_unit : 0);
    axis->high = key->most;
    if (parts[0] && parts[1] && !parse_range(axis, parts[1], error))
        return false;
    axis->start = ys_axis_snap(axis, key->current > 0 ? key->current : USUAL_VALUES[key->quantity]);
    return true;
}

double ys_axis_snap(const YsAxis *axis, double value)
{
    value = CLAMP(value, axis->low, axis->high);
    if (axis->per_unit > 0)
        return round(value * axis->per_unit) / axis->per_unit;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double rounded = g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.5g", value), NULL);
    return CLAMP(rounded, axis->low, axis->high);
}

double ys_axis_between(const YsAxis *axis, double one, double other, double tolerance)
{
    double low = MIN(one, other);
    double high = MAX(one, other);
    if (axis->per_unit == 0) {
        double scale = axis->has_range ? axis->high - axis->low : axis->start;
        if (high - low <= FINEST_OF_RANGE * scale)
            return (double)NAN;
        tolerance = MAX(tolerance, FINEST);
    }
    if (high - low <= tolerance * MIN(fabs(low), fabs(high)))
        return (double)NAN;
    double middle = ys_axis_snap(axis, low > 0 ? sqrt(low) * sqrt(high) : (low + high) / 2);
    return middle > low && middle < high ? middle : (double)NAN;
}

YsScenario *ys_axis_scenario_at(const YsAxis *axis, const YsScenario *base, double value,
                                YsFindings *findings, GError **error)
{
    /* `load` on bursts needs all its digits: 3 times a rounded 1/3 would not be whole. */
    char exact[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *text = axis->per_unit > 1
                                ? g_strdup(g_ascii_dtostr(exact, sizeof exact, value))
                                : ys_key_info_format(&axis->key, value);
    return ys_edited_scenario(base->draft, &(YsEdit){axis->key.key, text, YS_VARY_ORIGIN}, 1,
                              findings, error);
}
