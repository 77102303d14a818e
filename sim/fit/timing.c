/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds when a stream submits: once, on a schedule, or at a rate, and in what bursts. */
#include "sim/fit/parts.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "base/text/units.h"
#include "workloads/schedule.h"
#include "workloads/stream_keys.h"

enum {
    FEWEST_SCHEDULED = 4,  /* arrivals that show a schedule */
    FEWEST_PROFILED = 48,  /* and a profile */
    SILENT_GAPS = 12,      /* a silence of so many mean gaps is no chance */
    CLUMPED_DISPERSION = 3 /* variance of the hourly counts over Poisson's */
};

#define PROFILE_CHANCE 0.001

typedef struct {
    GArray *times;  /* of YsTime */
    GArray *bursts; /* of double */
    YsFitPeriod period;
    YsTime from; /* when the stream is active */
    YsTime until;
} Arrivals;

/* An hour of the day, over all the days on which the stream is active. */
typedef struct {
    double count;
    double span; /* hours */
    double rate; /* an hour */
} Hour;

static YsTime time_at(const Arrivals *arrivals, guint index)
{
    return g_array_index(arrivals->times, YsTime, index);
}

static YsTime last_time(const Arrivals *arrivals)
{
    return time_at(arrivals, arrivals->times->len - 1);
}

/* A few submissions at one instant are a coincidence, or a coarse clock. */
static bool has_bursts(const GArray *rows)
{
    guint ties = 0;
    for (guint i = 1; i < rows->len; i++)
        ties += ys_row_at(rows, i)->job.submit == ys_row_at(rows, i - 1)->job.submit;
    return ties > rows->len / 10;
}

static void gather(Arrivals *arrivals, const GArray *rows)
{
    bool merges = has_bursts(rows);
    for (guint first = 0, end = 0; first < rows->len; first = end) {
        YsTime time = ys_row_at(rows, first)->job.submit;
        end = first + 1;
        while (merges && end < rows->len && ys_row_at(rows, end)->job.submit == time)
            end++;
        double burst = end - first;
        g_array_append_val(arrivals->times, time);
        g_array_append_val(arrivals->bursts, burst);
    }
}

static YsFitSetting *set_time(YsFitStream *stream, const char *key, YsTime time)
{
    return ys_fit_stream_set(stream, key, ys_spell_value(YS_KIND_TIME, (double)time));
}

/* The gap that nearly all arrivals keep, or 0. */
static YsTime regular_gap(const Arrivals *arrivals)
{
    guint count = arrivals->times->len - 1;
    if (count + 1 < FEWEST_SCHEDULED)
        return 0;
    g_autofree double *gaps = g_new(double, count);
    for (guint i = 0; i < count; i++)
        gaps[i] = (double)(time_at(arrivals, i + 1) - time_at(arrivals, i));
    double mean = gsl_stats_mean(gaps, 1, count);
    guint regular = 0;
    for (guint i = 0; i < count; i++)
        regular += fabs(gaps[i] - mean) <= 0.05 * mean;
    if (regular < 0.9 * count)
        return 0;
    double step = mean >= 60 * YS_SECOND ? YS_SECOND : 1;
    return llround(round(mean / step) * step);
}

static void fit_schedule(YsFitStream *stream, const Arrivals *arrivals, YsTime gap)
{
    set_time(stream, "every", gap)->note =
        g_strdup_printf("%u arrivals, evenly spaced", arrivals->times->len);
    YsTime from = time_at(arrivals, 0);
    if (from < gap && gap <= YS_DAY)
        from = (from + arrivals->period.clock) % gap;
    if (from > 0)
        set_time(stream, "from", from);
    if (last_time(arrivals) + gap + gap / 20 < arrivals->period.length)
        set_time(stream, "until", last_time(arrivals) + gap / 2 + 1);
}

/* Whether the stream was off for this time. In a history of days, a quiet night is the profile's:
 * the same hours must be busy on the other days. */
static bool is_off(const Arrivals *arrivals, YsTime from, YsTime span, YsTime gap)
{
    YsTime length = arrivals->period.length;
    if (span <= SILENT_GAPS * gap)
        return false;
    if (length <= YS_DAY || span > YS_DAY)
        return true;
    guint count = 0;
    for (guint i = 0; i < arrivals->times->len; i++)
        count += (time_at(arrivals, i) + YS_DAY - from % YS_DAY) % YS_DAY < span;
    return count > SILENT_GAPS * ((length - 1) / YS_DAY);
}

/* Finds a late start and an early end. */
static void find_active_period(Arrivals *arrivals)
{
    YsTime length = arrivals->period.length;
    YsTime first = time_at(arrivals, 0);
    YsTime last = last_time(arrivals);
    YsTime gap = (last - first) / (arrivals->times->len - 1) + 1;
    arrivals->from = is_off(arrivals, 0, first, gap) ? first : 0;
    arrivals->until = is_off(arrivals, last, length - last, gap) ? last + gap : length;
}

static int hour_of_day(const Arrivals *arrivals, YsTime time)
{
    return (int)((time + arrivals->period.clock) % YS_DAY / YS_HOUR);
}

