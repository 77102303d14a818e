/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tests/unit/model/suites.h"

void ys_add_suites(SRunner *runner)
{
    srunner_add_suite(runner, ys_java_suite());
    srunner_add_suite(runner, ys_resource_suite());
    srunner_add_suite(runner, ys_capacity_suite());
    srunner_add_suite(runner, ys_admission_suite());
    srunner_add_suite(runner, ys_activation_suite());
    srunner_add_suite(runner, ys_allocation_suite());
    srunner_add_suite(runner, ys_preemption_suite());
}
