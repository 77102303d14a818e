/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/text/dates.h"
#include "base/text/decimal.h"
#include "base/text/fold.h"
#include "tests/unit/base/suites.h"

/* `expected` is NULL where there is no such reading. */
static void assert_date(YsTime time, const char *expected)
{
    g_autofree char *text = time == YS_NEVER ? NULL : ys_format_date(time);
    ck_assert_pstr_eq(text, expected);
}

START_TEST(a_date_has_a_reading_with_the_day_first_and_one_with_the_month)
{
    static const char *const cases[][3] = {
        {"2024-02-29T23:59:59.9995Z", "2024-03-01 00:00:00.000", "2024-03-01 00:00:00.000"},
        {"2024/3/1 00:30+0100", "2024-02-29 23:30:00.000", "2024-02-29 23:30:00.000"},
        {"01.03.2024", "2024-03-01 00:00:00.000", "2024-03-01 00:00:00.000"},
        {"March 1, 2024 12:05 AM", "2024-03-01 00:05:00.000", "2024-03-01 00:05:00.000"},
        {"1-Mar-2024 12:05 pm", "2024-03-01 12:05:00.000", "2024-03-01 12:05:00.000"},
        {"1/3/2024", "2024-03-01 00:00:00.000", "2024-01-03 00:00:00.000"},
        {"13/3/2024", "2024-03-13 00:00:00.000", NULL},
        {"3/13/2024", NULL, "2024-03-13 00:00:00.000"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        YsDate date;
        ck_assert_msg(ys_date_scan(cases[i][0], &date), "%s", cases[i][0]);
        assert_date(date.day_first, cases[i][1]);
        assert_date(date.month_first, cases[i][2]);
    }
}
END_TEST

START_TEST(what_no_calendar_has_is_no_date)
{
    static const char *const cases[] = {
        "2023-02-29",           "1969-12-31",      "1/3/24",
        "2024-03-01 25:00",     "2024-03-01 9:60", "2024-03-01 13:00 pm",
        "2024-03-01 09:00 CET", "2024-03",         ""};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ck_assert_msg(!ys_date_scan(cases[i], &(YsDate){0}), "%s", cases[i]);
}
END_TEST

START_TEST(a_number_has_a_reading_for_each_decimal_mark)
{
    static const char *const cases[][3] = {
        {"1,500", "1500", "1.500"},    {"1,234,567.5 s", "1234567.5 s", NULL},
        {"-1.234,5", NULL, "-1234.5"}, {"1 500", "1500", "1500"},
        {"0,500", NULL, "0.500"},      {"1234.567", "1234.567", NULL},
        {"1,23,456", NULL, NULL},      {"soon", NULL, NULL},
    };
    g_autoptr(GString) plain = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int mark = 0; mark < 2; mark++) {
            bool is_read = ys_numeral_respell(cases[i][0], ".,"[mark], plain);
            ck_assert_pstr_eq(is_read ? plain->str : NULL, cases[i][1 + mark]);
        }
    }
}
END_TEST

START_TEST(only_what_passes_for_ascii_is_folded)
{
    char text[] = "\u2212\uff11\u00a0\u200b\u201czo\u00eb\u201d 10\u00b2";
    ck_assert_str_eq(ys_fold_spaces(text), "\u2212\uff11 \u201czo\u00eb\u201d 10\u00b2");
    ck_assert_str_eq(ys_fold_to_ascii(text), "-1 \"zo\u00eb\" 10\u00b2");
}
END_TEST

Suite *ys_notation_suite(void)
{
    return YS_SUITE("notation", a_date_has_a_reading_with_the_day_first_and_one_with_the_month,
                    what_no_calendar_has_is_no_date, a_number_has_a_reading_for_each_decimal_mark,
                    only_what_passes_for_ascii_is_folded);
}
