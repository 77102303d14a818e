/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/report/data.h"

#include <float.h>
#include <jansson.h>
#include <math.h>

#include "base/text/escape.h"

enum {
    MOST_DEPTH = 16,
    LONGEST_NUMBER = G_ASCII_DTOSTR_BUF_SIZE,
};

/* A value that is waiting for a row of CSV. */
typedef struct {
    guint column;
    gsize start; /* in `cell_text` */
    bool needs_escaping;
} Cell;

/* An object or a list that is open. */
typedef struct {
    char closing_bracket;
    bool has_items;
    bool is_cell;
    guint n_cells; /* with the next, what to go back to when it is closed */
    gsize text_length;
} Level;

struct YsData {
    bool is_csv;
    GString *out;
    Level levels[MOST_DEPTH];
    int depth;
    GPtrArray *columns; /* their names */
    guint next_column;
    GArray *cells; /* the first `n_cells` are those of the open levels, the innermost last */
    guint n_cells;
    GString *cell_text; /* each cell's, after a NUL that ends the one before */
};

/* Up to here a double holds every whole number. */
static const double LARGEST_EXACT = 9007199254740992.0;

YsFigure ys_figure_number(double value, int decimals)
{
    double size = fabs(value);
    double detail = size < 1 ? MIN(size, 1 - size) : 1;
    double scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    while (detail > 0 && detail * scale < 100 && scale < 1e12)
        scale *= 10;
    if (size * scale > LARGEST_EXACT)
        return (YsFigure){value, false};
    return (YsFigure){(round(value * scale) / scale) + 0.0, false}; /* the sum turns -0 into 0 */
}

YsFigure ys_figure_count(double value, int decimals)
{
    if (fabs(value) <= LARGEST_EXACT && value == floor(value))
        return (YsFigure){value, true};
    return ys_figure_number(value, decimals);
}

/* Writes `units` of 10^-`decimals` from the end of the room. */
static const char *format_fixed(int64_t units, int decimals, char room[LONGEST_NUMBER])
{
    uint64_t rest = units < 0 ? -(uint64_t)units : (uint64_t)units;
    char *start = &room[LONGEST_NUMBER - 1];
    *start = '\0';
    for (int place = -decimals; rest > 0 || place <= 0; place++, rest /= 10) {
        if (place == 0 && decimals > 0)
            *--start = '.';
        *--start = (char)('0' + (rest % 10));
    }
    if (units < 0)
        *--start = '-';
    return start;
}

/* An integer in full, and any other as "%.15g" would have it. */
static const char *format_figure(YsFigure figure, char room[LONGEST_NUMBER])
{
    double value = figure.value;
    if (figure.is_integer || (value == 0 && !signbit(value)))
        return format_fixed((int64_t)value, 0, room);
    /* Nearly all figures have a few decimals and need no exponent, and printf is slow. */
    double scale = 1;
    for (int decimals = 0; fabs(value) >= 1e-4 && fabs(value) * scale < 1e14; decimals++) {
        int64_t units = llrint(value * scale);
        if ((double)units / scale == value)
            return format_fixed(units, decimals, room);
        scale *= 10;
    }
    return g_ascii_formatd(room, LONGEST_NUMBER, "%.15g", value);
}

/* Pieces are many and short, so a call into GLib for each would take most of the time. */
static inline void append_bytes(GString *out, const char *bytes, size_t length)
{
    if (out->len + length >= out->allocated_len) {
        g_string_append_len(out, bytes, (gssize)length);
        return;
    }
    memcpy(out->str + out->len, bytes, length);
    out->len += length;
    out->str[out->len] = '\0';
}

static inline void append(GString *out, const char *text)
{
    append_bytes(out, text, strlen(text));
}

/* JSON */

/* Jansson spells whatever is not plain. In ASCII, no name can carry a control character to a
 * terminal. Takes over the value. */
static void append_by_jansson(GString *out, json_t *value)
{
    char *text =
        json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(DBL_DIG));
    append(out, text);
    free(text);
    json_decref(value);
}

static void append_json_text(GString *out, const char *text)
{
    const char *end = text;
    while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\')
        end++;
    if (*end) {
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        append_by_jansson(out, json_string(valid));
        return;
    }
    g_string_append_c(out, '"');
    append_bytes(out, text, (size_t)(end - text));
    g_string_append_c(out, '"');
}

static void start_line(const YsData *data)
{
    static const char INDENTS[] = "\n                                ";
    G_STATIC_ASSERT(sizeof INDENTS > 2 * (size_t)MOST_DEPTH);
    append_bytes(data->out, INDENTS, 1 + (2 * (size_t)data->depth));
}

