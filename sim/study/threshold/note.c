/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/study/threshold/note.h"

#include "base/text/units.h"

#define NOTABLE_SHEDDING 0.1

/* "KEY = A" or "KEY from A to B". */
static char *describe_span(const YsAxis *axis, double from, double to)
{
    g_autofree char *low = ys_key_info_format(&axis->key, from);
    g_autofree char *high = ys_key_info_format(&axis->key, to);
    return from == to ? g_strdup_printf("%s = %s", axis->key.key, low)
                      : g_strdup_printf("%s from %s to %s", axis->key.key, low, high);
}

static char *describe_points(const YsSurvey *survey, int first, int last)
{
    return describe_span(survey->axis, ys_survey_point(survey, first)->at,
                         ys_survey_point(survey, last)->at);
}

static void note_no_crossing(GString *note, YsTrack track, const YsThreshold *threshold)
{
    int n_points = ys_survey_length(track.survey);
    int first = ys_track_next(track, -1, 1);
    if (first < 0) {
        YsMetricId metric = threshold->condition->metric;
        g_autofree char *span = describe_points(track.survey, 0, n_points - 1);
        g_string_append_printf(note, " The condition holds nowhere: %s is undefined for %s, as %s.",
                               ys_metric(metric)->name, span,
                               metric == YS_METRIC_BACKLOG_GROWTH
                                   ? "no submissions are spread over time"
                                   : "there is nothing to measure");
        return;
    }
    g_autofree char *span =
        describe_points(track.survey, first, ys_track_next(track, n_points, -1));
    g_string_append_printf(note, " The condition holds %s for %s.",
                           threshold->holds == YS_HOLDS_EVERYWHERE ? "everywhere" : "nowhere",
                           span);
}

static void note_open_interval(GString *note, YsTrack track, YsBracket crossing)
{
    YsBracket lenient = crossing;
    YsBracket strict = crossing;
    if (!ys_track_bound_crossing(track, YS_BY_LENIENT_BOUND, &lenient) ||
        !ys_track_bound_crossing(track, YS_BY_STRICT_BOUND, &strict))
        g_string_append(note, " The interval reaches the end of the range, and may go beyond it.");
}

static void note_further(GString *note, const YsAxis *axis, const GArray *further)
{
    for (guint i = 0; i < further->len; i++) {
        YsCrossing crossing = g_array_index(further, YsCrossing, i);
        g_autofree char *span = describe_span(axis, crossing.from, crossing.to);
        g_string_append_printf(note, " There is a further crossing within %s.", span);
    }
}

static void note_refusals(GString *note, const YsSurvey *survey)
{
    int n_points = ys_survey_length(survey);
    for (int last = 0; last < n_points; last++) {
        const GError *refusal = ys_survey_point(survey, last)->refusal;
        if (!refusal)
            continue;
        int first = last;
        while (last + 1 < n_points && ys_survey_point(survey, last + 1)->refusal)
            last++;
        g_autofree char *span = describe_points(survey, first, last);
        g_string_append_printf(note, " %s %s (%s).",
                               refusal->code == YS_ERROR_REFUSED ? "Hadoop refuses"
                                                                 : "Nothing can be run with",
                               span, refusal->message);
    }
}

/* Rejections and impatience can keep a backlog from ever standing. The lack of overload at
 * `index` would then pass for health. */
static void note_shedding(GString *note, YsTrack track, int index)
{
    const YsGauge *gauge = ys_track_gauge(track, index);
    const YsCondition *condition = gauge->condition;
    if (condition->metric != YS_METRIC_BACKLOG_GROWTH || !condition->above)
        return;
    const int64_t *of = gauge->scope->counts.of;
    double share = (double)(of[YS_COUNT_REJECTED] + of[YS_COUNT_ABANDONED] + of[YS_COUNT_EXPIRED]) /
                   (double)of[YS_COUNT_SUBMITTED];
    if (share <= NOTABLE_SHEDDING)
        return;
    g_autofree char *place = describe_points(track.survey, index, index);
    g_autofree char *percent = ys_format_percent(share);
    g_string_append_printf(
        note, " At %s, %s are rejected or given up, which keeps the backlog down.", place, percent);
}

char *ys_threshold_note(YsTrack track, const YsThreshold *threshold)
{
    g_autoptr(GString) note = g_string_new("");
    YsBracket crossing;
    if (ys_track_crossing(track, &crossing)) {
        note_open_interval(note, track, crossing);
        note_shedding(note, track, crossing.failing);
    } else {
        note_no_crossing(note, track, threshold);
        int last = ys_track_next(track, ys_survey_length(track.survey), -1);
        if (last >= 0 && threshold->holds == YS_HOLDS_NOWHERE)
            note_shedding(note, track, last);
    }
    note_further(note, track.survey->axis, threshold->further);
    note_refusals(note, track.survey);
    return note->len > 0 ? g_strdup(note->str + 1) : NULL;
}
