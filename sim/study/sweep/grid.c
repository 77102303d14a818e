/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the lists and ranges of --vary, and builds the scenario of each point. */
#include "sim/study/sweep/grid.h"

#include <math.h>
#include <string.h>

#include "base/text/decimal.h"
#include "sim/study/trials.h"

/* A share of a step that is only rounding error. */
#define SLACK 1e-9

enum {
    LOW,
    HIGH,
    STEP,
    N_PARTS
};

typedef struct {
    double parts[N_PARTS];
    const char *unit; /* that the parts are in; NULL for the key's base unit */
} Range;

void ys_varied_free(YsVaried *varied)
{
    g_free(varied->name);
    ys_key_info_clear(&varied->key);
    g_ptr_array_unref(varied->values);
    g_free(varied);
}

/* Keeps the unit that all parts are written in, so that 10/h..30/h:10/h has 20/h in it. */
static void adopt_unit(Range *range, const char *const *texts, const YsKeyInfo *key)
{
    Range typed = {0};
    for (int part = N_PARTS - 1; part >= 0; part--) {
        YsDecimal number;
        const char *unit = ys_decimal_scan(texts[part], &number);
        if (!unit || (typed.unit && number.digits != 0 && !g_str_equal(unit, typed.unit)))
            return;
        typed.unit = typed.unit ? typed.unit : unit;
        typed.parts[part] = g_ascii_strtod(texts[part], NULL);
    }
    bool is_compound = *typed.unit != '/' && strpbrk(typed.unit, "0123456789"); /* 1h30min */
    if (!is_compound && (*typed.unit || !key->is_weight))
        *range = typed;
}

static char *format_step(const Range *range, const YsKeyInfo *key, guint index)
{
    double value = range->parts[LOW] + (index * range->parts[STEP]);
    if (index > 0 && fabs(value) < SLACK * range->parts[STEP])
        value = 0;
    if (!range->unit)
        return ys_key_info_format(key, value);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strconcat(g_ascii_formatd(digits, sizeof digits, "%.14g", value), range->unit, NULL);
}

static bool add_steps(YsVaried *varied, const Range *range, const char *text, GError **error)
{
    const double *parts = range->parts;
    if (parts[LOW] > parts[HIGH])
        return ys_fail(error, YS_VARY_ORIGIN, "the range %s is empty. Give the lower end first",
                       text);
    if (parts[STEP] <= 0)
        return ys_fail(error, YS_VARY_ORIGIN, "the step of %s must be above 0", text);
    double n_values = floor(((parts[HIGH] - parts[LOW]) / parts[STEP]) + SLACK) + 1;
    if (n_values + varied->values->len > YS_MAX_SWEEP_POINTS)
        return ys_fail(error, YS_VARY_ORIGIN,
                       "%s has %.15g values, and a sweep has at most %d points. Take a longer step",
                       text, n_values, YS_MAX_SWEEP_POINTS);
    for (guint i = 0; i < (guint)n_values; i++)
        g_ptr_array_add(varied->values, format_step(range, &varied->key, i));
    return true;
}

static bool add_range(YsVaried *varied, const char *text, GError **error)
{
    const YsKeyInfo *key = &varied->key;
    if (key->quantity == YS_QUANTITY_TEXT)
        return ys_fail(error, YS_VARY_ORIGIN,
                       "%s is not a number, so it has no range. List its values: %s=A,B,C",
                       varied->name, varied->name);
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    char *colon = strchr(ends[HIGH], ':');
    if (!colon && key->quantity != YS_QUANTITY_COUNT)
        return ys_fail(error, YS_VARY_ORIGIN, "the range %s has no step. Write %s=LOW..HIGH:STEP",
                       text, varied->name);
    if (colon)
        *colon = '\0';
    const char *texts[N_PARTS] = {g_strstrip(ends[LOW]), g_strstrip(ends[HIGH]),
                                  colon ? g_strstrip(colon + 1) : "1"};
    Range range = {0};
    for (int part = 0; part < N_PARTS; part++) {
        if (!ys_key_info_parse(key, texts[part], YS_VARY_ORIGIN, &range.parts[part], error))
            return false;
    }
    adopt_unit(&range, texts, key);
    return add_steps(varied, &range, text, error);
}

static bool add_item(YsVaried *varied, char *text, GError **error)
{
    if (!strstr(varied->key.key, "acl")) /* where spaces have a meaning */
        g_strstrip(text);
    size_t length = strlen(text);
    if (length == 0)
        return ys_fail(error, YS_VARY_ORIGIN, "%s has an empty value. Write %s=A,B,C", varied->name,
                       varied->name);
    bool is_quoted = length > 1 && text[0] == '"' && text[length - 1] == '"';
    bool may_be_number = varied->key.quantity != YS_QUANTITY_TEXT || g_ascii_isdigit(*text);
    if (!is_quoted && may_be_number && strstr(text, ".."))
        return add_range(varied, text, error);
    g_ptr_array_add(varied->values, is_quoted ? g_strndup(text + 1, length - 2) : g_strdup(text));
    return true;
}

/* The comma or the NUL that ends the first item; NULL if its brackets or quotes do not pair up. */
static const char *find_item_end(const char *text)
{
    int depth = 0;
    bool is_quoted = false;
    for (; *text && depth >= 0 && (*text != ',' || depth > 0 || is_quoted); text++) {
        is_quoted ^= *text == '"';
        if (!is_quoted)
            depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    }
    return depth == 0 && !is_quoted ? text : NULL;
}

