/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes, reads and checks the lines of a sweep, all but the result within them (codec.c). */
#include "sim/study/sweep/lines.h"

#include <errno.h>
#include <string.h>

#include "base/checksum.h"
#include "base/text/file.h"
#include "sim/scenario/draft.h"

static YsDigest finish(GChecksum *sum)
{
    YsDigest digest = {.is_on_exit = false};
    g_strlcpy(digest.text, g_checksum_get_string(sum), sizeof digest.text);
    return digest;
}

YsDigest ys_digest_bytes(const char *bytes, size_t length)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)bytes, (gssize)length);
    return finish(sum);
}

static void add_texts(GChecksum *sum, const GPtrArray *texts)
{
    ys_checksum_add_whole(sum, texts->len);
    for (guint i = 0; i < texts->len; i++)
        ys_checksum_add_text(sum, texts->pdata[i]);
}

YsDigest ys_digest_inputs(const YsGrid *grid, const YsStudyOptions *options)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    ys_checksum_add_whole(sum, (int64_t)options->seed);
    ys_checksum_add_whole(sum, options->replications);
    ys_checksum_add_draft(sum, grid->base);
    add_texts(sum, grid->pinned);
    for (guint i = 0; i < grid->varied->len; i++) {
        ys_checksum_add_text(sum, ys_grid_varied(grid, i)->key.key);
        add_texts(sum, ys_grid_varied(grid, i)->values);
    }
    bool is_on_exit = !ys_draft_is_periodic(grid->base);
    if (is_on_exit)
        ys_checksum_add_text(sum, "on-exit");
    YsDigest digest = finish(sum);
    digest.is_on_exit = is_on_exit;
    return digest;
}

#define PLAN_TAG "yarnsim-trial/"
#define RESULT_TAG "yarnsim-result/"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define DAMAGED "it is cut short or damaged"

enum {
    PERIODIC_PLAN_FORMAT = 1,
    PLAN_FORMAT = 2,
    HEAD_WORDS = 4,
    LONGEST_HEAD = 80,
    CHECKSUM_LENGTH = sizeof((YsDigest *)NULL)->text - 1,
};

void ys_line_append(GString *out, const YsDigest *inputs, YsTrialId trial, const YsResult *result)
{
    size_t start = out->len;
    int plan_format = inputs->is_on_exit ? PLAN_FORMAT : PERIODIC_PLAN_FORMAT;
    g_string_append_printf(out, "%s%d %s %u %u", result ? RESULT_TAG : PLAN_TAG,
                           result ? YS_RESULT_FORMAT : plan_format, inputs->text, trial.point + 1,
                           trial.replication + 1);
    if (result)
        ys_result_encode(out, result);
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
    g_auto(GStrv) words = g_strsplit(head, " ", HEAD_WORDS + 1);
    if (g_strcmp0(words[1], inputs->text) != 0)
        return "it comes from other inputs or options, or another version of yarnsim";
    guint64 point = 0;
    guint64 replication = 0;
    if (g_strv_length(words) < HEAD_WORDS ||
        !g_ascii_string_to_unsigned(words[2], 10, 1, INT32_MAX, &point, NULL) ||
        !g_ascii_string_to_unsigned(words[3], 10, 1, INT32_MAX, &replication, NULL))
        return DAMAGED;
    *trial = (YsTrialId){(unsigned)point - 1, (unsigned)replication - 1};
    return NULL;
}

YsResult *ys_line_take_result(GString *line)
{
    g_string_truncate(line, line->len - CHECKSUM_LENGTH - 1);
    g_auto(GStrv) words = g_strsplit(line->str, " ", HEAD_WORDS + 1);
    if (g_strv_length(words) <= HEAD_WORDS)
        return NULL;
    return ys_result_decode(words[HEAD_WORDS], g_ascii_digit_value(line->str[strlen(RESULT_TAG)]));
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
