/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The parts of Java's arithmetic, number syntax and collection order that show in Hadoop's answers.
 */
#pragma once

#include <glib.h>
#include <math.h>

#include "base/types.h"

/* A cast to long: it truncates, saturates, and makes NaN 0. It saturates a little sooner than
 * Java's, at a size that no cluster has, so that adding to the result cannot overflow. */
static inline int64_t ys_java_long(double value)
{
    const double most = 0x1p60;
    if (fabs(value) < most)
        return (int64_t)value;
    return isnan(value) ? 0 : (int64_t)copysign(most, value);
}

static inline int32_t ys_java_int(float value)
{
    int64_t whole = ys_java_long((double)value);
    return (int32_t)CLAMP(whole, INT32_MIN, INT32_MAX);
}

static inline int64_t ys_java_ceil(float value)
{
    int64_t whole = ys_java_long((double)value);
    return whole + ((double)whole < (double)value);
}

/* Each returns false where Java would throw. Only the float may have spaces around it. */
bool ys_java_parse_long(const char *text, int base, int64_t *value);
bool ys_java_parse_int(const char *text, int base, int32_t *value);
bool ys_java_parse_float(const char *text, float *value);

uint32_t ys_java_string_hash(const char *text);

/* The number of buckets in a hash table that has held this many entries at once. */
unsigned ys_java_table_size(int most_entries);

/* A hash table is walked by bucket, and within one in the order of insertion. */
static inline unsigned ys_java_bucket(uint32_t hash, unsigned table_size)
{
    return (hash ^ hash >> 16) & (table_size - 1);
}

/* The hash codes of Hadoop's ids. They depend on when the ResourceManager started and on the nodes'
 * addresses, for which these take those of the reference. */
uint32_t ys_attempt_hash(int64_t app, int attempt);
uint32_t ys_container_hash(int64_t app, int attempt, int64_t container);
uint32_t ys_node_hash(int node);
uint32_t ys_request_hash(int32_t priority, int32_t id);

/* A binary heap that gives out equal items in the order in which Java's PriorityQueue does. */
typedef struct {
    GArray *items; /* the least is first */
    GCompareFunc compare;
} YsJavaHeap;

YsJavaHeap ys_java_heap_new(guint item_size, GCompareFunc compare);
void ys_java_heap_clear(YsJavaHeap *heap);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(YsJavaHeap, ys_java_heap_clear)

/* Both copy the item. The heap must not be empty for a pop. */
void ys_java_heap_push(YsJavaHeap *heap, const void *item);
void ys_java_heap_pop(YsJavaHeap *heap, void *item);
