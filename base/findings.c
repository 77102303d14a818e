/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A list of findings that owns their texts, and says nothing twice. */
#include "base/findings.h"

#include "base/text/escape.h"

struct YsFindings {
    GArray *items;
    GHashTable *said; /* each finding's formatted text */
    GStringChunk *strings;
};

YsFindings *ys_findings_new(void)
{
    YsFindings *findings = g_new(YsFindings, 1);
    findings->items = g_array_new(FALSE, FALSE, sizeof(YsFinding));
    findings->said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    findings->strings = g_string_chunk_new(1024);
    return findings;
}

void ys_findings_free(YsFindings *findings)
{
    if (!findings)
        return;
    g_array_unref(findings->items);
    g_hash_table_unref(findings->said);
    g_string_chunk_free(findings->strings);
    g_free(findings);
}

static const char *keep(GStringChunk *strings, const char *text)
{
    return text ? g_string_chunk_insert_const(strings, text) : NULL;
}

YsFinding ys_finding_copy(const YsFinding *finding, GStringChunk *strings)
{
    return (YsFinding){
        .id = keep(strings, finding->id),
        .severity = finding->severity,
        .queue = keep(strings, finding->queue),
        .key = keep(strings, finding->key),
        .origin = {keep(strings, finding->origin.file), finding->origin.line},
        .message = keep(strings, finding->message),
        .fix = keep(strings, finding->fix),
    };
}

void ys_findings_add(YsFindings *findings, const YsFinding *finding)
{
    if (!findings || !g_hash_table_add(findings->said, ys_finding_format(finding)))
        return;
    YsFinding copy = ys_finding_copy(finding, findings->strings);
    g_array_append_val(findings->items, copy);
}

void ys_findings_addf(YsFindings *findings, YsFinding finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    finding.message = message;
    ys_findings_add(findings, &finding);
}

void ys_findings_add_all(YsFindings *findings, const YsFindings *more)
{
    for (guint i = 0; i < ys_findings_count(more); i++)
        ys_findings_add(findings, ys_findings_get(more, i));
}

guint ys_findings_count(const YsFindings *findings)
{
    return findings->items->len;
}

const YsFinding *ys_findings_get(const YsFindings *findings, guint index)
{
    return &g_array_index(findings->items, YsFinding, index);
}

char *ys_finding_format(const YsFinding *finding)
{
    g_autofree char *prefix = ys_origin_prefix(finding->origin);
    g_autoptr(GString) text = g_string_new(prefix);
    if (finding->key)
        g_string_append_printf(text, "%s: ", finding->key);
    g_string_append_printf(text, "%s.", finding->message);
    if (finding->fix)
        g_string_append_printf(text, " %s.", finding->fix);
    return ys_printable(text->str);
}
