/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The largest container that the cluster and each queue allow. */
#include "model/config/parts.h"

static int64_t read_cluster_most(YsReader *reader, bool from_site, const char *typed_key,
                                 const char *key, int64_t fallback)
{
    YsValue (*read)(YsReader *, const char *) = from_site ? ys_read_site : ys_read_key;
    int64_t typed = ys_value_int(reader, read(reader, typed_key), -1);
    int64_t plain = ys_value_int(reader, read(reader, key), (int32_t)fallback);
    return typed != -1 ? typed : plain;
}

YsResource ys_read_cluster_max_allocation(YsReader *reader, bool from_site)
{
    return (YsResource){
        .memory =
            read_cluster_most(reader, from_site, "yarn.resource-types.memory-mb.maximum-allocation",
                              "yarn.scheduler.maximum-allocation-mb", 8192),
        .vcores =
            read_cluster_most(reader, from_site, "yarn.resource-types.vcores.maximum-allocation",
                              "yarn.scheduler.maximum-allocation-vcores", 4),
    };
}

/* Digits, then M, G or nothing. */
static bool parse_amount(const char *text, int64_t *number, char *unit)
{
    size_t n_digits = strspn(text, "0123456789");
    g_autofree char *digits = g_strndup(text, n_digits);
    const char *rest = text + n_digits + (text[n_digits] == ' ');
    *unit = g_ascii_toupper(*rest);
    return ys_java_parse_long(digits, 10, number) && *number < INT64_C(1) << 48 &&
           (!*unit || (!rest[1] && strchr("MG", *unit)));
}

/* "memory-mb=4G,vcores=2". What it leaves out is 0, and a bare `memory` is in bytes. */
static YsResource read_named(YsReader *reader, YsValue value)
{
    YsResource most = YS_NOTHING;
    g_auto(GStrv) pairs = ys_split_trimmed(value.text, ",");
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) sides = g_strsplit(*pair, "=", 2);
        int64_t number = 0;
        char unit = 0;
        if (!sides[1] || !parse_amount(sides[1], &number, &unit))
            ys_refuse(reader, value.setting, "Write it as memory-mb=4096,vcores=2",
                      "it cannot read '%s'", *pair);
        else if (g_str_equal(sides[0], "memory") && !unit)
            most.memory = number >> 20;
        else if (g_str_equal(sides[0], "memory") || g_str_equal(sides[0], "memory-mb"))
            most.memory = unit == 'G' ? number * 1024 : number;
        else if (g_str_equal(sides[0], "vcores"))
            most.vcores = number;
        else
            ys_warn_not_modelled(reader, value.setting, "a custom resource",
                                 "only memory and vcores are counted");
    }
    return most;
}

static void check_within_cluster(const YsSpecReading *reading, YsValue value, YsResource asked)
{
    YsResource most = reading->config->queue_max_allocation;
    if (!ys_each_fits(asked, most))
        ys_refuse(reading->reader, value.setting,
                  "Lower it, or raise yarn.scheduler.maximum-allocation-mb or -vcores",
                  "it is above the cluster's maximum of %" G_GINT64_FORMAT
                  " MB and %" G_GINT64_FORMAT " vcores",
                  most.memory, most.vcores);
}

void ys_read_max_allocation(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    bool inherits = reading->config->version->inherits_max_allocation;
    YsValue named = inherits ? ys_own(reading, "maximum-allocation") : (YsValue){NULL, NULL};
    if (named.text) {
        spec->max_allocation = read_named(reading->reader, named);
        check_within_cluster(reading, named, spec->max_allocation);
        return;
    }
    spec->max_allocation = inherits && spec->parent ? spec->parent->max_allocation
                                                    : reading->config->queue_max_allocation;
    YsValue memory = ys_own(reading, "maximum-allocation-mb");
    YsValue vcores = ys_own(reading, "maximum-allocation-vcores");
    YsResource own = {.memory = ys_value_int(reading->reader, memory, -1),
                      .vcores = ys_value_int(reading->reader, vcores, -1)};
    if (own.memory != -1) {
        spec->max_allocation.memory = own.memory;
        check_within_cluster(reading, memory, (YsResource){.memory = own.memory, .vcores = 0});
    }
    if (own.vcores != -1) {
        spec->max_allocation.vcores = own.vcores;
        check_within_cluster(reading, vcores, (YsResource){.memory = 0, .vcores = own.vcores});
    }
}
