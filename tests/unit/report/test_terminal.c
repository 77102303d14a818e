/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/report/document.h"
#include "tests/unit/report/suites.h"

static void write_table(const char *const *titles, const char *const *cells, YsDocument *document)
{
    g_autoptr(YsTable) table = ys_table_new(titles);
    for (; *cells; cells++)
        ys_table_add(table, *cells);
    ys_add_table(document, table);
}

START_TEST(columns_line_up_under_wide_characters_and_empty_ones_are_left_out)
{
    g_autoptr(YsDocument) document = ys_document_new(&YS_TERMINAL);
    write_table((const char *[]){"queue", "label", ">apps", NULL},
                (const char *[]){"财务", "", "7", "default", "", "10,000", NULL}, document);
    ck_assert_str_eq(document->body->str, "queue      apps\n"
                                          "财务          7\n"
                                          "default  10,000\n");
}
END_TEST

START_TEST(a_long_name_loses_its_beginning_to_fit_the_page)
{
    g_autoptr(YsDocument) document = ys_document_new(&YS_TERMINAL);
    g_autofree char *path = g_strdup_printf("root.%0200d.leaf", 0);
    write_table((const char *[]){"queue", ">apps", NULL}, (const char *[]){path, "12", NULL},
                document);
    g_auto(GStrv) lines = g_strsplit(document->body->str, "\n", -1);
    ck_assert_uint_eq(strlen(lines[1]), YS_TERMINAL_WIDTH);
    ck_assert(g_str_has_prefix(lines[1], "...000"));
    ck_assert(g_str_has_suffix(lines[1], "0.leaf    12"));
}
END_TEST

START_TEST(control_characters_reach_neither_table_nor_paragraph)
{
    g_autoptr(YsDocument) document = ys_document_new(&YS_TERMINAL);
    write_table((const char *[]){"user", NULL}, (const char *[]){"\x1b[2J", NULL}, document);
    ys_add_text(document, "a\x1b[2J\xff");
    ck_assert_str_eq(document->body->str, "user\n\\x1b[2J\na\\x1b[2J\\xff\n");
}
END_TEST

START_TEST(a_paragraph_wraps_at_spaces_and_keeps_a_long_key_whole)
{
    g_autoptr(YsDocument) document = ys_document_new(&YS_TERMINAL);
    g_autofree char *key = g_strnfill(120, 'k');
    ys_add_item(document, "- ", "Raise %s to ten", key);
    g_autofree char *expected = g_strdup_printf("- Raise\n  %s\n  to ten\n", key);
    ck_assert_str_eq(document->body->str, expected);
}
END_TEST

Suite *ys_terminal_suite(void)
{
    return YS_SUITE("terminal", columns_line_up_under_wide_characters_and_empty_ones_are_left_out,
                    a_long_name_loses_its_beginning_to_fit_the_page,
                    control_characters_reach_neither_table_nor_paragraph,
                    a_paragraph_wraps_at_spaces_and_keeps_a_long_key_whole);
}
