/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A key's value as Hadoop's Configuration class gives it: with ${...} substituted, and parsed by
 * Java's rules. */
#include "model/config/reader.h"

#include "base/bounds.h"
#include "base/text/suggest.h"
#include "model/java.h"

#define DEFINE_IT "Write the value out, or define it in yarn-site.xml"
#define ELSEWHERE "among its own defaults (yarn-default.xml), Java's properties or its environment"

enum {
    MOST_SUBSTITUTIONS = 20,
    USUAL_KEY_LENGTH = 256,
    MOST_SLIPS = 2, /* mistyped letters in the name of a class */
};

const char *ys_reader_keep(YsReader *reader, const char *text)
{
    return g_string_chunk_insert(reader->strings, text);
}

static const YsSetting *note_read(YsReader *reader, const YsSetting *setting)
{
    if (setting && reader->read)
        g_hash_table_add(reader->read, ys_unconst(setting));
    return setting;
}

/* The first "${NAME}" whose name has no "$" or space in it: the innermost of nested ones. */
static const char *find_reference(const char *text, size_t *name_length)
{
    for (const char *start = strstr(text, "${"); start; start = strstr(start + 2, "${")) {
        *name_length = strcspn(start + 2, "}$ ");
        if (*name_length > 0 && start[2 + *name_length] == '}')
            return start;
    }
    return NULL;
}

/* NAME, NAME-DEFAULT (if unset) or NAME:-DEFAULT (if unset or empty). */
static const char *from_environment(const char *reference)
{
    const char *dash = strchr(reference, '-');
    if (!dash)
        return g_getenv(reference);
    bool if_empty = dash > reference && dash[-1] == ':';
    g_autofree char *name = g_strndup(reference, (size_t)(dash - reference) - if_empty);
    const char *value = g_getenv(name);
    return !value || (if_empty && !*value) ? dash + 1 : value;
}

/* The values in yarn-default.xml that a scheduling setting might refer to. They are the same in
 * every version. */
