/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The page of `threshold`. */
#pragma once

#include "sim/report/html/page.h"
#include "sim/study/threshold/threshold.h"

/* `found` must have an overview. */
void ys_page_add_thresholds(YsPage *page, const YsScenario *scenario, const YsThresholds *found);
