/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A histogram of times that lists a few values as they come, and indexes many by bucket. */
#include "sim/metrics/histogram.h"

#include <stdlib.h>
#include <string.h>

/* With 64 buckets to each doubling, a bucket's middle is within 0.8% of all that it holds. */
#define OCTAVE_BITS 6
#define PER_OCTAVE (1U << OCTAVE_BITS)

/* An entry has its bucket in the low bits and a count above them. */
#define BUCKET_BITS 12
#define N_BUCKETS (1U << BUCKET_BITS)

#define SHORTEST_LIST 4
#define LONGEST_LIST 256

G_STATIC_ASSERT(N_BUCKETS == PER_OCTAVE * PER_OCTAVE);

static unsigned bucket_of(YsTime value)
{
    unsigned top_bit = 63U - (unsigned)__builtin_clzll((uint64_t)value | PER_OCTAVE);
    unsigned shift = top_bit - OCTAVE_BITS;
    return (shift * PER_OCTAVE) + (unsigned)((uint64_t)value >> shift);
}

static YsTime middle_of(unsigned bucket)
{
    unsigned shift = MAX(bucket / PER_OCTAVE, 1) - 1;
    uint64_t start = (uint64_t)(bucket - (shift * PER_OCTAVE)) << shift;
    return (YsTime)(start + ((UINT64_C(1) << shift) / 2));
}

static uint64_t entry_of(unsigned bucket, int64_t count)
{
    return ((uint64_t)count << BUCKET_BITS) | bucket;
}

static unsigned entry_bucket(uint64_t entry)
{
    return (unsigned)(entry % N_BUCKETS);
}

static int64_t entry_count(uint64_t entry)
{
    return (int64_t)(entry >> BUCKET_BITS);
}

/* Indexes the octaves from `min` to `max`. Those of an earlier index are among them. */
static void make_index(YsHistogram *histogram)
{
    unsigned first = bucket_of(histogram->min) / PER_OCTAVE * PER_OCTAVE;
    unsigned length = ((bucket_of(histogram->max) / PER_OCTAVE + 1) * PER_OCTAVE) - first;
    uint64_t *index = g_new0(uint64_t, length);
    for (unsigned i = 0; i < histogram->length; i++) {
        uint64_t entry = histogram->entries[i];
        index[entry_bucket(entry) - first] += entry_of(0, entry_count(entry));
    }
    for (unsigned i = 0; i < length; i++)
        index[i] |= first + i;
    g_free(histogram->entries);
    histogram->entries = index;
    histogram->length = (uint16_t)length;
    histogram->first_bucket = (uint16_t)first;
    histogram->is_indexed = true;
}

static size_t room_for(size_t length)
{
    if (length <= SHORTEST_LIST)
        return length > 0 ? SHORTEST_LIST : 0;
    return (size_t)1 << g_bit_storage(length - 1);
}

static inline void append(YsHistogram *histogram, const uint64_t *entries, size_t n_entries)
{
    size_t length = histogram->length + n_entries;
    if (length > room_for(histogram->length))
        histogram->entries = g_renew(uint64_t, histogram->entries, room_for(length));
    memcpy(&histogram->entries[histogram->length], entries, n_entries * sizeof *entries);
    histogram->length = (uint16_t)length;
}

static bool can_list(const YsHistogram *histogram, size_t n_entries)
{
    return !histogram->is_indexed && histogram->length + n_entries <= LONGEST_LIST;
}

static bool indexes(const YsHistogram *histogram, unsigned bucket)
{
    return histogram->is_indexed && bucket - histogram->first_bucket < histogram->length;
}

static void add_to_index(YsHistogram *histogram, uint64_t entry)
{
    histogram->entries[entry_bucket(entry) - histogram->first_bucket] +=
        entry_of(0, entry_count(entry));
}

void ys_histogram_clear(YsHistogram *histogram)
{
    if (histogram->entries)
        g_free(histogram->entries);
    *histogram = (YsHistogram){0};
}

void ys_histogram_add(YsHistogram *histogram, YsTime value, int64_t times)
{
    if (times <= 0)
        return;
    histogram->min = histogram->count > 0 ? MIN(histogram->min, value) : value;
    histogram->max = MAX(histogram->max, value);
    histogram->count += times;
    histogram->sum += (double)value * (double)times;
    uint64_t entry = entry_of(bucket_of(value), times);
    if (can_list(histogram, 1)) {
        append(histogram, &entry, 1);
        return;
    }
    if (!indexes(histogram, entry_bucket(entry)))
        make_index(histogram);
    add_to_index(histogram, entry);
}

