/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/metrics/result_words.h"

/* Far above what a trial can count, and low enough for sums over replications not to overflow. */
#define MOST_COUNTED (INT64_C(1) << 42)

/* Far above any cluster, and low enough for what is used and what is wanted to be added. */
#define MOST_HELD (INT64_C(1) << 60)

/* These are 0 in most results, which then leave them out. */
#define FIRST_RARE_COUNT YS_COUNT_GAVE_UP

G_STATIC_ASSERT(YS_N_SCOPE_KINDS == 5 && YS_N_COUNTS == 13 && YS_N_SPANS == 3 && YS_N_HARMS == 4);

static int64_t take_count(YsWords *words)
{
    return ys_take_whole(words, 0, MOST_COUNTED);
}

static YsTime take_time(YsWords *words)
{
    return ys_take_whole(words, 0, YS_NEVER);
}

static void put_histogram(GString *line, const YsHistogram *histogram)
{
    g_autoptr(GArray) bins = ys_histogram_bins(histogram);
    ys_put_whole(line, bins->len);
    for (guint i = 0; i < bins->len; i++) {
        ys_put_whole(line, g_array_index(bins, YsBin, i).value);
        ys_put_whole(line, g_array_index(bins, YsBin, i).times);
    }
    if (bins->len > 0)
        ys_put_real(line, histogram->sum);
}

static void take_histogram(YsWords *words, YsHistogram *histogram)
{
    int64_t n_bins = take_count(words);
    for (int64_t i = 0; i < n_bins && !words->is_broken; i++) {
        YsTime value = take_time(words);
        ys_histogram_add(histogram, value,
                         ys_take_whole(words, 0, MOST_COUNTED - histogram->count));
    }
    if (n_bins > 0)
        histogram->sum = ys_take_real(words);
}

static void put_resource(GString *line, YsResource resource)
{
    ys_put_whole(line, resource.memory);
    ys_put_whole(line, resource.vcores);
}

static int64_t take_amount(YsWords *words)
{
    return ys_take_whole(words, INT64_MIN, INT64_MAX);
}

static YsResource take_resource(YsWords *words, int64_t most)
{
    int64_t memory = ys_take_whole(words, -most - 1, most);
    return (YsResource){.memory = memory, .vcores = ys_take_whole(words, -most - 1, most)};
}

static void put_blame(GString *line, const YsBlame *blame)
{
    const YsCause *cause = blame->cause;
    ys_put_text(line, ys_limit_name(cause->limit));
    ys_put_text(line, cause->queue);
    ys_put_text(line, cause->partition);
    ys_put_text(line, cause->setting);
    ys_put_whole(line, cause->amounts.count);
    ys_put_whole(line, cause->amounts.most);
    put_resource(line, cause->amounts.used);
    put_resource(line, cause->amounts.wanted);
    put_resource(line, cause->amounts.allowed);
    for (YsHarm harm = 0; harm < YS_N_HARMS; harm++) {
        ys_put_whole(line, blame->tolls[harm].count);
        ys_put_real(line, blame->tolls[harm].delay);
        ys_put_whole(line, blame->tolls[harm].first);
    }
}

static YsLimit take_limit(YsWords *words)
{
    const char *name = ys_take_text(words);
    for (YsLimit limit = YS_LIMIT_NONE + 1; limit < YS_N_LIMITS; limit++) {
        if (g_str_equal(name, ys_limit_name(limit)))
            return limit;
    }
    words->is_broken = true;
    return YS_LIMIT_NONE;
}

static void take_blame(YsWords *words, YsBlames *blames)
{
    YsCause cause = {.limit = take_limit(words)};
    cause.queue = ys_take_text(words);
    cause.partition = ys_take_text(words);
    cause.setting = ys_take_text(words);
    cause.amounts.count = take_amount(words);
    cause.amounts.most = take_amount(words);
    cause.amounts.used = take_resource(words, MOST_HELD);
    cause.amounts.wanted = take_resource(words, MOST_HELD);
    cause.amounts.allowed = take_resource(words, INT64_MAX);
    const YsCause *shared = ys_cause_share(&cause);
    for (YsHarm harm = 0; harm < YS_N_HARMS; harm++) {
        YsToll toll = {.count = take_count(words)};
        toll.delay = ys_take_real(words);
        toll.first = take_time(words);
        ys_blames_add(blames, shared, harm, toll);
    }
    ys_cause_release(shared);
}

static void put_area(GString *line, YsArea area)
{
    ys_put_real(line, area.memory);
    ys_put_real(line, area.vcores);
}

static YsArea take_area(YsWords *words)
{
    double memory = ys_take_real(words);
    return (YsArea){memory, ys_take_real(words)};
}

