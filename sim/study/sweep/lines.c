/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/study/sweep/lines.h"

#include <errno.h>
#include <string.h>

#include "base/text/file.h"
#include "sim/metrics/result_words.h"

#define PLAN_TAG "yarnsim-trial/"
#define RESULT_TAG "yarnsim-result/"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define DAMAGED "it is cut short or damaged"

enum {
    PLAN_FORMAT = 1,
    HEAD_WORDS = 4,
    LONGEST_HEAD = 80,
    CHECKSUM_LENGTH = sizeof(YsDigest) - 1,
};

void ys_line_append(GString *out, const YsDigest *inputs, YsTrialId trial, const YsResult *result)
{
    size_t start = out->len;
    g_string_append_printf(out, "%s%d %s %u %u", result ? RESULT_TAG : PLAN_TAG,
                           result ? YS_RESULT_FORMAT : PLAN_FORMAT, inputs->text, trial.point + 1,
                           trial.replication + 1);
    if (result)
        ys_put_result(out, result);
    YsDigest checksum = ys_digest_bytes(out->str + start, out->len - start);
    g_string_append_printf(out, " %s\n", checksum.text);
}

static bool is_intact(const GString *line)
{
    if (line->len <= CHECKSUM_LENGTH)
        return false;
    size_t covered = line->len - CHECKSUM_LENGTH - 1;
    YsDigest checksum = ys_digest_bytes(line->str, covered);
    return line->str[covered] == ' ' && g_str_equal(checksum.text, line->str + covered + 1);
}

static const char *check_tag(const char *text, YsLineKind kind)
{
    const char *tag = kind == YS_LINE_PLAN ? PLAN_TAG : RESULT_TAG;
    if (!g_str_has_prefix(text, tag))
        return kind == YS_LINE_PLAN ? "it is not a line from --plan"
                                    : "it is not a line from --work";
    const char *format = text + strlen(tag);
    int newest = kind == YS_LINE_PLAN ? PLAN_FORMAT : YS_RESULT_FORMAT;
    if (strchr(format, ' ') && !(format[0] >= '1' && format[0] <= '0' + newest && format[1] == ' '))
        return "it is in the format of another version of yarnsim";
    return NULL;
}

const char *ys_line_check(const GString *line, YsLineKind kind, const YsDigest *inputs,
                          YsTrialId *trial)
{
    const char *fault = check_tag(line->str, kind);
    if (fault)
        return fault;
    if (!is_intact(line))
        return DAMAGED;
    g_autofree char *head = g_strndup(line->str, LONGEST_HEAD);
    YsWords words = {.rest = head};
    ys_take_word(&words);
    if (!g_str_equal(ys_take_word(&words), inputs->text))
        return "it comes from other inputs or options, or another version of yarnsim";
    trial->point = (unsigned)ys_take_whole(&words, 1, INT32_MAX) - 1;
    trial->replication = (unsigned)ys_take_whole(&words, 1, INT32_MAX) - 1;
    return words.is_broken ? DAMAGED : NULL;
}

YsResult *ys_line_take_result(GString *line)
{
    g_string_truncate(line, line->len - CHECKSUM_LENGTH - 1);
    int format = g_ascii_digit_value(line->str[strlen(RESULT_TAG)]);
    YsWords words = {.rest = line->str};
    for (int i = 0; i < HEAD_WORDS; i++)
        ys_take_word(&words);
    g_autoptr(YsResult) result = ys_take_result(&words, format);
    return words.rest ? NULL : g_steal_pointer(&result);
}

bool ys_line_read(FILE *in, GString *line, YsOrigin *origin, GError **error)
{
    g_string_truncate(line, 0);
    while (line->len == 0 && !feof(in)) {
        origin->line += origin->line < INT_MAX;
        for (int c = getc_unlocked(in); c != EOF && c != '\n'; c = getc_unlocked(in)) {
            if (line->len >= YS_MAX_FILE_SIZE)
                return ys_fail(error, *origin, "this line is too long to be one from a sweep");
            g_string_append_c(line, (char)c);
        }
        if (ferror(in))
            return ys_fail(error, *origin, "it cannot be read: %s", g_strerror(errno));
        while (line->len > 0 && g_ascii_isspace(line->str[line->len - 1]))
            g_string_truncate(line, line->len - 1);
        if (g_str_has_prefix(line->str, BYTE_ORDER_MARK))
            g_string_erase(line, 0, strlen(BYTE_ORDER_MARK));
        if (origin->line == 1 && memchr(line->str, '\0', line->len))
            return ys_fail(error, *origin,
                           "this is not ASCII. If it is UTF-16, pass it through iconv -f UTF-16");
    }
    return true;
}
