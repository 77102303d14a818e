/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/java.h"

#include <string.h>

bool ys_java_parse_long(const char *text, int base, int64_t *value)
{
    gint64 parsed = 0;
    if (!g_ascii_string_to_signed(text, (guint)base, INT64_MIN, INT64_MAX, &parsed, NULL))
        return false;
    *value = parsed;
    return true;
}

bool ys_java_parse_int(const char *text, int base, int32_t *value)
{
    int64_t parsed = 0;
    if (!ys_java_parse_long(text, base, &parsed) || parsed < INT32_MIN || parsed > INT32_MAX)
        return false;
    *value = (int32_t)parsed;
    return true;
}

/* C reads more spellings than Java does: "inf", "nan", and hexadecimal without an exponent. */
static bool is_java_spelling(const char *unsigned_text)
{
    if (g_ascii_isalpha(*unsigned_text))
        return g_str_equal(unsigned_text, "NaN") || g_str_equal(unsigned_text, "Infinity");
    return g_ascii_strncasecmp(unsigned_text, "0x", 2) != 0 || strpbrk(unsigned_text, "pP");
}

bool ys_java_parse_float(const char *text, float *value)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    char *end = NULL;
    double parsed = g_ascii_strtod(trimmed, &end);
    if (end == trimmed || !is_java_spelling(trimmed + (*trimmed == '-' || *trimmed == '+')))
        return false;
    if (*end != '\0' && (end[1] != '\0' || !strchr("fFdD", *end)))
        return false;
    *value = (float)(fabs(parsed) > (double)FLT_MAX ? copysign(HUGE_VAL, parsed) : parsed);
    return true;
}

uint32_t ys_java_string_hash(const char *text)
{
    uint32_t hash = 0;
    g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
    for (const gunichar2 *unit = units; unit && *unit; unit++)
        hash = 31 * hash + *unit;
    return hash;
}

unsigned ys_java_table_size(int most_entries)
{
    unsigned size = 16;
    while ((unsigned)most_entries > size / 4 * 3)
        size *= 2;
    return size;
}

uint32_t ys_attempt_hash(int64_t app, int attempt)
{
    const uint64_t start = 1700000000000;
    uint32_t of_app =
        (6521 * UINT32_C(371237) + (uint32_t)(start ^ start >> 32)) * 371237 + (uint32_t)app;
    return (5501 * UINT32_C(347671) + of_app) * 347671 + (uint32_t)attempt;
}

uint32_t ys_container_hash(int64_t app, int attempt, int64_t container)
{
    return 31 * (uint32_t)container + ys_attempt_hash(app, attempt);
}

static uint32_t hash_digits(uint32_t hash, uint32_t number)
{
    if (number >= 10)
        hash = hash_digits(hash, number / 10);
    return 31 * hash + '0' + number % 10;
}

/* Node i is 127.1.{i/250}.{i%250+1}:1, as in the reference. */
uint32_t ys_node_hash(int node)
{
    const uint32_t factor = 493217;
    const uint32_t port = 1;
    uint32_t host = hash_digits(0, 127);
    const uint32_t rest[] = {1, (uint32_t)node / 250, (uint32_t)node % 250 + 1};
    for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
        host = hash_digits(31 * host + '.', rest[i]);
    return (8501 * factor + host) * factor + port;
}

uint32_t ys_request_hash(int32_t priority, int32_t id)
{
    uint32_t of_priority = UINT32_C(517861) * 9511 + (uint32_t)priority;
    return 31 * (31 * of_priority + (uint32_t)MAX(id, 0));
}

YsJavaHeap ys_java_heap_new(guint item_size, GCompareFunc compare)
{
    return (YsJavaHeap){g_array_new(FALSE, FALSE, item_size), compare};
}

void ys_java_heap_clear(YsJavaHeap *heap)
{
    g_clear_pointer(&heap->items, g_array_unref);
}

void ys_java_heap_push(YsJavaHeap *heap, const void *item)
{
    size_t size = g_array_get_element_size(heap->items);
    size_t place = heap->items->len;
    char *items = g_array_set_size(heap->items, heap->items->len + 1)->data;
    for (; place > 0 && heap->compare(item, items + (place - 1) / 2 * size) < 0;
         place = (place - 1) / 2)
        memcpy(items + place * size, items + (place - 1) / 2 * size, size);
    memcpy(items + place * size, item, size);
}

void ys_java_heap_pop(YsJavaHeap *heap, void *item)
{
    size_t size = g_array_get_element_size(heap->items);
    size_t length = heap->items->len - 1;
    char *items = heap->items->data;
    const char *last = items + length * size;
    memcpy(item, items, size);
    size_t place = 0;
    for (size_t child = 1; child < length; place = child, child = 2 * place + 1) {
        if (child + 1 < length &&
            heap->compare(items + child * size, items + (child + 1) * size) > 0)
            child++;
        if (heap->compare(last, items + child * size) <= 0)
            break;
        memcpy(items + place * size, items + child * size, size);
    }
    memmove(items + place * size, last, size);
    g_array_set_size(heap->items, (guint)length);
}
