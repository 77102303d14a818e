/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text/encoding.h"
#include "base/text/escape.h"
#include "base/text/file.h"
#include "base/text/split.h"
#include "base/text/suggest.h"
#include "tests/unit/base/suites.h"

/* Saves the text in an encoding and reads it back. Returns the guess that this took. */
static const char *assert_decodes(const char *saved, const char *encoding, const char *expected)
{
    gsize length = 0;
    g_autofree char *encoded = g_convert(saved, -1, encoding, "UTF-8", NULL, &length, NULL);
    g_autoptr(GString) bytes = g_string_new_len(encoded, (gssize)length);
    const char *guess = NULL;
    g_autofree char *text = ys_text_decode(bytes, YS_NOWHERE, &guess, NULL);
    ck_assert_pstr_eq(text, expected);
    return guess;
}

static void assert_pairs(const char *text, const char *expected)
{
    g_auto(GStrv) words = ys_pairs_split(text, YS_NOWHERE, NULL);
    g_autofree char *joined = words ? g_strjoinv("|", words) : NULL;
    ck_assert_pstr_eq(joined, expected);
}

START_TEST(unicode_is_decoded_with_or_without_its_mark)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", NULL};
    for (const char *const *encoding = encodings; *encoding; encoding++) {
        ck_assert_ptr_null(assert_decodes("\ufeffab\r\né\rc", *encoding, "ab\né\nc"));
        ck_assert_ptr_null(assert_decodes("ab\né", *encoding, "ab\né"));
    }
}
END_TEST

START_TEST(other_encodings_are_guessed)
{
    ck_assert_str_eq(assert_decodes("größe,rené", "ISO-8859-1", "größe,rené"), "Windows-1252");
    ck_assert_str_eq(assert_decodes("a,张三", "GBK", "a,张三"), "GBK");
}
END_TEST

START_TEST(binary_data_is_no_text)
{
    g_autoptr(GString) bytes = g_string_new_len("\x1f\x8b\x08\0\0\0", 6);
    const char *guess = NULL;
    ck_assert_ptr_null(ys_text_decode(bytes, YS_NOWHERE, &guess, NULL));
}
END_TEST

START_TEST(files_are_read_up_to_a_limit)
{
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    ck_assert(g_file_set_contents(path, "12345", -1, NULL));
    g_autoptr(GString) bytes = ys_file_read(path, 5, NULL);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(ys_file_read(path, 4, &error));
    g_remove(path);
    ck_assert_str_eq(bytes->str, "12345");
    ck_assert_ptr_nonnull(strstr(error->message, "larger than the limit"));
    ck_assert_ptr_null(ys_file_read(path, 5, NULL));
}
END_TEST

START_TEST(slips_get_the_nearest_name)
{
    static const char *const names[] = {"queue", "duration", "am_mb", "patience", NULL};
    ck_assert_uint_eq(ys_edit_distance("kitten", "sitting"), 3);
    ck_assert_uint_eq(ys_edit_distance("qeuue", "queue"), 1);
    ck_assert_pstr_eq(ys_suggest("AM-MB", names), "am_mb");
    ck_assert_pstr_eq(ys_suggest("dur", names), "duration");
    ck_assert_ptr_null(ys_suggest("colour", names));
    g_autofree char *remedy = ys_suggest_remedy("colour", names);
    ck_assert_str_eq(remedy, "Use one of: queue, duration, am_mb, patience");
}
END_TEST

START_TEST(control_characters_never_reach_the_terminal)
{
    g_autofree char *line = ys_printable("é\x1b[2J\n\xc2\x9b\xff\xe2\x80\xa8");
    ck_assert_str_eq(line, "é\\x1b[2J\\x0a\\x9b\\xff\\u2028");
    g_autofree char *lines = ys_printable_lines("a\r\nb");
    ck_assert_str_eq(lines, "a\\x0d\nb");
}
END_TEST

START_TEST(values_of_pairs_may_hold_spaces)
{
    assert_pairs(" a=1  b = f(x=1, y=2) ", "a|1|b|f(x=1, y=2)");
    assert_pairs("users=ann:3, bob name='a = b' c=\"it's\"", "users|ann:3, bob|name|a = b|c|it's");
    assert_pairs("label= user=o'neil", "label||user|o'neil");
}
END_TEST

START_TEST(malformed_pairs_are_refused)
{
    static const char *const texts[] = {"a",     "a=1 b",   "=1",      "a=f(1", "a=1)",
                                        "a=\"x", "a=1,b=2", "a=1 a=2", NULL};
    for (const char *const *text = texts; *text; text++)
        assert_pairs(*text, NULL);
}
END_TEST

Suite *ys_text_suite(void)
{
    return YS_SUITE("text", unicode_is_decoded_with_or_without_its_mark,
                    other_encodings_are_guessed, binary_data_is_no_text,
                    files_are_read_up_to_a_limit, slips_get_the_nearest_name,
                    control_characters_never_reach_the_terminal, values_of_pairs_may_hold_spaces,
                    malformed_pairs_are_refused);
}