static const char *default_of(const char *key)
{
    static const char *const DEFAULTS[][2] = {
        {"yarn.scheduler.minimum-allocation-mb", "1024"},
        {"yarn.scheduler.maximum-allocation-mb", "8192"},
        {"yarn.scheduler.minimum-allocation-vcores", "1"},
        {"yarn.scheduler.maximum-allocation-vcores", "4"},
        {"yarn.nodemanager.resource.memory-mb", "-1"},
        {"yarn.nodemanager.resource.cpu-vcores", "-1"},
        {"yarn.acl.enable", "false"},
        {"yarn.admin.acl", "*"},
        {"yarn.cluster.max-application-priority", "0"},
        {"yarn.node-labels.enabled", "false"},
        {"yarn.resourcemanager.am.max-attempts", "2"},
        {"yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "1000"},
        {"yarn.resourcemanager.scheduler.monitor.enable", "false"},
        {"yarn.resourcemanager.max-completed-applications", "1000"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(DEFAULTS); i++)
        if (g_str_equal(key, DEFAULTS[i][0]))
            return DEFAULTS[i][1];
    return NULL;
}

/* The value of ${NAME}: from the environment for env.NAME, else from the files, else a default. */
static const char *resolve(YsReader *reader, const char *name)
{
    if (g_str_has_prefix(name, "env.") && name[4]) {
        const char *value = from_environment(name + 4);
        if (value)
            return value;
    }
    const YsSetting *setting = note_read(reader, ys_settings_get(reader->settings, name));
    return setting ? setting->value : default_of(name);
}

/* Hadoop leaves such a reference in the text, but it may know a value that we do not. */
static void warn_of_unresolved(YsReader *reader, const YsSetting *setting, const char *reference)
{
    ys_findings_addf(reader->findings, ys_warning_about("unresolved-reference", setting, DEFINE_IT),
                     "%s is defined in none of these files, so it is taken as text; Hadoop could "
                     "find it " ELSEWHERE,
                     reference);
}

static bool may_grow(YsReader *reader, const YsSetting *setting, size_t length)
{
    reader->substituted_bytes += length;
    if (reader->substituted_bytes <= YS_MAX_SUBSTITUTED_BYTES)
        return true;
    ys_refuse(reader, setting, "Refer to shorter values",
              "${...} substitutions come to more than yarnsim's limit of %d MiB",
              YS_MAX_SUBSTITUTED_BYTES >> 20);
    return false;
}

/* Substitutes one reference at a time. Like Hadoop, it stops at the first that it cannot resolve,
 * leaves a value that refers to itself as it is written, and gives up after MOST_SUBSTITUTIONS. */
static const char *expand(YsReader *reader, const YsSetting *setting)
{
    const char *text = setting->value;
    for (int i = 0; i < MOST_SUBSTITUTIONS; i++) {
        size_t length = 0;
        const char *start = find_reference(text, &length);
        if (!start)
            return text;
        g_autofree char *reference = g_strndup(start, length + 3);
        g_autofree char *name = g_strndup(start + 2, length);
        const char *replacement = resolve(reader, name);
        if (!replacement) {
            warn_of_unresolved(reader, setting, reference);
            return text;
        }
        if (strstr(replacement, reference))
            return setting->value;
        if (!may_grow(reader, setting, strlen(text) + strlen(replacement)))
            return NULL;
        g_autofree char *next =
            g_strdup_printf("%.*s%s%s", (int)(start - text), text, replacement, start + length + 3);
        text = ys_reader_keep(reader, next);
    }
    ys_refuse(reader, setting, "Write the value out, or break the circle of references",
              "it needs %d or more ${...} substitutions", MOST_SUBSTITUTIONS);
    return NULL;
}

static YsValue value_of(YsReader *reader, const YsSetting *setting)
{
    if (!note_read(reader, setting))
        return (YsValue){NULL, NULL};
    return (YsValue){expand(reader, setting), setting};
}

YsValue ys_read_key(YsReader *reader, const char *key)
{
    return value_of(reader, ys_settings_get(reader->settings, key));
}

YsValue ys_read_site(YsReader *reader, const char *key)
{
    return value_of(reader, ys_settings_get_site(reader->settings, key));
}

bool ys_key_is_site_only(const char *key)
{
    /* Outside its own prefix, the scheduler looks up only these itself. */
    static const char *const FROM_EITHER_FILE[] = {
        YS_CAPACITY_PREFIX "*",
        "yarn.resourcemanager.monitor.capacity.*",
        "yarn.scheduler.queue-placement-rules*",
        "*.maximum-allocation*",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FROM_EITHER_FILE); i++) {
        if (g_pattern_match_simple(FROM_EITHER_FILE[i], key))
            return false;
    }
    return true;
}

/* This runs for each key of each queue, and most keys are set nowhere. Asking first whether any key
 * ends that way, and keeping off the heap, saves 5% of the instructions in ten minutes of
 * bench/enterprise. */
YsValue ys_read(YsReader *reader, const char *scope, const char *name)
{
    if (!ys_settings_may_end_with(reader->settings, name))
        return (YsValue){NULL, NULL};
    size_t size = sizeof YS_CAPACITY_PREFIX + (scope ? strlen(scope) + 1 : 0) + strlen(name);
    char usual[USUAL_KEY_LENGTH];
    g_autofree char *long_key = size > sizeof usual ? g_malloc(size) : NULL;
    char *key = long_key ? long_key : usual;
    char *end = stpcpy(key, YS_CAPACITY_PREFIX);
    if (scope)
        end = stpcpy(stpcpy(end, scope), ".");
    stpcpy(end, name);
    return ys_read_key(reader, key);
}

/* Decimal, or hexadecimal after 0x, with spaces around it. */
static bool parse_whole(const char *text, int64_t *number)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    bool is_negative = *trimmed == '-';
    if (g_ascii_strncasecmp(trimmed + is_negative, "0x", 2) != 0)
        return ys_java_parse_long(trimmed, 10, number);
    g_autofree char *digits = g_strconcat(is_negative ? "-" : "", trimmed + is_negative + 2, NULL);
    return ys_java_parse_long(digits, 16, number);
}

