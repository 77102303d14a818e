/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The four ways to write a capacity: a percentage (30), a weight (3w), amounts
 * ([memory=4Gi,vcores=2]) and a vector ([memory=30%,vcores=2w]). Hadoop has a parser for each, and
 * they do not agree on what is well formed, so each is followed separately. */
#include "model/config/internal.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

/* The units of Hadoop's UnitsConversionUtil, in bytes. A number without one is megabytes. */
static const struct {
    const char *name;
    double size;
} UNITS[] = {
    {"p", 1e-12},   {"n", 1e-9},    {"u", 1e-6},    {"m", 1e-3},    {"k", 1e3},
    {"M", 1e6},     {"G", 1e9},     {"T", 1e12},    {"P", 1e15},    {"Ki", 0x1p10},
    {"Mi", 0x1p20}, {"Gi", 0x1p30}, {"Ti", 0x1p40}, {"Pi", 0x1p50},
};

static bool to_megabytes(const char *unit, int64_t *amount)
{
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        if (g_str_equal(unit, UNITS[i].name)) {
            *amount = ys_java_long((double)*amount * UNITS[i].size / 0x1p20);
            return true;
        }
    }
    return *unit == '\0';
}

/* The NAME=VALUE pairs of "[...]", if only these characters stand between the brackets. */
static char **split_brackets(const char *text, const char *allowed)
{
    size_t length = strlen(text);
    if (length < 3 || text[0] != '[' || text[length - 1] != ']' ||
        strspn(text + 1, allowed) != length - 2)
        return NULL;
    g_autofree char *inside = g_strstrip(g_strndup(text + 1, length - 2));
    return g_strsplit(inside, ",", -1);
}

static void read_amount_part(YsReader *reader, YsValue value, const char *text, int64_t *part)
{
    const char *unit = text + strlen(text);
    while (unit > text && g_ascii_isalpha(unit[-1]))
        unit--;
    int64_t amount = 0;
    bool is_known_unit = to_megabytes(unit, &amount);
    if (!is_known_unit && reader->version->skips_unknown_units)
        return;
    g_autofree char *digits = g_strndup(text, (size_t)(unit - text));
    if (ys_java_parse_long(digits, 10, &amount) && to_megabytes(unit, &amount))
        *part = CLAMP(amount, -(INT64_C(1) << 48), INT64_C(1) << 48);
    else
        ys_refuse(reader, value.setting, "Write whole numbers, as in [memory=16Gi,vcores=4]",
                  "it cannot read the amount '%s'", text);
}

/* The resource that an amount is of, or -1 if this version ignores the name. */
static int resource_of_amount(const YsSpecReading *reading, YsValue value, const char *written)
{
    const YsVersion *version = reading->config->version;
    g_autofree char *name = g_strstrip(g_strdup(written));
    int index = ys_resource_named(reading->config, name);
    if (!version->amounts_trim_names && !g_str_equal(name, written))
        return -1;
    if (index < 0)
        ys_warn_of_undeclared(reading->reader, value.setting, name);
    if (g_str_equal(name, "memory-mb"))
        return version->amounts_take_memory_mb ? index : -1;
    return index < YS_FIRST_CUSTOM || version->amounts_take_custom_resources ? index : -1;
}

/* Amounts count only if there is memory among them: [vcores=4] is no capacity at all. */
static void read_amount(const YsSpecReading *reading, YsValue value, YsCapacityValue *capacity)
{
    g_auto(GStrv) pairs = split_brackets(value.text, LETTERS DIGITS "_.,-= /");
    capacity->looks_absolute = pairs != NULL;
    YsResource amount = YS_NOTHING;
    for (char **pair = pairs; pair && *pair; pair++) {
        g_auto(GStrv) sides = g_strsplit(*pair, "=", 3);
        if (!sides[0] || !sides[1] || !*sides[1])
            continue;
        int index = resource_of_amount(reading, value, sides[0]);
        if (index >= 0)
            read_amount_part(reading->reader, value, sides[1], &amount.value[index]);
    }
    if (amount.memory != 0)
        capacity->amount = amount;
}

void ys_capacity_fill_vector(YsCapacityValue *capacity, YsUnit unit, double value)
{
    for (int i = 0; i < YS_N_RESOURCES; i++)
        capacity->vector[i] = (YsVectorEntry){unit, value};
}

static YsUnit unit_named(const char *suffix)
{
    if (g_str_equal(suffix, "w"))
        return YS_UNIT_WEIGHT;
    return g_str_equal(suffix, "%") ? YS_UNIT_PERCENT : YS_UNIT_AMOUNT;
}

static void read_vector_entry(YsReader *reader, YsValue value, const char *text,
                              YsVectorEntry *entry)
{
    const char *suffix = text + strspn(text, DIGITS ".");
    if (strpbrk(suffix, DIGITS "."))
        return;
    g_autofree char *digits = g_strndup(text, (size_t)(suffix - text));
    float number = ys_value_float(reader, (YsValue){digits, value.setting}, 0);
    int64_t amount = ys_java_long((double)number);
    if (*suffix && to_megabytes(suffix, &amount))
        number = (float)amount;
    *entry = (YsVectorEntry){unit_named(suffix), (double)number};
}