static void put_counts(GString *line, const YsCounts *counts)
{
    for (YsCount count = 0; count < FIRST_RARE_COUNT; count++)
        ys_put_whole(line, counts->of[count]);
    ys_put_whole(line, counts->first_submit);
    ys_put_whole(line, counts->last_submit);
    ys_put_real(line, counts->backlog.rise);
    ys_put_real(line, counts->backlog.shed);
    ys_put_real(line, counts->backlog.undecided);
    put_area(line, counts->used);
    put_area(line, counts->offered);
    for (YsSpan span = 0; span < YS_N_SPANS; span++) {
        put_histogram(line, &counts->spans[span].complete);
        put_histogram(line, &counts->spans[span].cut_short);
    }
    ys_put_whole(line, counts->blames.length);
    for (unsigned i = 0; i < counts->blames.length; i++)
        put_blame(line, &counts->blames.items[i]);
}

static void take_counts(YsWords *words, int format, YsCounts *counts)
{
    for (YsCount count = 0; count < FIRST_RARE_COUNT; count++)
        counts->of[count] = take_count(words);
    counts->first_submit = take_time(words);
    counts->last_submit = take_time(words);
    counts->backlog.rise = ys_take_real(words);
    if (format >= 2) {
        counts->backlog.shed = ys_take_real(words);
        counts->backlog.undecided = ys_take_real(words);
    }
    counts->used = take_area(words);
    counts->offered = take_area(words);
    for (YsSpan span = 0; span < YS_N_SPANS; span++) {
        take_histogram(words, &counts->spans[span].complete);
        take_histogram(words, &counts->spans[span].cut_short);
    }
    for (int64_t left = take_count(words); left > 0 && !words->is_broken; left--)
        take_blame(words, &counts->blames);
}

static void put_finding(GString *line, const YsFinding *finding)
{
    ys_put_text(line, finding->id);
    ys_put_whole(line, finding->severity);
    ys_put_text(line, finding->queue);
    ys_put_text(line, finding->key);
    ys_put_text(line, finding->message);
    ys_put_text(line, finding->fix);
}

static void take_finding(YsWords *words, YsFindings *findings)
{
    YsFinding finding = {.id = ys_take_text(words)};
    finding.severity = (YsSeverity)ys_take_whole(words, YS_SEVERITY_NOTE, YS_SEVERITY_ERROR);
    finding.queue = ys_take_text_or_null(words);
    finding.key = ys_take_text_or_null(words);
    finding.message = ys_take_text(words);
    finding.fix = ys_take_text_or_null(words);
    ys_findings_add(findings, &finding);
}

static void put_rare_counts(GString *line, const YsResult *result)
{
    size_t start = line->len;
    bool has_any = false;
    for (YsScopeKind kind = 0; kind < YS_N_SCOPE_KINDS; kind++) {
        const GPtrArray *scopes = ys_result_scopes(result, kind);
        for (guint i = 0; i < scopes->len; i++) {
            const YsNamedCounts *scope = scopes->pdata[i];
            for (YsCount count = FIRST_RARE_COUNT; count < YS_N_COUNTS; count++) {
                ys_put_whole(line, scope->counts.of[count]);
                has_any |= scope->counts.of[count] != 0;
            }
        }
    }
    if (!has_any)
        g_string_truncate(line, start);
}

static void take_rare_counts(YsWords *words, YsResult *result)
{
    for (YsScopeKind kind = 0; kind < YS_N_SCOPE_KINDS; kind++) {
        const GPtrArray *scopes = ys_result_scopes(result, kind);
        for (guint i = 0; i < scopes->len; i++) {
            YsNamedCounts *scope = scopes->pdata[i];
            for (YsCount count = FIRST_RARE_COUNT; count < YS_N_COUNTS; count++)
                scope->counts.of[count] = take_count(words);
        }
    }
}

void ys_put_result(GString *line, const YsResult *result)
{
    ys_put_whole(line, ys_result_end(result));
    const YsFindings *findings = ys_result_findings(result);
    ys_put_whole(line, ys_findings_count(findings));
    for (guint i = 0; i < ys_findings_count(findings); i++)
        put_finding(line, ys_findings_get(findings, i));
    for (YsScopeKind kind = 0; kind < YS_N_SCOPE_KINDS; kind++) {
        const GPtrArray *scopes = ys_result_scopes(result, kind);
        ys_put_whole(line, scopes->len);
        for (guint i = 0; i < scopes->len; i++) {
            const YsNamedCounts *scope = scopes->pdata[i];
            ys_put_text(line, scope->name);
            put_counts(line, &scope->counts);
        }
    }
    put_rare_counts(line, result);
}

YsResult *ys_take_result(YsWords *words, int format)
{
    YsTime end = take_time(words);
    g_autoptr(YsFindings) findings = ys_findings_new();
    for (int64_t left = take_count(words); left > 0 && !words->is_broken; left--)
        take_finding(words, findings);
    g_autoptr(YsResult) result = ys_result_new(end, findings);
    for (YsScopeKind kind = 0; kind < YS_N_SCOPE_KINDS; kind++) {
        for (int64_t left = take_count(words); left > 0 && !words->is_broken; left--)
            take_counts(words, format, ys_result_open(result, kind, ys_take_text(words)));
    }
    if (words->rest)
        take_rare_counts(words, result);
    return words->is_broken ? NULL : g_steal_pointer(&result);
}
