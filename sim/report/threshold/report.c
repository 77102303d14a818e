/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/report/threshold/report.h"

#include <math.h>

#include "sim/report/csv.h"
#include "sim/report/summary_data.h"
#include "sim/report/threshold/verdict.h"

static const char *const COLUMNS[] = {
    "key",    "condition",       "value",   "low",    "high",  "limit",
    "queue",  "partition",       "setting", "holds",  "exact", "replications",
    "length", "first_rejection", "note",    "hadoop", NULL,
};

static const char *const HOLDS[] = {
    [YS_HOLDS_ABOVE] = "above",
    [YS_HOLDS_BELOW] = "below",
    [YS_HOLDS_NOWHERE] = "nowhere",
    [YS_HOLDS_EVERYWHERE] = "everywhere",
};

/* Five digits: in its base unit a value may be tiny, as a rate is, and its interval narrow. */
static json_t *value_to_json(double value)
{
    bool has_size = isfinite(value) && value != 0;
    int leading = has_size ? (int)floor(log10(fabs(value))) : 0;
    return ys_json_count(value, CLAMP(4 - leading, 0, 15));
}

static json_t *crossings_to_json(const GArray *crossings)
{
    json_t *list = json_array();
    for (guint i = 0; i < crossings->len; i++) {
        const YsCrossing *crossing = &g_array_index(crossings, YsCrossing, i);
        json_array_append_new(
            list, json_pack("[oo]", value_to_json(crossing->from), value_to_json(crossing->to)));
    }
    return list;
}

static json_t *threshold_to_json(const YsThreshold *threshold, const char *key, const char *hadoop)
{
    json_t *object = json_object();
    ys_json_set(object, "key", ys_json_text(key));
    ys_json_set(object, "condition", ys_json_text(threshold->condition->text));
    ys_json_set(object, "value", value_to_json(threshold->value));
    ys_json_set(object, "low", value_to_json(threshold->low));
    ys_json_set(object, "high", value_to_json(threshold->high));
    ys_json_set_cause(object, threshold->cause);
    ys_json_set(object, "holds", json_string(HOLDS[threshold->holds]));
    ys_json_set(object, "exact", json_boolean(threshold->is_exact));
    ys_json_set(object, "replications", json_integer(threshold->replications));
    ys_json_set(object, "length", ys_json_number(threshold->length, 3));
    ys_json_set(object, "first_rejection", ys_json_number(threshold->first_rejection, 3));
    ys_json_set(object, "further_crossings", crossings_to_json(threshold->further));
    ys_json_set(object, "note", ys_json_text(threshold->note));
    ys_json_set(object, "hadoop", json_string(hadoop));
    return object;
}

static json_t *fixed_rejections_to_json(const GArray *rejections)
{
    json_t *list = json_array();
    for (guint i = 0; i < rejections->len; i++) {
        const YsFixedRejection *rejection = &g_array_index(rejections, YsFixedRejection, i);
        json_t *object = json_pack("{so}", "share", ys_json_number(rejection->share, 4));
        ys_json_set_cause(object, rejection->cause);
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *report_to_json(const YsThresholds *found, const char *hadoop, uint64_t seed)
{
    json_t *rows = json_array();
    for (guint i = 0; i < found->thresholds->len; i++)
        json_array_append_new(
            rows, threshold_to_json(found->thresholds->pdata[i], found->key.key, hadoop));
    json_t *report = json_pack("{ss sI}", "hadoop", hadoop, "seed", (json_int_t)seed);
    ys_json_set(report, "thresholds", rows);
    ys_json_set(report, "fixed_rejections", fixed_rejections_to_json(found->fixed_rejections));
    ys_json_set(
        report, "range",
        json_pack("[oo]", value_to_json(found->scanned_from), value_to_json(found->scanned_to)));
    ys_json_set(report, "length", ys_json_count((double)found->length / YS_SECOND, 3));
    if (found->length_needed > 0)
        ys_json_set(report, "length_needed", json_integer(found->length_needed / YS_SECOND));
    ys_json_set(report, "trials", json_integer(found->trials));
    return report;
}

void ys_report_thresholds(const YsScenario *scenario, const YsThresholds *found, uint64_t seed,
                          YsFormat format, FILE *out)
{
    if (format == YS_FORMAT_TABLE) {
        g_autoptr(GArray) verdict = ys_threshold_verdict(scenario, found);
        ys_remarks_write(verdict, out);
        return;
    }
    g_autoptr(json_t) report = report_to_json(found, scenario->version->name, seed);
    if (format == YS_FORMAT_JSON)
        ys_json_write(report, out);
    else
        ys_csv_write(COLUMNS, json_object_get(report, "thresholds"), out);
}
