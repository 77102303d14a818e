/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each application waits on, and for how long. Nothing here affects scheduling.
 *
 * An active application that wants a container is watched. Once every node has had a heartbeat
 * without serving it, the limit in its way is looked for, and the wait up to its next container is
 * put down to that limit. If there is none, it is only waiting its turn, and is looked at again. */
#pragma once

#include "model/state.h"

static inline void ys_hold_add(YsApp *app, const YsVerdict *verdict, YsTime time)
{
    if (time <= 0 || !verdict)
        return;
    unsigned index = verdict->limit - YS_FIRST_HOLD;
    YsTime before = app->holds_met >> index & 1 ? app->holds[index].time : 0;
    app->holds[index] = (YsHold){before + time, verdict};
    app->holds_met |= 1U << index;
}

/* Starts a wait on a known limit or, with NULL, a watched one. */
static inline void ys_hold_begin(YsApp *app, const YsVerdict *verdict)
{
    YsScheduler *scheduler = app->leaf->scheduler;
    app->waiting_since = scheduler->now;
    app->waiting_on = verdict;
    if (!verdict)
        ys_list_append(&scheduler->watched, &app->watch_link);
}

static inline void ys_hold_end(YsApp *app)
{
    YsScheduler *scheduler = app->leaf->scheduler;
    if (app->waiting_on)
        ys_hold_add(app, app->waiting_on, scheduler->now - app->waiting_since);
    else
        ys_list_remove(&scheduler->watched, &app->watch_link);
}

void ys_holds_examine_overdue(YsScheduler *scheduler);

/* To be called whenever the scheduler has been told a later time, before anything changes. */
static inline void ys_holds_catch_up(YsScheduler *scheduler)
{
    const YsApp *first = YS_ITEM(scheduler->watched.first, YsApp, watch_link);
    if (first && first->waiting_since + scheduler->config->heartbeat_interval < scheduler->now)
        ys_holds_examine_overdue(scheduler);
}

/* Counts the wait of an application that will never move again, up to now. */
void ys_holds_close(YsApp *app);

/* What the application has waited on longest, or NULL. A wait that is still going on does not
 * count. */
const YsVerdict *ys_longest_hold(const YsApp *app);

/* For how long limits have held it in all. */
YsTime ys_total_hold(const YsApp *app);

/* What keeps an active application from the container that it wants; `passed` if nothing does. */
YsVerdict ys_judge_request(const YsApp *app);

YsVerdict ys_judge_no_nodes(const YsShare *leaf, YsResource size);
