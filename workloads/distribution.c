/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads a distribution such as uniform(2, 20), checks its parameters, and draws from it. */
#include "workloads/distribution.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

#include "base/text/split.h"
#include "base/text/suggest.h"

/* One call, such as "uniform(2, 20)", while it is being read. */
typedef struct Call Call;

typedef struct {
    const char *name;
    const char *usage;
    const char *parameters[2];
    bool (*read)(const Call *call, YsDistribution *result, GError **error);
} Syntax;

struct Call {
    const Syntax *syntax;
    const YsSetting *setting;
    YsFieldInfo field; /* named after the setting */
    GStrv arguments;
    const char *values[2]; /* the arguments, in the order of the syntax's parameters */
};

/* Lists with weights */

/* Whether a comma stands right between two digits, with at most three after it. */
static bool has_comma_in_number(const char *text)
{
    for (const char *at = strchr(text, ','); at; at = strchr(at + 1, ',')) {
        size_t digits = strspn(at + 1, G_CSET_DIGITS);
        if (at > text && g_ascii_isdigit(at[-1]) && digits >= 1 && digits <= 3)
            return true;
    }
    return false;
}

bool ys_check_commas(const YsSetting *setting, bool lists_numbers, GError **error)
{
    if (!has_comma_in_number(setting->value) || (lists_numbers && !strstr(setting->value, ", ")))
        return true;
    return ys_fail(error, setting->origin,
                   "%s is '%s', which is ambiguous: a comma between digits may be part of a "
                   "number. Write numbers like 1.5 or 1500, and a space after each comma",
                   setting->key, setting->value);
}

bool ys_parse_weight(const YsSetting *setting, const char *text, double *weight, GError **error)
{
    g_autofree char *name = g_strconcat("a weight in ", setting->key, NULL);
    YsFieldInfo info = {.name = name, .kind = YS_KIND_NUMBER, .most = 1e15};
    return ys_field_parse(&info, text, setting->origin, weight, error);
}

static bool take_weight(const YsSetting *setting, char *item, double *weight, GError **error)
{
    char *colon = strrchr(item, ':');
    *weight = 1;
    if (!colon)
        return true;
    *colon = '\0';
    g_strchomp(item);
    return ys_parse_weight(setting, colon + 1, weight, error);
}

double *ys_take_weights(const YsSetting *setting, GStrv items, GError **error)
{
    guint count = g_strv_length(items);
    g_autofree double *weights = g_new0(double, count);
    double sum = 0;
    for (guint i = 0; i < count; i++) {
        if (!take_weight(setting, items[i], &weights[i], error))
            return NULL;
        sum += weights[i];
    }
    if (sum <= 0) {
        ys_fail(error, setting->origin,
                "%s has nothing to choose from. List at least one item with a weight above 0",
                setting->key);
        return NULL;
    }
    for (guint i = 0; i < count; i++)
        weights[i] /= sum;
    return g_steal_pointer(&weights);
}

/* Reading a distribution */

YsDistribution ys_distribution_constant(double value)
{
    return (YsDistribution){.least = value, .most = value, .mean = value};
}

static bool refuse(const Call *call, const char *cause, GError **error)
{
    return ys_fail(error, call->setting->origin, "%s cannot be '%s': %s. Write %s",
                   call->setting->key, call->setting->value, cause, call->syntax->usage);
}

static bool read_value(const Call *call, const char *text, double *value, GError **error)
{
    return ys_field_parse(&call->field, text, call->setting->origin, value, error);
}

/* Unlike a value of a count, the mean or the median of one may have a fraction. */
static bool read_positive(const Call *call, int parameter, double *value, GError **error)
{
    YsFieldInfo field = call->field;
    if (field.kind == YS_KIND_WHOLE)
        field.kind = YS_KIND_NUMBER;
    if (!ys_field_parse(&field, call->values[parameter], call->setting->origin, value, error))
        return false;
    return *value > 0 || refuse(call, "its parameters must be above 0", error);
}

static bool read_exponential(const Call *call, YsDistribution *result, GError **error)
{
    result->kind = YS_DISTRIBUTION_EXPONENTIAL;
    return read_positive(call, 0, &result->mean, error);
}

