/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The XML reply of /ws/v1/cluster/apps. */
#include <string.h>

#include "sim/input/history/applications.h"
#include "sim/input/history/formats.h"
#include "sim/input/xml/document.h"

typedef struct {
    YsApplications *apps;
    int depth;      /* 1 directly inside an <app>, and 0 outside */
    int line;       /* of the <app> */
    GString *field; /* that takes the text; may be NULL */
} Reply;

static bool on_start(void *data, const char *element,
                     G_GNUC_UNUSED const YsXmlAttributes *attributes, YsOrigin origin,
                     G_GNUC_UNUSED GError **error)
{
    Reply *reply = data;
    reply->field =
        reply->depth == 1 ? ys_applications_field(reply->apps, element, strlen(element)) : NULL;
    if (reply->depth == 0)
        reply->line = origin.line;
    if (reply->depth > 0 || g_str_equal(element, "app"))
        reply->depth++;
    return true;
}

static void on_text(void *data, const char *text, size_t length)
{
    Reply *reply = data;
    if (reply->field)
        g_string_append_len(reply->field, text, (gssize)length);
}

static bool on_end(void *data, G_GNUC_UNUSED const char *element, G_GNUC_UNUSED YsOrigin origin,
                   G_GNUC_UNUSED GError **error)
{
    Reply *reply = data;
    reply->field = NULL;
    if (reply->depth > 0 && --reply->depth == 0)
        ys_applications_next(reply->apps, reply->line);
    return true;
}

/* Goes past the declaration and the comments. NULL if no element comes next. */
static const char *find_root(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\n");
        if (*text != '<' || (text[1] != '?' && text[1] != '!'))
            return *text == '<' ? text + 1 : NULL;
        const char *closer = strncmp(text, "<!--", strlen("<!--")) == 0 ? "-->" : ">";
        text = strstr(text, closer);
        if (!text)
            return NULL;
        text += strlen(closer);
    }
}

int ys_apps_xml_match(const char *text)
{
    const char *root = find_root(text);
    size_t length = root ? strcspn(root, " \t\n/>") : 0;
    bool is_reply = length >= strlen("app") && strncmp(root, "apps", length) == 0;
    return is_reply ? 2 * YS_MATCH_CERTAIN : YS_MATCH_NONE;
}

bool ys_apps_xml_read(const YsSource *source, GError **error)
{
    static const YsXmlHandler HANDLER = {on_start, on_text, on_end};
    g_autoptr(YsApplications) apps = ys_applications_new(source);
    Reply reply = {.apps = apps};
    return ys_xml_parse(source->bytes, source->name, &HANDLER, &reply, YS_ERROR_INPUT, error) &&
           ys_applications_finish(apps, error);
}
