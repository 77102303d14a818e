/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/input/formats.h"

#include <string.h>

#include "base/text/encoding.h"
#include "base/text/file.h"
#include "sim/input/pasted.h"
#include "sim/input/readers.h"
#include "sim/input/templates.h"

static const YsInputFormat PLAIN_FORMATS[] = {
    {ys_hadoop_xml_match, ys_hadoop_xml_read, "*.xml", .is_configuration = true,
     .decodes_itself = true},
    {ys_scenario_ini_match, ys_scenario_ini_read, "*.ini", .is_configuration = false},
    {ys_nodes_csv_match, ys_nodes_csv_read, "*nodes*.csv", .is_configuration = false},
    {ys_trace_csv_match, ys_trace_csv_read, "*.csv", .is_configuration = false},
    {0},
};

static const YsInputFormat *const FAMILIES[] = {PLAIN_FORMATS, YS_EXPORT_FORMATS,
                                                YS_HISTORY_FORMATS, YS_ARCHIVE_FORMATS};

/* The format that matches best, or NULL if none stands out. */
static const YsInputFormat *find_by_content(const char *text)
{
    const YsInputFormat *best = NULL;
    int best_match = YS_MATCH_NONE;
    for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
        for (const YsInputFormat *format = FAMILIES[i]; format->match; format++) {
            int match = format->match(text);
            if (match >= best_match)
                best = match > best_match ? format : NULL;
            best_match = MAX(match, best_match);
        }
    }
    return best;
}

static const YsInputFormat *find_by_name(const char *path)
{
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *name = g_ascii_strdown(base, -1);
    if (g_str_has_suffix(name, ".gz"))
        *strrchr(name, '.') = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
        for (const YsInputFormat *format = FAMILIES[i]; format->match; format++) {
            if (format->name_pattern && g_pattern_match_simple(format->name_pattern, name))
                return format;
        }
    }
    return NULL;
}

static const YsInputFormat *recognise(const YsSource *source, GError **error)
{
    const YsInputFormat *format = find_by_content(source->text);
    if (!format)
        format = find_by_name(source->name);
    if (format)
        return format;
    if (!ys_check_rendered(source->text, (YsOrigin){source->name, 0}, error))
        return NULL;
    bool is_empty = source->text[strspn(source->text, " \t\n")] == '\0';
    ys_fail(error, (YsOrigin){source->name, 0},
            "%s. Give a configuration (Hadoop's XML, KEY=VALUE lines, or JSON from the "
            "ResourceManager, Ambari, EMR or Cloudera Manager), nodes (CSV with a header, a nodes "
            "reply, an SLS topology), or a load (a scenario with [stream] sections, CSV with a "
            "header, an apps reply, a ResourceManager log, or an SLS, SWF or SWIM trace)",
            is_empty ? "is empty" : "is in no format that yarnsim reads");
    return NULL;
}

/* --encoding is for the files that do not tell their own, as UTF-8 and UTF-16 with its mark do, and
 * XML. The ISO-2022 encodings pass for UTF-8, but for their escapes. */
static bool tells_its_encoding(const GString *bytes)
{
    const char *text = bytes->str;
    return *text == '<' || g_str_has_prefix(text, "\xff\xfe") ||
           g_str_has_prefix(text, "\xfe\xff") ||
           (g_utf8_validate_len(text, bytes->len, NULL) && !strchr(text, '\x1b'));
}

/* Like ys_text_decode, but `encoding` (may be NULL) takes the place of a guess. */
static char *decode(const GString *bytes, const char *encoding, YsOrigin origin, const char **guess,
                    GError **error)
{
    if (!encoding || tells_its_encoding(bytes))
        return ys_text_decode(bytes, origin, guess, error);
    gsize length = 0;
    g_autofree char *text =
        g_convert(bytes->str, (gssize)bytes->len, "UTF-8", encoding, NULL, &length, NULL);
    if (text)
        return ys_text_decode(&(GString){text, length, length + 1}, origin, guess, error);
    ys_fail(error, origin, "is not text in %s. Give its true --encoding, or save it as UTF-8",
            encoding);
    return NULL;
}

bool ys_format_read_file(const YsInputs *inputs, const char *path, YsDraft *draft,
                         YsFindings *findings, YsFileKind *kind, GError **error)
{
    YsOrigin origin = {ys_file_name(path), 0};
    const char *guess = NULL;
    ys_note_file_read(inputs->files_read, path);
    g_autoptr(GString) bytes = ys_file_read_unpacked(path, YS_MAX_FILE_SIZE, error);
    g_autofree char *text = bytes ? decode(bytes, inputs->encoding, origin, &guess, error) : NULL;
    if (!text)
        return false;
    ys_blank_pasted_lines(text);
    YsSource source = {origin.file,       NULL, text, draft, findings, &kind->only_overrides,
                       inputs->files_read};
    const YsInputFormat *format = recognise(&source, error);
    if (!format)
        return false;
    /* A file may be hundreds of megabytes, so only one copy is kept while it is read. */
    if (format->decodes_itself)
        source.bytes = bytes;
    else
        g_string_free(g_steal_pointer(&bytes), TRUE);
    if (guess && !format->decodes_itself)
        ys_findings_addf(findings,
                         (YsFinding){"encoding", YS_SEVERITY_WARNING, .origin = origin,
                                     .fix = "If names look wrong, name its encoding, as in "
                                            "--encoding Shift_JIS, or save it as UTF-8"},
                         "is not UTF-8, and was read as %s", guess);
    kind->is_configuration = format->is_configuration;
    return format->read(&source, error);
}
