/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tests/unit/study/suites.h"

void ys_add_suites(SRunner *runner)
{
    srunner_add_suite(runner, condition_suite());
    srunner_add_suite(runner, overload_suite());
    srunner_add_suite(runner, replicate_suite());
    srunner_add_suite(runner, theory_suite());
    srunner_add_suite(runner, threshold_suite());
}