static bool read_uniform(const Call *call, YsDistribution *result, GError **error)
{
    result->kind = YS_DISTRIBUTION_UNIFORM;
    if (!read_value(call, call->values[0], &result->least, error) ||
        !read_value(call, call->values[1], &result->most, error))
        return false;
    result->mean = (result->least + result->most) / 2;
    return result->least <= result->most || refuse(call, "LOW is above HIGH", error);
}

static bool read_lognormal(const Call *call, YsDistribution *result, GError **error)
{
    double median = 0;
    double p95 = 0;
    if (!read_positive(call, 0, &median, error) || !read_positive(call, 1, &p95, error))
        return false;
    if (p95 < median)
        return refuse(call, "p95 is below the median", error);
    result->kind = YS_DISTRIBUTION_LOGNORMAL;
    result->scale = log(median);
    result->shape = (log(p95) - result->scale) / gsl_cdf_ugaussian_Pinv(0.95);
    result->mean = exp(result->scale + result->shape * result->shape / 2);
    return true;
}

static bool read_pareto(const Call *call, YsDistribution *result, GError **error)
{
    g_autofree char *name = g_strconcat("the shape in ", call->setting->key, NULL);
    YsFieldInfo shape = {.name = name, .kind = YS_KIND_NUMBER, .least = 0.1, .most = 1000};
    if (!read_positive(call, 0, &result->scale, error) ||
        !ys_field_parse(&shape, call->values[1], call->setting->origin, &result->shape, error))
        return false;
    result->kind = YS_DISTRIBUTION_PARETO;
    /* The mean of draws that are cut at `most`, which is finite for any shape. */
    double span = log(result->most / result->scale);
    double excess = 1 - result->shape;
    result->mean = result->scale * (1 + (excess == 0 ? span : expm1(excess * span) / excess));
    return true;
}

static bool read_choice(const Call *call, YsDistribution *result, GError **error)
{
    g_autofree double *shares = ys_take_weights(call->setting, call->arguments, error);
    if (!shares)
        return false;
    guint count = g_strv_length(call->arguments);
    result->kind = YS_DISTRIBUTION_CHOICE;
    result->choices = g_new(double, count);
    result->least = call->field.most;
    result->most = call->field.least;
    for (guint i = 0; i < count; i++) {
        if (!read_value(call, call->arguments[i], &result->choices[i], error))
            return false;
        result->mean += shares[i] * result->choices[i];
        result->least = MIN(result->least, result->choices[i]);
        result->most = MAX(result->most, result->choices[i]);
    }
    result->chooser = gsl_ran_discrete_preproc(count, shares);
    return true;
}

static const Syntax SYNTAXES[] = {
    {"exp", "exp(MEAN)", {"mean"}, read_exponential},
    {"uniform", "uniform(LOW, HIGH)", {"low", "high"}, read_uniform},
    {"lognormal", "lognormal(median=VALUE, p95=VALUE)", {"median", "p95"}, read_lognormal},
    {"pareto", "pareto(min=VALUE, shape=NUMBER)", {"min", "shape"}, read_pareto},
    {"choice", "choice(VALUE:WEIGHT, ...)", {NULL}, read_choice},
};

static const Syntax *find_syntax(const char *name, const YsSetting *setting, GError **error)
{
    const char *names[G_N_ELEMENTS(SYNTAXES) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(SYNTAXES); i++) {
        if (g_str_equal(name, SYNTAXES[i].name))
            return &SYNTAXES[i];
        names[i] = SYNTAXES[i].name;
    }
    g_autofree char *remedy = ys_suggest_remedy(name, names);
    ys_fail(error, setting->origin, "%s: there is no distribution '%s'. %s", setting->key, name,
            remedy);
    return NULL;
}

static guint find_parameter(const char *const *parameters, guint count, const char *name)
{
    guint index = 0;
    while (index < count && g_ascii_strcasecmp(name, parameters[index]) != 0)
        index++;
    return index;
}

