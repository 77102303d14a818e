/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells a backlog that the cluster cannot catch up on from one that is a peak, a level or noise. */
#include "sim/metrics/backlog.h"

#include <glib.h>
#include <math.h>

enum {
    LAST = YS_BACKLOG_STEPS,
    /* A backlog stands if this many of the last samples all find it: an eighth of the period. */
    STANDING_SAMPLES = YS_BACKLOG_STEPS / 8,
    SERVED_PER_GIVEN_UP = 4,
};

/* The first sample that is taken after `time`. */
static int sample_after(YsTime time, YsPeriod period)
{
    if (time < period.start)
        return 0;
    if (time >= period.end)
        return LAST + 1;
    return 1 + (int)((double)(time - period.start) * LAST / (double)(period.end - period.start));
}

static bool is_shed(const YsRecord *record)
{
    if (record->outcome == YS_OUTCOME_REJECTED)
        return record->reason && ys_limit_depends_on_load(record->reason->limit);
    return record->held > 0 &&
           (record->outcome == YS_OUTCOME_ABANDONED || record->outcome == YS_OUTCOME_EXPIRED);
}

/* An application's holds, for its AM and for its tasks, are taken as one that begins when it is
 * submitted. */
YsLeft ys_backlog_add(YsBacklog *backlog, const YsRecord *record, YsPeriod period)
{
    int arrival = sample_after(record->job->submit, period);
    int release = arrival;
    if (record->held > 0) {
        release = sample_after(record->job->submit + record->held, period);
        backlog->samples[arrival].change++;
        backlog->samples[release].change--;
    }
    if (release > LAST)
        return arrival <= LAST ? YS_LEFT_HELD : YS_LEFT_NOTHING;
    if (is_shed(record)) {
        backlog->samples[release].shed++;
        backlog->samples[release].given_up += record->held > 0;
        return release > 0 ? YS_LEFT_SHED : YS_LEFT_NOTHING;
    }
    backlog->samples[release].served += record->outcome != YS_OUTCOME_REJECTED;
    return YS_LEFT_NOTHING;
}

void ys_backlog_merge(YsBacklog *backlog, const YsBacklog *more)
{
    for (YsLeft left = 0; left < YS_N_LEFT; left++)
        backlog->left[left] += more->left[left];
    for (int i = 0; i <= LAST; i++) {
        backlog->samples[i].change += more->samples[i].change;
        backlog->samples[i].served += more->samples[i].served;
        backlog->samples[i].shed += more->samples[i].shed;
        backlog->samples[i].given_up += more->samples[i].given_up;
    }
}

/* How many more applications could have been served before sample `since`, at the pace that the
 * cluster kept while it had a backlog. If the period came again, these would be caught up on. */
static double spare_capacity(const YsBacklog *backlog, const bool *is_busy, int since)
{
    double served_before = 0;
    double served_when_busy = 0;
    int busy_steps = 0;
    for (int i = 1; i <= LAST; i++) {
        if (i <= since)
            served_before += backlog->samples[i].served;
        if (is_busy[i - 1] && is_busy[i]) {
            served_when_busy += backlog->samples[i].served;
            busy_steps++;
        }
    }
    return fmax(0, (served_when_busy / busy_steps * since) - served_before);
}

/* The growth of a backlog that has stood from sample `since` on. It is the lesser of two figures,
 * each of which rules out what the other mistakes for growth:
 *  - what is left at the end beyond the spare capacity, which is 0 for a late peak;
 *  - twice the rise of the highest backlog from the first half of the period to the second, which
 *    is 0 for a level backlog and for a burst that is draining. */
static double growth(const double *behind, int since, double spare)
{
    double left = behind[LAST] - (since == 0 ? behind[0] : 0) - spare;
    double highest[2] = {0};
    for (int i = 0; i <= LAST; i++) {
        bool is_late = i > MAX(LAST / 2, since);
        highest[is_late] = fmax(highest[is_late], behind[i]);
    }
    double rise = highest[1] - highest[0];
    /* A level count of n wanders by about its square root. */
    if (left <= 0 || rise <= 2 * sqrt(fmin(highest[0], left)))
        return 0;
    return fmin(left, 2 * rise);
}

YsBacklogTrend ys_backlog_trend(const YsBacklog *backlog)
{
    double held[LAST + 1];
    bool is_busy[LAST + 1];
    int since = 0;
    for (int i = 0; i <= LAST; i++) {
        held[i] = (i > 0 ? held[i - 1] : 0) + backlog->samples[i].change;
        /* Clients with little patience empty the backlog often, however high the load. */
        is_busy[i] = held[i] > 0 || backlog->samples[i].given_up >
                                        backlog->samples[i].served / SERVED_PER_GIVEN_UP;
        if (!is_busy[i])
            since = i + 1;
    }
    if (LAST - since + 1 < STANDING_SAMPLES)
        return (YsBacklogTrend){0};

    double with_shed[LAST + 1];
    double shed = 0;
    for (int i = 0; i <= LAST; i++) {
        shed += i >= MAX(since, 1) ? backlog->samples[i].shed : 0;
        with_shed[i] = held[i] + shed;
    }
    double spare = spare_capacity(backlog, is_busy, MAX(since - 1, 0));
    double rise = growth(held, since, spare);
    return (YsBacklogTrend){rise, fmax(0, growth(with_shed, since, spare) - rise),
                            held[LAST] - rise};
}