static YsTime end_of_hour(const Arrivals *arrivals, YsTime time)
{
    return MIN(time + YS_HOUR - (time + arrivals->period.clock) % YS_HOUR, arrivals->until);
}

static void count_hours(const Arrivals *arrivals, Hour *hours)
{
    for (YsTime time = arrivals->from; time < arrivals->until; time = end_of_hour(arrivals, time))
        hours[hour_of_day(arrivals, time)].span +=
            (double)(end_of_hour(arrivals, time) - time) / YS_HOUR;
    for (guint i = 0; i < arrivals->times->len; i++)
        hours[hour_of_day(arrivals, time_at(arrivals, i))].count++;
}

/* An hour that was barely seen says nothing of its rate. */
static bool is_seen(const Hour *hour)
{
    return hour->span >= 0.25;
}

/* A chi-squared test against an even rate. */
static bool is_uneven(const Hour *hours, double rate)
{
    double statistic = 0;
    int n_seen = 0;
    for (const Hour *hour = hours; hour < hours + YS_HOURS_PER_DAY; hour++) {
        if (!is_seen(hour))
            continue;
        statistic += pow(hour->count - rate * hour->span, 2) / (rate * hour->span);
        n_seen++;
    }
    return n_seen > 1 && statistic > gsl_cdf_chisq_Qinv(PROFILE_CHANCE, n_seen - 1);
}

static char *spell_profile(const Hour *hours)
{
    double peak = 0;
    for (int hour = 0; hour < YS_HOURS_PER_DAY; hour++)
        peak = fmax(peak, hours[hour].rate);
    GString *text = g_string_new(NULL);
    for (int hour = 0; hour < YS_HOURS_PER_DAY; hour++)
        g_string_append_printf(text, "%s%ld", hour ? ", " : "",
                               lround(100 * hours[hour].rate / peak));
    return g_string_free(text, FALSE);
}

/* How much the counts of single hours stray from the fitted rates; about 1 for Poisson arrivals. */
static double dispersion(const Arrivals *arrivals, const Hour *hours)
{
    double squares = 0;
    guint next = 0;
    for (YsTime time = arrivals->from, end = 0; time < arrivals->until; time = end) {
        end = end_of_hour(arrivals, time);
        double excess = -hours[hour_of_day(arrivals, time)].rate * (double)(end - time) / YS_HOUR;
        for (; next < arrivals->times->len && time_at(arrivals, next) < end; next++)
            excess++;
        squares += excess * excess;
    }
    return squares / arrivals->times->len;
}

static char *spell_rate(double per_hour)
{
    g_autofree char *number = ys_format_number(per_hour < 1 ? 24 * per_hour : per_hour);
    return g_strconcat(number, per_hour < 1 ? "/d" : "/h", NULL);
}

static void fit_rate(YsFitStream *stream, const Arrivals *arrivals)
{
    guint count = arrivals->times->len;
    double even = count * (double)YS_HOUR / (double)(arrivals->until - arrivals->from);
    Hour hours[YS_HOURS_PER_DAY] = {{0}};
    count_hours(arrivals, hours);
    bool has_profile = count >= FEWEST_PROFILED && is_uneven(hours, even);
    double mean = 0;
    for (Hour *hour = hours; hour < hours + YS_HOURS_PER_DAY; hour++) {
        hour->rate = has_profile && is_seen(hour) ? hour->count / hour->span : even;
        mean += hour->rate / YS_HOURS_PER_DAY;
    }
    g_autofree char *error = ys_format_percent(1.96 / sqrt(count));
    ys_fit_stream_set(stream, "rate", spell_rate(mean))->note =
        g_strdup_printf("%u arrivals: known to within %s", count, error);
    if (has_profile)
        ys_fit_stream_set(stream, "profile", spell_profile(hours))->note =
            g_strdup("the hours differ beyond chance; the busiest is 100");
    if (count >= FEWEST_PROFILED && dispersion(arrivals, hours) > CLUMPED_DISPERSION)
        ys_fit_stream_warn(stream, "the history comes in clumps, which this rate smooths out. To "
                                   "see its peaks, replay it");
}

static void fit_random_arrivals(YsFitStream *stream, Arrivals *arrivals)
{
    find_active_period(arrivals);
    fit_rate(stream, arrivals);
    if (arrivals->from > 0)
        set_time(stream, "from", arrivals->from);
    if (arrivals->until < arrivals->period.length)
        set_time(stream, "until", arrivals->until);
}

void ys_fit_timing(YsFitStream *stream, const GArray *rows, YsFitPeriod period)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(YsTime));
    g_autoptr(GArray) bursts = g_array_new(FALSE, FALSE, sizeof(double));
    Arrivals arrivals = {.times = times, .bursts = bursts, .period = period};
    gather(&arrivals, rows);
    YsTime gap = regular_gap(&arrivals);
    if (times->len == 1)
        set_time(stream, "at", time_at(&arrivals, 0));
    else if (gap > 0)
        fit_schedule(stream, &arrivals, gap);
    else
        fit_random_arrivals(stream, &arrivals);
    ys_fit_distribution(stream, ys_stream_key_info(YS_STREAM_BURST),
                        &g_array_index(bursts, double, 0), bursts->len);
}
