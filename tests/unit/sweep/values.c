/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/study/sweep/grid.h"

#include "tests/unit/metrics/fixture.h"
#include "tests/unit/sweep/suites.h"

/* The values joined by '|', or else the error. */
static char *expand(const char *text)
{
    g_autoptr(YsScenario) scenario = scenario_of("stream.s.rate=1/h stream.s.duration=1min");
    g_autoptr(GError) error = NULL;
    g_autoptr(YsVaried) varied = ys_varied_parse(scenario->draft, text, &error);
    if (!varied)
        return g_strdup(error->message);
    g_ptr_array_add(varied->values, NULL);
    return g_strjoinv("|", (char **)varied->values->pdata);
}

START_TEST(lists_and_ranges_give_their_values)
{
    static const char *const CASES[][2] = {
        {"load=1, 2,0.5", "1|2|0.5"},
        {"load=0.1..0.3:0.1", "0.1|0.2|0.3"},
        {"load=0.5,1..2.9:1", "0.5|1|2"},
        {"maximum-applications=-1..1", "-1|0|1"},
        {"maximum-am-resource-percent=10%..30%:10%", "10%|20%|30%"},
        {"stream.s.rate=0..20/h:10/h", "0/h|10/h|20/h"},
        {"stream.s.am_memory=512m..1g:512m", "512|1024"},
        {"stream.s.duration=1h30min..3h30min:1h30min", "5400|10800"},
        {"stream.s.tasks=uniform(2, 20),4", "uniform(2, 20)|4"},
        {"root.default.capacity=[memory=1,vcores=1],5", "[memory=1,vcores=1]|5"},
        {"root.acl_submit_applications=\"a,b\", staff, ", "a,b| staff| "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *values = expand(CASES[i][0]);
        ck_assert_str_eq(values, CASES[i][1]);
    }
}
END_TEST

START_TEST(a_bad_list_or_range_says_what_is_wrong)
{
    static const char *const CASES[][2] = {
        {"load", "not a key with values"},
        {"load=1,,2", "empty value"},
        {"load=1..2", "no step"},
        {"load=2..1:1", "lower end first"},
        {"load=1..2:0", "above 0"},
        {"load=0..1e15:1e-300", "at most"},
        {"load=1..nan:1", "nan"},
        {"hadoop=3.2..3.5:0.1", "no range"},
        {"stream.s.tasks=uniform(2,3", "no partner"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *message = expand(CASES[i][0]);
        ck_assert_msg(strstr(message, CASES[i][1]), "%s", message);
    }
}
END_TEST

Suite *values_suite(void)
{
    return YS_SUITE("values", lists_and_ranges_give_their_values,
                    a_bad_list_or_range_says_what_is_wrong);
}