void ys_histogram_merge(YsHistogram *histogram, const YsHistogram *more)
{
    if (more->count == 0)
        return;
    histogram->min = histogram->count > 0 ? MIN(histogram->min, more->min) : more->min;
    histogram->max = MAX(histogram->max, more->max);
    histogram->count += more->count;
    histogram->sum += more->sum;
    if (!more->is_indexed && can_list(histogram, more->length)) {
        append(histogram, more->entries, more->length);
        return;
    }
    if (!indexes(histogram, bucket_of(more->min)) || !indexes(histogram, bucket_of(more->max)))
        make_index(histogram);
    for (unsigned i = 0; i < more->length; i++)
        add_to_index(histogram, more->entries[i]);
}

/* Counts what lies in each of PER_OCTAVE runs of 2^`run_bits` buckets, from `first` on. */
static void count_runs(const YsHistogram *histogram, unsigned first, unsigned run_bits,
                       int64_t *counts)
{
    for (unsigned i = 0; i < histogram->length; i++) {
        unsigned run = (entry_bucket(histogram->entries[i]) - first) >> run_bits;
        if (run < PER_OCTAVE)
            counts[run] += entry_count(histogram->entries[i]);
    }
}

/* The first bucket of the run that holds the rank, which becomes the rank within that run. */
static unsigned find_run(const YsHistogram *one, const YsHistogram *other, unsigned first,
                         unsigned run_bits, int64_t *rank)
{
    int64_t counts[PER_OCTAVE] = {0};
    count_runs(one, first, run_bits, counts);
    count_runs(other, first, run_bits, counts);
    unsigned run = 0;
    for (; run < PER_OCTAVE - 1 && *rank > counts[run]; run++)
        *rank -= counts[run];
    return first + (run << run_bits);
}

YsTime ys_histogram_at_rank(const YsHistogram *one, const YsHistogram *other, int64_t rank)
{
    YsTime min = MIN(one->count ? one->min : YS_NEVER, other->count ? other->min : YS_NEVER);
    YsTime max = MAX(one->max, other->max);
    if (rank >= one->count + other->count)
        return max;
    if (rank <= 1)
        return min;
    unsigned octave = find_run(one, other, 0, OCTAVE_BITS, &rank);
    YsTime middle = middle_of(find_run(one, other, octave, 0, &rank));
    return CLAMP(middle, min, max);
}

int64_t ys_histogram_count_above(const YsHistogram *histogram, double limit)
{
    if ((double)histogram->max <= limit)
        return 0;
    if ((double)histogram->min > limit)
        return histogram->count;
    int64_t above = 0;
    for (unsigned i = 0; i < histogram->length; i++) {
        if ((double)middle_of(entry_bucket(histogram->entries[i])) > limit)
            above += entry_count(histogram->entries[i]);
    }
    /* The maximum is known to be above, and the minimum not to be. */
    return CLAMP(above, 1, histogram->count - 1);
}

static int by_bucket(const void *one, const void *other)
{
    return (int)entry_bucket(*(const uint64_t *)one) - (int)entry_bucket(*(const uint64_t *)other);
}

static void add_bin(GArray *bins, YsTime value, int64_t times)
{
    if (bins->len > 0 && g_array_index(bins, YsBin, bins->len - 1).value == value)
        g_array_index(bins, YsBin, bins->len - 1).times += times;
    else if (times > 0)
        g_array_append_vals(bins, &(YsBin){value, times}, 1);
}

GArray *ys_histogram_bins(const YsHistogram *histogram)
{
    GArray *bins = g_array_new(FALSE, FALSE, sizeof(YsBin));
    if (histogram->count == 0)
        return bins;
    g_autofree uint64_t *entries =
        g_memdup2(histogram->entries, histogram->length * sizeof(uint64_t));
    qsort(entries, histogram->length, sizeof *entries, by_bucket);

    /* The first and the last rank are known exactly, and the others by their buckets. */
    add_bin(bins, histogram->min, 1);
    int64_t rank = 0;
    for (unsigned i = 0; i < histogram->length; i++) {
        int64_t after = MAX(rank, 1);
        rank += entry_count(entries[i]);
        int64_t inner = MIN(rank, histogram->count - 1) - after;
        YsTime middle = middle_of(entry_bucket(entries[i]));
        if (inner > 0)
            add_bin(bins, CLAMP(middle, histogram->min, histogram->max), inner);
    }
    if (histogram->count > 1)
        add_bin(bins, histogram->max, 1);
    return bins;
}
