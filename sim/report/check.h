/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report of `check`. */
#pragma once

#include "sim/advice/check/check.h"
#include "sim/report/report.h"

YsReport ys_check_report(const YsCheckup *checkup);