static void refuse_whole(YsReader *reader, YsValue value, const char *fix)
{
    ys_refuse(reader, value.setting, fix, "'%s' is not a whole number that it can read",
              value.text);
}

int64_t ys_value_long(YsReader *reader, YsValue value, int64_t fallback)
{
    int64_t number = fallback;
    if (value.text && !parse_whole(value.text, &number))
        refuse_whole(reader, value, "Write digits only, such as 3600");
    return number;
}

int32_t ys_value_int(YsReader *reader, YsValue value, int32_t fallback)
{
    int64_t number = fallback;
    if (!value.text || (parse_whole(value.text, &number) && number == (int32_t)number))
        return (int32_t)number;
    refuse_whole(reader, value, "Write digits only, such as 100, up to 2147483647");
    return fallback;
}

int32_t ys_value_plain_int(YsReader *reader, YsValue value, int32_t fallback)
{
    int32_t number = fallback;
    if (value.text && !ys_java_parse_int(value.text, 10, &number))
        refuse_whole(reader, value, "Write digits only, without spaces, such as 100");
    return number;
}

float ys_value_float(YsReader *reader, YsValue value, float fallback)
{
    float number = fallback;
    if (value.text && !ys_java_parse_float(value.text, &number))
        ys_refuse(reader, value.setting, "Write a plain number such as 0.5, without a unit or a %",
                  "'%s' is not a number", value.text);
    return number;
}

bool ys_value_bool(YsValue value, bool fallback)
{
    if (!value.text)
        return fallback;
    g_autofree char *word = g_strstrip(g_ascii_strdown(value.text, -1));
    return g_str_equal(word, "true") || (fallback && !g_str_equal(word, "false"));
}

bool ys_value_is(YsValue value, const char *word)
{
    if (!value.text)
        return false;
    g_autofree char *trimmed = g_strstrip(g_strdup(value.text));
    return g_str_equal(trimmed, word);
}

char **ys_split_trimmed(const char *text, const char *separator)
{
    char **parts = g_strsplit(text ? text : "", separator, -1);
    char **kept = parts;
    for (char **part = parts; *part; part++) {
        if (*g_strstrip(*part))
            *kept++ = *part;
        else
            g_free(*part);
    }
    *kept = NULL;
    return parts;
}

void ys_refuse(YsReader *reader, const YsSetting *setting, const char *fix, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    YsFinding finding = ys_warning_about("refused", setting, fix);
    finding.queue = reader->queue;
    finding.severity = YS_SEVERITY_ERROR;
    size_t length = 0;
    bool is_unresolved = find_reference(cause, &length) && !strstr(format, "${");
    finding.fix = is_unresolved ? DEFINE_IT : fix;
    ys_findings_addf(reader->findings, finding, "Hadoop %s would not start: %s%s",
                     reader->version->name, cause,
                     is_unresolved ? ", unless it finds that name " ELSEWHERE : "");
    reader->n_refusals++;
}

bool ys_is_known_class(YsReader *reader, YsValue value, const char *known)
{
    g_autofree char *name = g_strstrip(g_strdup(value.text ? value.text : ""));
    if (!*name || g_str_equal(name, known))
        return true;
    bool lacks_package = !name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_")];
    bool is_slip =
        strlen(name) <= strlen(known) + MOST_SLIPS && ys_edit_distance(name, known) <= MOST_SLIPS;
    if (!lacks_package && !is_slip)
        return false;
    g_autofree char *fix = g_strconcat("Write the name exactly and in full, as in ", known, NULL);
    ys_refuse(reader, value.setting, fix, "it has no class '%s'", name);
    return true;
}

void ys_warn_not_modelled(YsReader *reader, const YsSetting *setting, const char *what,
                          const char *instead)
{
    YsFinding finding = ys_warning_about("not-modelled", setting,
                                         "Expect a real cluster to differ where this matters");
    finding.queue = reader->queue;
    ys_findings_addf(reader->findings, finding, "%s is not modelled; %s", what, instead);
}