/* Returns whether the text has the form of a vector. What it leaves out is the amount 0. */
static bool read_bracketed_vector(const YsSpecReading *reading, YsValue value, const char *packed,
                                  YsCapacityValue *capacity)
{
    g_auto(GStrv) pairs = split_brackets(packed, LETTERS DIGITS "_.,-=%/");
    if (!pairs || !strchr(packed, '='))
        return false;
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) sides = g_strsplit(*pair, "=", 3);
        if (!sides[0] || !sides[1] || !*sides[1])
            continue;
        int index = ys_resource_named(reading->config, sides[0]);
        if (index >= 0)
            read_vector_entry(reading->reader, value, sides[1], &capacity->vector[index]);
        else
            ys_warn_of_undeclared(reading->reader, value.setting, sides[0]);
    }
    capacity->has_vector = capacity->vector[YS_MEMORY].value != 0 ||
                           reading->config->version->keeps_vectors_without_memory;
    if (!capacity->has_vector)
        ys_capacity_fill_vector(capacity, YS_UNIT_AMOUNT, 0);
    return true;
}

/* Returns whether the text is a vector in brackets. A plain 30 or 3w stands for every resource. */
static bool read_vector(const YsSpecReading *reading, YsValue value, YsCapacityValue *capacity)
{
    g_auto(GStrv) words = g_strsplit(value.text, " ", -1);
    g_autofree char *packed = g_strjoinv("", words);
    if (read_bracketed_vector(reading, value, packed, capacity))
        return true;
    char *suffix = packed + strspn(packed, DIGITS ".");
    if (suffix == packed || (*suffix && !g_str_equal(suffix, "w")))
        return false;
    YsUnit unit = *suffix ? YS_UNIT_WEIGHT : YS_UNIT_PERCENT;
    *suffix = '\0';
    float number = 0;
    capacity->has_vector = ys_java_parse_float(packed, &number);
    ys_capacity_fill_vector(capacity, unit, (double)number);
    return false;
}

static float read_weight(YsReader *reader, YsValue value)
{
    g_autofree char *digits = g_strndup(value.text, strcspn(value.text, "w"));
    float weight = ys_value_float(reader, (YsValue){digits, value.setting}, 1);
    if ((weight >= 0 && weight <= 10000) || weight == YS_NO_WEIGHT)
        return weight;
    ys_refuse(reader, value.setting, "Give a weight from 0w to 10000w",
              "the weight %s is out of range", value.text);
    return 1;
}

/* [memory=3w,vcores=3w] also counts as the plain weight 3w, if it leaves out no resource. */
static bool is_uniform_weight(const YsConfig *config, const YsCapacityValue *capacity)
{
    for (int i = 0; i < ys_count_resources(&config->calculator); i++)
        if (capacity->vector[i].unit != YS_UNIT_WEIGHT ||
            capacity->vector[i].value != capacity->vector[0].value)
            return false;
    return capacity->has_vector;
}

/* The plain maximum-capacity alone is not checked for its range, and takes -1 for 100. */
static float read_percentage(YsReader *reader, YsValue value, YsCapacityPlace place)
{
    float percent = place.is_maximum ? 100 : 0;
    if (!ys_java_parse_float(value.text, &percent))
        ys_refuse(reader, value.setting,
                  reader->version->has_weights && !place.is_maximum
                      ? "Write a percentage (30), a weight (3w) or amounts ([memory=4096,vcores=2])"
                      : "Write a percentage (30) or amounts ([memory=4096,vcores=2])",
                  "'%s' is no capacity that this version can read", value.text);
    if (place.is_maximum && !place.is_labelled)
        return percent == -1 ? 100 : percent;
    if (percent < 0 || percent > 100)
        ys_refuse(reader, value.setting, "Give a percentage from 0 to 100", "%s is out of range",
                  value.text);
    return percent;
}

/* Root's capacity is 100 whatever is written, and so is its maximum on a label. An unset maximum is
 * 100, and any other unset capacity 0. */
YsCapacityValue ys_capacity_value_read(const YsSpecReading *reading, YsValue value,
                                       YsCapacityPlace place)
{
    YsReader *reader = reading->reader;
    YsCapacityValue capacity = {
        .fraction = place.is_maximum || place.is_root ? 1 : 0,
        .weight = YS_NO_WEIGHT,
        .setting = value.setting,
    };
    if (!value.text)
        return capacity;
    unsigned earlier_refusals = reader->n_refusals;
    read_amount(reading, value, &capacity);
    bool is_plain_maximum = place.is_maximum && !place.is_labelled;
    bool is_percentage = !capacity.looks_absolute && (!place.is_root || is_plain_maximum);
    if (reader->version->has_capacity_vectors && read_vector(reading, value, &capacity))
        is_percentage = false;
    if (reader->version->has_weights) {
        bool is_weight = g_str_has_suffix(value.text, "w") && !is_plain_maximum;
        is_percentage &= !is_weight;
        if (is_weight && !place.is_maximum)
            capacity.weight = read_weight(reader, value);
        else if (is_uniform_weight(reading->config, &capacity) && !place.is_root)
            capacity.weight = (float)capacity.vector[0].value;
    }
    if (is_percentage)
        capacity.fraction = read_percentage(reader, value, place) / 100;
    capacity.is_refused = reader->n_refusals > earlier_refusals;
    return capacity;
}
