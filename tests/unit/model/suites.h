/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tests/unit/runner.h"

Suite *ys_java_suite(void);
Suite *ys_resource_suite(void);
Suite *ys_capacity_suite(void);
Suite *ys_admission_suite(void);
Suite *ys_activation_suite(void);
Suite *ys_allocation_suite(void);
Suite *ys_preemption_suite(void);
