/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tests/unit/runner.h"

Suite *condition_suite(void);
Suite *overload_suite(void);
Suite *replicate_suite(void);
Suite *theory_suite(void);
Suite *threshold_suite(void);