static bool add_items(YsVaried *varied, const char *text, GError **error)
{
    for (;;) {
        const char *end = find_item_end(text);
        if (!end)
            return ys_fail(error, YS_VARY_ORIGIN,
                           "a bracket or a quote in '%s' has no partner. Add or remove one", text);
        g_autofree char *item = g_strndup(text, (gsize)(end - text));
        if (!add_item(varied, item, error))
            return false;
        if (*end == '\0')
            return true;
        text = end + 1;
    }
}

YsVaried *ys_varied_parse(const YsDraft *draft, const char *text, GError **error)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text) {
        ys_fail(error, YS_VARY_ORIGIN,
                "'%s' is not a key with values. Write KEY=A,B,C or KEY=LOW..HIGH:STEP", text);
        return NULL;
    }
    g_autoptr(YsVaried) varied = g_new0(YsVaried, 1);
    varied->name = g_strstrip(g_strndup(text, (gsize)(equals - text)));
    varied->values = g_ptr_array_new_with_free_func(g_free);
    if (!ys_draft_describe_key(draft, varied->name, YS_VARY_ORIGIN, &varied->key, error) ||
        !add_items(varied, equals + 1, error))
        return NULL;
    return g_steal_pointer(&varied);
}

void ys_grid_free(YsGrid *grid)
{
    g_ptr_array_unref(grid->varied);
    g_ptr_array_unref(grid->pinned);
    g_free(grid);
}

static bool is_varied(const YsGrid *grid, const char *key)
{
    for (guint i = 0; i < grid->varied->len; i++) {
        if (g_str_equal(ys_grid_varied(grid, i)->key.key, key))
            return true;
    }
    return false;
}

static bool add_varied(YsGrid *grid, const char *text, GError **error)
{
    g_autoptr(YsVaried) varied = ys_varied_parse(grid->base, text, error);
    if (!varied)
        return false;
    if (is_varied(grid, varied->key.key))
        return ys_fail(error, YS_VARY_ORIGIN, "%s is varied twice. Give its values in one list",
                       varied->name);
    if ((uint64_t)grid->n_points * varied->values->len > YS_MAX_SWEEP_POINTS)
        return ys_fail(error, YS_VARY_ORIGIN,
                       "with the %u values of %s there are more than %d points. Take longer steps, "
                       "or vary fewer keys",
                       varied->values->len, varied->name, YS_MAX_SWEEP_POINTS);
    grid->n_points *= varied->values->len;
    g_ptr_array_add(grid->varied, g_steal_pointer(&varied));
    return true;
}

static void pin_if_capacity(YsGrid *grid, const char *set)
{
    g_autofree char *name = g_strstrip(g_strndup(set, strcspn(set, "=")));
    g_auto(YsKeyInfo) info = {0};
    if (g_str_has_suffix(name, ".capacity") &&
        ys_draft_describe_key(grid->base, name, YS_NOWHERE, &info, NULL) &&
        !is_varied(grid, info.key) && ys_settings_get(ys_draft_settings(grid->base), info.key))
        g_ptr_array_add(grid->pinned, g_steal_pointer(&info.key));
}

YsGrid *ys_grid_new(const YsDraft *base, const char *const *varies, const char *const *sets,
                    GError **error)
{
    if (!varies[0]) {
        ys_fail(error, YS_NOWHERE,
                "there is nothing to sweep. Add --vary KEY=A,B,C or --vary KEY=LOW..HIGH:STEP, as "
                "in --vary load=1..4:0.5");
        return NULL;
    }
    g_autoptr(YsGrid) grid = g_new(YsGrid, 1);
    *grid = (YsGrid){base, g_ptr_array_new_with_free_func((GDestroyNotify)ys_varied_free),
                     g_ptr_array_new_with_free_func(g_free), 1};
    for (; *varies; varies++) {
        if (!add_varied(grid, *varies, error))
            return NULL;
    }
    for (; *sets; sets++)
        pin_if_capacity(grid, *sets);
    return g_steal_pointer(&grid);
}

const char *ys_grid_value(const YsGrid *grid, unsigned point, guint index)
{
    for (guint later = index + 1; later < grid->varied->len; later++)
        point /= ys_grid_varied(grid, later)->values->len;
    const GPtrArray *values = ys_grid_varied(grid, index)->values;
    return values->pdata[point % values->len];
}

char *ys_grid_describe(const YsGrid *grid, unsigned point)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < grid->varied->len; i++)
        g_string_append_printf(text, "%s%s=%s", i > 0 ? ", " : "", ys_grid_varied(grid, i)->name,
                               ys_grid_value(grid, point, i));
    return g_string_free(text, FALSE);
}

YsScenario *ys_grid_scenario(const YsGrid *grid, unsigned point, YsFindings *findings,
                             GError **error)
{
    g_autofree YsEdit *edits = g_new(YsEdit, grid->varied->len + grid->pinned->len);
    size_t n_edits = 0;
    for (guint i = 0; i < grid->varied->len; i++)
        edits[n_edits++] =
            (YsEdit){ys_grid_varied(grid, i)->name, ys_grid_value(grid, point, i), YS_VARY_ORIGIN};
    for (guint i = 0; i < grid->pinned->len; i++) {
        const YsSetting *set =
            ys_settings_get(ys_draft_settings(grid->base), grid->pinned->pdata[i]);
        edits[n_edits++] = (YsEdit){set->key, set->value, set->origin};
    }
    return ys_edited_scenario(grid->base, edits, n_edits, findings, error);
}