static GString *start_json_item(YsData *data, const char *key)
{
    Level *level = &data->levels[data->depth - 1];
    if (level->has_items)
        g_string_append_c(data->out, ',');
    level->has_items = true;
    start_line(data);
    if (key) {
        append_json_text(data->out, key);
        append(data->out, ": ");
    }
    return data->out;
}

/* CSV */

bool ys_data_is_csv(const YsData *data)
{
    return data->is_csv;
}

void ys_csv_column(YsData *data, const char *name)
{
    if (!data->is_csv)
        return;
    g_ptr_array_add(data->columns, g_strdup(name));
    if (data->columns->len > 1)
        data->out->str[data->out->len - 1] = ','; /* the header goes on */
    ys_append_csv_field(data->out, name);
    g_string_append_c(data->out, '\n');
}

void ys_csv_columns(YsData *data, const char *names)
{
    g_auto(GStrv) all = g_strsplit(names, ",", -1);
    for (char **name = all; *name; name++)
        ys_csv_column(data, *name);
}

/* Leaves `next_column` just past that of the key. Values mostly come in the order of the columns.
 */
static bool find_column(YsData *data, const char *key)
{
    guint n_columns = data->columns->len;
    for (guint tried = 0, at = data->next_column; tried < n_columns; tried++, at++) {
        at = at < n_columns ? at : 0;
        const char *name = data->columns->pdata[at];
        if (*name == *key && strcmp(name, key) == 0) {
            data->next_column = at + 1;
            return true;
        }
    }
    return false;
}

static void put_cell(YsData *data, const char *key, const char *text, bool needs_escaping)
{
    Level *level = &data->levels[data->depth - 1];
    if (level->is_cell) {
        g_string_append_printf(data->cell_text, "%s%s%s%s", level->has_items ? " " : "",
                               key ? key : "", key ? ":" : "", text);
        level->has_items = true;
        return;
    }
    g_string_append_c(data->cell_text, '\0');
    if (!key || !find_column(data, key))
        return;
    if (data->n_cells == data->cells->len)
        g_array_set_size(data->cells, data->n_cells + 1);
    g_array_index(data->cells, Cell, data->n_cells++) =
        (Cell){data->next_column - 1, data->cell_text->len, needs_escaping && *text};
    append(data->cell_text, text);
}

void ys_csv_text(YsData *data, const char *key, const char *text)
{
    if (!data->is_csv)
        return;
    text = text ? text : "";
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    put_cell(data, key, mended ? mended : text, true);
}

void ys_csv_verbatim(YsData *data, const char *key, const char *text)
{
    if (data->is_csv)
        put_cell(data, key, text ? text : "", false);
}

void ys_csv_time(YsData *data, const char *key, YsTime time)
{
    char room[LONGEST_NUMBER];
    ys_csv_verbatim(data, key, time == YS_NEVER ? NULL : format_fixed(time, 3, room));
}

void ys_csv_row(YsData *data)
{
    if (!data->is_csv)
        return;
    guint n_columns = data->columns->len;
    g_autofree const Cell **row = g_new0(const Cell *, n_columns);
    for (guint i = 0; i < data->n_cells; i++)
        row[g_array_index(data->cells, Cell, i).column] = &g_array_index(data->cells, Cell, i);
    for (guint i = 0; i < n_columns; i++) {
        if (row[i] && row[i]->needs_escaping)
            ys_append_csv_field(data->out, data->cell_text->str + row[i]->start);
        else if (row[i])
            append(data->out, data->cell_text->str + row[i]->start);
        g_string_append_c(data->out, i + 1 < n_columns ? ',' : '\n');
    }
}

char *ys_csv_take(YsData *data)
{
    char *lines = g_strndup(data->out->str, data->out->len);
    g_string_truncate(data->out, 0);
    return lines;
}

/* Both formats */

YsData *ys_data_new(YsFormat format)
{
    YsData *data = g_new(YsData, 1);
    *data = (YsData){
        .is_csv = format == YS_FORMAT_CSV,
        .out = g_string_new(format == YS_FORMAT_CSV ? "" : "{"),
        .levels = {{.closing_bracket = '}'}},
        .depth = 1,
        .columns = g_ptr_array_new_with_free_func(g_free),
        .cells = g_array_new(FALSE, FALSE, sizeof(Cell)),
        .cell_text = g_string_new(NULL),
    };
    return data;
}

void ys_data_free(YsData *data)
{
    g_string_free(data->out, TRUE);
    g_ptr_array_unref(data->columns);
    g_array_unref(data->cells);
    g_string_free(data->cell_text, TRUE);
    g_free(data);
}

