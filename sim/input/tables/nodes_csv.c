/* SPDX-License-Identifier: GPL-3.0-or-later */
/* nodes.csv: a row per group of equal nodes. */
#include <string.h>

#include "sim/input/groups.h"
#include "sim/input/tables/table.h"
#include "sim/scenario/keys/own_keys.h"

/* The columns are the keys of a group, and then its name. */
enum {
    NAME_COLUMN = YS_N_NODES_KEYS,
    N_COLUMNS
};

static void list_columns(const YsFieldInfo *columns[N_COLUMNS + 1])
{
    static const YsFieldInfo name = {.name = "name", .kind = YS_KIND_TEXT};
    for (int key = 0; key < YS_N_NODES_KEYS; key++)
        columns[key] = ys_section_key_info(YS_SECTION_NODES, key);
    columns[NAME_COLUMN] = &name;
    columns[N_COLUMNS] = NULL;
}

static int match_nodes_csv(const char *text)
{
    const YsFieldInfo *columns[N_COLUMNS + 1];
    list_columns(columns);
    return ys_header_match(text, columns);
}

/* The numbers of a row, or their sums over several. */
typedef struct {
    double count;
    double memory;
    double vcores;
} Sizes;

typedef struct {
    const YsInputFile *source;
    int n_rows;
    Sizes sums;    /* of each column */
    Sizes cluster; /* of each column times the count */
    bool had_name; /* the row before did */
    int sum_line;  /* of the row at hand if it looks like the sum of the others, or 0 */
} Reader;

/* `fallback` for an empty cell, or a bad one, which is refused once the scenario is built. */
static double number_in(const char *const *cells, int key, double fallback)
{
    double value = 0;
    return ys_field_parse(ys_section_key_info(YS_SECTION_NODES, key), cells[key], YS_NOWHERE,
                          &value, NULL)
               ? value
               : fallback;
}

/* A node may happen to be as large as all the others, but it then has a host's name. A group may
 * happen to be as numerous, but it then has a name like theirs. */
static bool is_sum_of_others(const Reader *reader, Sizes row, const char *name, bool has_count)
{
    bool lost_name = reader->had_name && !*name;
    bool sums_count = has_count && row.count == reader->sums.count;
    bool sums_sizes =
        (row.memory == reader->sums.memory && row.vcores == reader->sums.vcores) ||
        (row.memory == reader->cluster.memory && row.vcores == reader->cluster.vcores);
    if (reader->n_rows < 2)
        return lost_name && sums_sizes && reader->sums.count > 1;
    if (sums_count)
        return sums_sizes || lost_name;
    return sums_sizes && (lost_name || (!has_count && !strpbrk(name, G_CSET_DIGITS)));
}

static void warn_of_sums(const YsInputFile *source, int line, const char *why)
{
    ys_findings_addf(source->findings,
                     ys_input_warning("totals-row", (YsOrigin){source->name, line},
                                      "If it holds totals, remove it"),
                     "%s, and it is taken for more nodes", why);
}

static void note_sums(Reader *reader, const char *const *cells, int line)
{
    const char *name = cells[NAME_COLUMN];
    Sizes row = {number_in(cells, YS_NODES_COUNT, 1), number_in(cells, YS_NODES_MEMORY, 0),
                 number_in(cells, YS_NODES_VCORES, 0)};
    reader->sum_line = is_sum_of_others(reader, row, name, *cells[YS_NODES_COUNT]) ? line : 0;
    if (ys_is_total(name) || ys_is_total(cells[YS_NODES_LABEL]))
        warn_of_sums(reader->source, line, "this row is named like one of totals");
    reader->n_rows++;
    reader->had_name = *name;
    reader->sums.count += row.count;
    reader->sums.memory += row.memory;
    reader->sums.vcores += row.vcores;
    reader->cluster.memory += row.count * row.memory;
    reader->cluster.vcores += row.count * row.vcores;
}

static bool define_resources(YsDraft *draft, const char *name, const YsTableRow *row,
                             GError **error)
{
    for (size_t i = 0; i < row->header->width; i++) {
        const YsHeading *heading = &row->header->headings[i];
        if (heading->resource &&
            !ys_group_define(draft, "nodes", name,
                             heading->has_alias ? heading->info->alias : heading->info->name,
                             row->written->cells[i], row->written->origin, error))
            return false;
    }
    return true;
}

static bool add_group(const YsTableRow *row, void *data, GError **error)
{
    Reader *reader = data;
    const YsInputFile *source = reader->source;
    YsOrigin origin = row->written->origin;
    note_sums(reader, row->cells, origin.line);
    g_autofree char *name =
        ys_name_node_group(source->draft, row->cells[NAME_COLUMN], row->cells[YS_NODES_LABEL],
                           origin, source->findings);
    for (int key = 0; key < YS_N_NODES_KEYS; key++) {
        const char *column = ys_section_key_info(YS_SECTION_NODES, key)->name;
        if (!ys_group_define(source->draft, "nodes", name, column, row->cells[key], origin, error))
            return false;
    }
    return define_resources(source->draft, name, row, error);
}

static bool read_nodes_csv(const YsInputFile *source, GError **error)
{
    const YsFieldInfo *columns[N_COLUMNS + 1];
    list_columns(columns);
    ys_draft_note_nodes(source->draft);
    Reader reader = {.source = source};
    if (!ys_table_read(source, columns, 1U << YS_HELD_BY_NODE, add_group, &reader, error))
        return false;
    if (reader.sum_line)
        warn_of_sums(source, reader.sum_line, "this last row is the sum of the others");
    return true;
}

const YsInputFormat YS_NODES_CSV_INPUT = {match_nodes_csv, read_nodes_csv,
                                          .name_pattern = "*nodes*.csv"};
