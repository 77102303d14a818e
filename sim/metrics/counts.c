/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/metrics/counts.h"

void ys_counts_clear(YsCounts *counts)
{
    for (int span = 0; span < YS_N_SPANS; span++) {
        ys_histogram_clear(&counts->spans[span].complete);
        ys_histogram_clear(&counts->spans[span].cut_short);
    }
    ys_blames_clear(&counts->blames);
    *counts = (YsCounts){0};
}

void ys_area_add(YsArea *area, YsArea more)
{
    area->memory += more.memory;
    area->vcores += more.vcores;
}

void ys_counts_merge(YsCounts *counts, const YsCounts *more)
{
    if (more->of[YS_COUNT_SUBMITTED] > 0)
        ys_counts_cover(counts, more->first_submit, more->last_submit);
    for (int count = 0; count < YS_N_COUNTS; count++)
        counts->of[count] += more->of[count];
    counts->backlog.rise += more->backlog.rise;
    counts->backlog.shed += more->backlog.shed;
    counts->backlog.undecided += more->backlog.undecided;
    for (int span = 0; span < YS_N_SPANS; span++) {
        ys_histogram_merge(&counts->spans[span].complete, &more->spans[span].complete);
        ys_histogram_merge(&counts->spans[span].cut_short, &more->spans[span].cut_short);
    }
    ys_blames_merge(&counts->blames, &more->blames);
    ys_area_add(&counts->used, more->used);
    ys_area_add(&counts->offered, more->offered);
}

YsCounts ys_counts_without_fixed_rejections(const YsCounts *counts)
{
    YsCounts view = *counts;
    for (unsigned i = 0; i < counts->blames.length; i++) {
        const YsBlame *blame = &counts->blames.items[i];
        if (ys_limit_depends_on_load(blame->cause->limit))
            continue;
        view.of[YS_COUNT_SUBMITTED] -= blame->tolls[YS_HARM_REJECTED].count;
        view.of[YS_COUNT_REJECTED] -= blame->tolls[YS_HARM_REJECTED].count;
    }
    return view;
}