void ys_data_finish(YsData *data, FILE *out)
{
    ys_data_close(data);
    fwrite(data->out->str, 1, data->out->len, out);
    if (!data->is_csv)
        fputc('\n', out);
}

void ys_data_open(YsData *data, const char *key, char bracket)
{
    g_assert(data->depth < MOST_DEPTH);
    if (!data->is_csv) {
        GString *out = start_json_item(data, key);
        g_string_append_c(out, bracket);
    }
    data->levels[data->depth++] = (Level){.closing_bracket = bracket == '{' ? '}' : ']',
                                          .n_cells = data->n_cells,
                                          .text_length = data->cell_text->len};
}

void ys_data_open_cell(YsData *data, const char *key, char bracket)
{
    ys_csv_text(data, key, "");
    ys_data_open(data, key, bracket);
    data->levels[data->depth - 1].is_cell = true;
}

void ys_data_close(YsData *data)
{
    const Level *level = &data->levels[--data->depth];
    if (!data->is_csv) {
        if (level->has_items)
            start_line(data);
        g_string_append_c(data->out, level->closing_bracket);
    } else if (!level->is_cell) {
        data->n_cells = level->n_cells;
        g_string_truncate(data->cell_text, level->text_length);
    }
}

void ys_data_close_row(YsData *data)
{
    ys_csv_row(data);
    ys_data_close(data);
}

/* A value that both formats spell alike; NULL for none. */
static void put_literal(YsData *data, const char *key, const char *literal)
{
    if (data->is_csv)
        ys_csv_verbatim(data, key, literal);
    else
        append(start_json_item(data, key), literal ? literal : "null");
}

void ys_data_text(YsData *data, const char *key, const char *text)
{
    if (!text)
        put_literal(data, key, NULL);
    else if (data->is_csv)
        ys_csv_text(data, key, text);
    else
        append_json_text(start_json_item(data, key), text);
}

void ys_data_figure(YsData *data, const char *key, YsFigure figure)
{
    char room[LONGEST_NUMBER];
    const char *digits = isfinite(figure.value) ? format_figure(figure, room) : NULL;
    bool is_json_real = digits && !data->is_csv && !figure.is_integer;
    if (is_json_real && strchr(digits, 'e')) {
        append_by_jansson(start_json_item(data, key), json_real(figure.value));
        return;
    }
    put_literal(data, key, digits);
    if (is_json_real && !strchr(digits, '.'))
        append(data->out, ".0");
}

void ys_data_seconds(YsData *data, const char *key, YsTime time)
{
    ys_data_figure(data, key,
                   ys_figure_number(time == YS_NEVER ? HUGE_VAL : (double)time / YS_SECOND, 3));
}

void ys_data_whole_if(YsData *data, const char *key, bool is_known, int64_t value)
{
    char room[LONGEST_NUMBER];
    put_literal(data, key, is_known ? format_fixed(value, 0, room) : NULL);
}

void ys_data_whole(YsData *data, const char *key, int64_t value)
{
    ys_data_whole_if(data, key, true, value);
}

void ys_data_bool(YsData *data, const char *key, bool value)
{
    put_literal(data, key, value ? "true" : "false");
}

const char *ys_key_join(char key[YS_LONGEST_KEY], const char *first, const char *second)
{
    g_assert(strlen(first) + strlen(second) < YS_LONGEST_KEY);
    stpcpy(stpcpy(key, first), second);
    return key;
}

void ys_data_resource(YsData *data, const char *name, YsResource resource)
{
    ys_data_whole(data, YS_KEY(name, "_mb"), resource.memory);
    ys_data_whole(data, YS_KEY(name, "_vcores"), resource.vcores);
}

void ys_data_custom(YsData *data, const char *name, YsResource amounts,
                    const YsCustomResources *resources)
{
    for (int i = 0; i < resources->count; i++) {
        g_autofree char *key = g_strconcat(name, "_", resources->names[i], NULL);
        ys_data_whole(data, key, amounts.value[YS_FIRST_CUSTOM + i]);
    }
}

void ys_csv_custom_columns(YsData *data, const char *name, const YsCustomResources *resources)
{
    for (int i = 0; i < resources->count; i++) {
        g_autofree char *column = g_strconcat(name, "_", resources->names[i], NULL);
        ys_csv_column(data, column);
    }
}

void ys_data_origin(YsData *data, const char *prefix, YsOrigin origin)
{
    ys_data_text(data, YS_KEY(prefix, "file"), origin.file);
    ys_data_whole_if(data, YS_KEY(prefix, "line"), origin.line > 0, origin.line);
}
