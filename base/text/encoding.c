/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells how a file is encoded, and converts it. Released inputs rely on these guesses: add none. */
#include "base/text/encoding.h"

#include <string.h>

enum {
    SAMPLE_BYTES = 1024
};

static bool starts_with(const GString *bytes, const char *start, size_t length)
{
    return bytes->len >= length && memcmp(bytes->str, start, length) == 0;
}

/* Whether a good part of the first pairs of bytes look like ASCII in UTF-16, with the zero at
 * `place`. */
static bool has_zeros_at(const GString *bytes, size_t place)
{
    size_t pairs = MIN(bytes->len, SAMPLE_BYTES) / 2;
    size_t ascii = 0;
    for (size_t i = 0; i < pairs; i++)
        ascii += !bytes->str[2 * i + place] && bytes->str[2 * i + 1 - place];
    return ascii >= 2 && 4 * ascii >= pairs;
}

/* UTF-16 or UTF-32, by the mark or by the zeros; or NULL. */
static const char *wide_encoding(const GString *bytes)
{
    if (starts_with(bytes, "\xff\xfe\0\0", 4))
        return "UTF-32LE";
    if (starts_with(bytes, "\0\0\xfe\xff", 4))
        return "UTF-32BE";
    if (starts_with(bytes, "\xff\xfe", 2) || has_zeros_at(bytes, 1))
        return "UTF-16LE";
    if (starts_with(bytes, "\xfe\xff", 2) || has_zeros_at(bytes, 0))
        return "UTF-16BE";
    return NULL;
}

/* Common Chinese characters are pairs of high bytes; accented letters mostly stand alone. */
static bool looks_like_gbk(const char *text)
{
    size_t pairs = 0;
    size_t singles = 0;
    for (const guchar *at = (const guchar *)text; *at; at++) {
        if (at[0] >= 0x80 && at[1] >= 0x80) {
            pairs++;
            at++;
        } else if (at[0] >= 0x80) {
            singles++;
        }
    }
    return pairs > 4 * singles;
}

/* NULL if the bytes are not text in this encoding. */
static char *convert(const GString *bytes, const char *encoding)
{
    gsize length = 0;
    g_autofree char *text =
        g_convert(bytes->str, (gssize)bytes->len, "UTF-8", encoding, NULL, &length, NULL);
    return text && g_utf8_validate_len(text, length, NULL) ? g_steal_pointer(&text) : NULL;
}

static char *convert_by_guess(const GString *bytes, const char **guess)
{
    /* The last one takes any byte, where Windows leaves a few undefined. */
    static const char *const encodings[] = {"GBK", "Windows-1252", "ISO-8859-1"};
    for (size_t i = looks_like_gbk(bytes->str) ? 0 : 1; i < G_N_ELEMENTS(encodings); i++) {
        char *text = convert(bytes, encodings[i]);
        if (text) {
            *guess = encodings[i];
            return text;
        }
    }
    return NULL;
}

/* Most files are ASCII throughout, which is much quicker to check than UTF-8. That saves a ninth
 * of the instructions of the `history` benchmark. */
static bool is_utf8(const GString *bytes)
{
    size_t at = 0;
    for (guint64 word = 0; at + sizeof word <= bytes->len; at += sizeof word) {
        memcpy(&word, bytes->str + at, sizeof word);
        if (word & G_GUINT64_CONSTANT(0x8080808080808080))
            break;
    }
    return g_utf8_validate_len(bytes->str + at, bytes->len - at, NULL);
}

static char *to_utf8(const GString *bytes, const char **guess)
{
    const char *wide = wide_encoding(bytes);
    if (wide)
        return convert(bytes, wide);
    if (strlen(bytes->str) != bytes->len)
        return NULL;
    if (is_utf8(bytes))
        return g_strdup(bytes->str);
    return convert_by_guess(bytes, guess);
}

static void drop_mark_and_returns(char *text)
{
    const char *from = g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text;
    if (from == text && !strchr(text, '\r'))
        return;
    for (; *from; from++) {
        if (*from != '\r')
            *text++ = *from;
        else if (from[1] != '\n')
            *text++ = '\n';
    }
    *text = '\0';
}

static void refuse(const GString *bytes, YsOrigin origin, GError **error)
{
    bool starts_as_text =
        !wide_encoding(bytes) && strchr(bytes->str, '\n') && g_utf8_validate(bytes->str, -1, NULL);
    if (!starts_as_text) {
        ys_fail(error, origin,
                "is not text. Unpack it if it is compressed, or save it as CSV if it is a "
                "spreadsheet");
        return;
    }
    origin.line = 1;
    for (const char *at = bytes->str; *at; at++)
        origin.line += *at == '\n';
    ys_fail(error, origin, "has a NUL byte, which is not text. Remove it, as with tr -d '\\0'");
}

char *ys_text_decode(const GString *bytes, YsOrigin origin, const char **guess, GError **error)
{
    *guess = NULL;
    char *text = to_utf8(bytes, guess);
    if (!text) {
        refuse(bytes, origin, error);
        return NULL;
    }
    drop_mark_and_returns(text);
    return text;
}