/* Arguments go by their names, or else by their positions. */
static bool match_arguments(Call *call, GError **error)
{
    const char *const *parameters = call->syntax->parameters;
    if (!parameters[0])
        return true;
    guint count = parameters[1] ? 2 : 1;
    if (g_strv_length(call->arguments) != count)
        return refuse(call, count == 1 ? "it takes one value" : "it takes two values", error);
    for (guint i = 0; i < count; i++) {
        char *argument = call->arguments[i];
        char *equals = strchr(argument, '=');
        if (equals)
            *equals = '\0';
        guint index = equals ? find_parameter(parameters, count, g_strchomp(argument)) : i;
        if (index == count || call->values[index])
            return refuse(call, "a parameter is unknown or repeated", error);
        call->values[index] = equals ? equals + 1 : argument;
    }
    return true;
}

static bool parse_constant(YsDistribution *distribution, const YsFieldInfo *info,
                           const YsSetting *setting, GError **error)
{
    if (strchr(setting->value, '('))
        return ys_fail(error, setting->origin,
                       "%s cannot be '%s'. End the distribution with ')', and put units inside "
                       "it, as in exp(10min)",
                       setting->key, setting->value);
    double value = 0;
    if (!ys_field_read(info, setting, &value, error))
        return false;
    *distribution = ys_distribution_constant(value);
    return true;
}

bool ys_distribution_parse(YsDistribution *distribution, const YsFieldInfo *info,
                           const YsSetting *setting, GError **error)
{
    g_autofree char *name = NULL;
    g_auto(GStrv) arguments = NULL;
    if (!ys_split_call(setting->value, &name, &arguments))
        return parse_constant(distribution, info, setting, error);

    Call call = {find_syntax(name, setting, error), setting, *info, arguments, {NULL}};
    call.field.name = setting->key;
    YsDistribution result = {
        .is_whole = info->kind != YS_KIND_NUMBER && info->kind != YS_KIND_RATE,
        /* Hadoop rejects a lifetime of 0, so a short one must not round to that. */
        .least = info->kind == YS_KIND_SECONDS ? 1 : info->least,
        .most = info->most,
    };
    if (!call.syntax || !ys_check_commas(setting, true, error) || !match_arguments(&call, error) ||
        !call.syntax->read(&call, &result, error)) {
        ys_distribution_clear(&result);
        return false;
    }
    result.mean = MIN(result.mean, result.most);
    *distribution = result;
    return true;
}

void ys_distribution_clear(YsDistribution *distribution)
{
    g_free(distribution->choices);
    g_clear_pointer(&distribution->chooser, gsl_ran_discrete_free);
    *distribution = ys_distribution_constant(0);
}

/* The exponential and the uniform invert the key itself; GSL draws the others. Every seed's jobs
 * depend on this. */
static double draw_unbounded(const YsDistribution *distribution, YsKey key)
{
    YsRandom random;
    /* Each whole number owns the interval that rounds to it, the two ends included. */
    double margin = distribution->is_whole ? 0.5 : 0;
    switch (distribution->kind) {
    case YS_DISTRIBUTION_EXPONENTIAL:
        return -distribution->mean * log(ys_key_uniform(key));
    case YS_DISTRIBUTION_UNIFORM:
        return distribution->least - margin +
               ys_key_uniform(key) * (distribution->most - distribution->least + 2 * margin);
    case YS_DISTRIBUTION_LOGNORMAL:
        return gsl_ran_lognormal(ys_random_start(&random, key), distribution->scale,
                                 distribution->shape);
    case YS_DISTRIBUTION_PARETO:
        return gsl_ran_pareto(ys_random_start(&random, key), distribution->shape,
                              distribution->scale);
    case YS_DISTRIBUTION_CHOICE:
        return distribution
            ->choices[gsl_ran_discrete(ys_random_start(&random, key), distribution->chooser)];
    default:
        return distribution->mean;
    }
}

double ys_distribution_draw(const YsDistribution *distribution, YsKey key)
{
    double value = draw_unbounded(distribution, key);
    value = CLAMP(value, distribution->least, distribution->most);
    return distribution->is_whole ? (double)llrint(value) : value;
}
