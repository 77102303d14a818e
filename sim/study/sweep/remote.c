/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lists a sweep's trials, runs some of them, and gathers their results, which must be complete. */
#include "sim/study/sweep/remote.h"

#include <errno.h>
#include <unistd.h>

#include "base/text/file.h"
#include "sim/study/sweep/lines.h"

/* What the lines must come from. Unless run.heartbeats is set, that is for the first good line to
 * say: a plan of format 1, and what is worked from it, has periodic heartbeats. */
typedef struct {
    YsGrid grid;
    YsDigest digest;
    YsDraft *periodic; /* the grid's base with those heartbeats; NULL if the key is set */
    YsDigest periodic_digest;
    bool is_settled;
} Inputs;

static Inputs expect_inputs(const YsGrid *grid, const YsStudyOptions *options)
{
    Inputs inputs = {*grid, ys_digest_inputs(grid, options), .is_settled = true};
    if (ys_settings_get(ys_draft_settings(grid->base), "run.heartbeats"))
        return inputs;
    YsGrid periodic = *grid;
    periodic.base = inputs.periodic = ys_draft_copy(grid->base);
    ys_draft_define(inputs.periodic, "run.heartbeats", "periodic", YS_NOWHERE, NULL);
    inputs.periodic_digest = ys_digest_inputs(&periodic, options);
    inputs.is_settled = false;
    return inputs;
}

/* Like ys_line_check. */
static const char *check_line(Inputs *inputs, const GString *line, YsLineKind kind,
                              YsTrialId *trial)
{
    if (!inputs->is_settled && !ys_line_check(line, kind, &inputs->periodic_digest, trial)) {
        inputs->grid.base = inputs->periodic;
        inputs->digest = inputs->periodic_digest;
    }
    const char *fault = ys_line_check(line, kind, &inputs->digest, trial);
    inputs->is_settled |= !fault;
    return fault;
}

typedef struct {
    const YsStudyOptions *options;
    Inputs inputs;
    GArray *trials; /* of YsTrialId */
    FILE *out;
} Work;

static void write_line(const YsDigest *inputs, YsTrialId trial, const YsResult *result, FILE *out)
{
    g_autoptr(GString) line = g_string_new(NULL);
    ys_line_append(line, inputs, trial, result);
    fputs(line->str, out);
}

void ys_sweep_plan(const YsSweep *sweep, FILE *out)
{
    YsDigest inputs = ys_digest_inputs(sweep->grid, sweep->options);
    for (unsigned index = 0; index < ys_sweep_n_trials(sweep) && !ferror(out); index++)
        write_line(&inputs, ys_sweep_trial_id(sweep, index), NULL, out);
}

static bool read_plan(Work *work, FILE *in, GError **error)
{
    YsOrigin origin = {ys_file_name("-"), 0};
    g_autoptr(GString) line = g_string_new(NULL);
    while (ys_line_read(in, line, &origin, error)) {
        if (line->len == 0)
            return true;
        YsTrialId trial = {0};
        const char *fault = check_line(&work->inputs, line, YS_LINE_PLAN, &trial);
        if (!fault && trial.point >= work->inputs.grid.n_points)
            fault = "the sweep has no such point";
        if (fault)
            return ys_fail(error, origin,
                           "%s. Give --work the lines of --plan, with the same inputs and options",
                           fault);
        g_array_append_val(work->trials, trial);
    }
    return false;
}

static YsResult *run_trial(unsigned index, void *data, GError **error)
{
    const Work *work = data;
    return ys_sweep_simulate(&work->inputs.grid, work->options,
                             g_array_index(work->trials, YsTrialId, index), error);
}

static void write_result(unsigned index, const YsResult *result, void *data)
{
    const Work *work = data;
    write_line(&work->inputs.digest, g_array_index(work->trials, YsTrialId, index), result,
               work->out);
    fflush(work->out); /* so that a worker that is killed loses only the trials under way */
    ys_study_tell_progress(work->options, index + 1, work->trials->len);
}

bool ys_sweep_work(const YsGrid *grid, const YsStudyOptions *options, FILE *in, FILE *out,
                   GError **error)
{
    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(YsTrialId));
    Work work = {options, expect_inputs(grid, options), trials, out};
    bool is_read = read_plan(&work, in, error);
    if (is_read)
        ys_study_tell_progress(options, 0, trials->len);
    bool has_run =
        is_read && ys_run_trials(&(YsTrialBatch){trials->len, run_trial, write_result, &work},
                                 options->jobs, error);
    ys_draft_free(work.inputs.periodic);
    return has_run;
}

enum {
    MOST_FAULTS_LISTED = 20
};

/* Where a trial's line is kept. */
typedef struct {
    off_t offset;
    uint32_t length; /* 0 until the line has come */
    int number;      /* of the line in the input */
} Place;

struct YsCollection {
    const YsSweep *sweep;
    Inputs inputs;
    FILE *spool;
    GPtrArray *places; /* by point: a Place for each replication, or NULL if it is refused */
    unsigned n_kept;
    unsigned n_faults;
    GString *faults;
};

void ys_collection_free(YsCollection *collection)
{
    if (!collection)
        return;
    if (collection->spool)
        fclose(collection->spool);
    ys_draft_free(collection->inputs.periodic);
    g_ptr_array_unref(collection->places);
    g_string_free(collection->faults, TRUE);
    g_free(collection);
}

static bool fail_to_spool(GError **error, const char *why)
{
    g_set_error(error, YS_ERROR, YS_ERROR_OUTPUT,
                "the result lines cannot be kept in %s: %s. Set TMPDIR to a folder with room",
                g_get_tmp_dir(), why);
    return false;
}

/* Unlike tmpfile, this follows TMPDIR. */
static bool open_spool(YsCollection *collection, GError **error)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "yarnsim-XXXXXX", NULL);
    int descriptor = g_mkstemp(path);
    if (descriptor >= 0 && unlink(path) == 0)
        collection->spool = fdopen(descriptor, "w+");
    return collection->spool || fail_to_spool(error, g_strerror(errno));
}

/* NULL if the sweep has no such trial. */
static Place *place_of(const YsCollection *collection, YsTrialId trial)
{
    Place *places =
        trial.point < collection->places->len ? collection->places->pdata[trial.point] : NULL;
    return places && trial.replication < collection->sweep->replications
               ? &places[trial.replication]
               : NULL;
}

static void note_fault(YsCollection *collection, YsOrigin origin, const char *fault)
{
    g_autofree char *prefix = ys_origin_prefix(origin);
    if (++collection->n_faults <= MOST_FAULTS_LISTED)
        g_string_append_printf(collection->faults, "\n%s%s.", prefix, fault);
}

static void add_line(YsCollection *collection, const GString *line, YsOrigin origin)
{
    YsTrialId trial = {0};
    const char *fault = check_line(&collection->inputs, line, YS_LINE_RESULT, &trial);
    Place *place = fault ? NULL : place_of(collection, trial);
    if (!place) {
        note_fault(collection, origin, fault ? fault : "the sweep has no such trial");
    } else if (place->length > 0) {
        g_autofree char *repeat =
            g_strdup_printf("it repeats line %d, the trial of point %u, replication %u",
                            place->number, trial.point + 1, trial.replication + 1);
        note_fault(collection, origin, repeat);
    } else {
        *place = (Place){ftello(collection->spool), (uint32_t)line->len, origin.line};
        fwrite(line->str, 1, line->len, collection->spool);
        collection->n_kept++;
    }
}

static bool add_lines(YsCollection *collection, FILE *in, GError **error)
{
    YsOrigin origin = {ys_file_name("-"), 0};
    g_autoptr(GString) line = g_string_new(NULL);
    while (ys_line_read(in, line, &origin, error)) {
        if (line->len == 0)
            return (fflush(collection->spool) == 0 && !ferror(collection->spool)) ||
                   fail_to_spool(error, g_strerror(errno));
        add_line(collection, line, origin);
    }
    return false;
}

static void list_missing(const YsCollection *collection, GString *text)
{
    unsigned n_trials = ys_sweep_n_trials(collection->sweep);
    g_string_append_printf(text, "\nTrials that are missing, %u of %u, as lines of the plan:\n",
                           n_trials - collection->n_kept, n_trials);
    for (unsigned index = 0; index < n_trials; index++) {
        YsTrialId trial = ys_sweep_trial_id(collection->sweep, index);
        if (place_of(collection, trial)->length == 0)
            ys_line_append(text, &collection->inputs.digest, trial, NULL);
    }
    g_string_append(text, "Run these again with --work, and add their results to the others.");
}

static bool check_complete(const YsCollection *collection, GError **error)
{
    bool has_all = collection->n_kept == ys_sweep_n_trials(collection->sweep);
    if (has_all && collection->n_faults == 0)
        return true;
    g_autoptr(GString) text = g_string_new(collection->faults->str);
    if (collection->n_faults > MOST_FAULTS_LISTED)
        g_string_append_printf(text, "\nIn all, %u lines are bad.", collection->n_faults);
    if (collection->n_faults > 0)
        g_string_append(text, "\nRemove the bad lines, and give --collect the same inputs and "
                              "options as --plan and --work.");
    if (!has_all)
        list_missing(collection, text);
    g_set_error(error, YS_ERROR, YS_ERROR_INPUT,
                "--collect needs exactly one result line for each trial.%s", text->str);
    return false;
}

YsCollection *ys_collection_read(const YsSweep *sweep, FILE *in, GError **error)
{
    g_autoptr(YsCollection) collection = g_new(YsCollection, 1);
    *collection = (YsCollection){.sweep = sweep,
                                 .inputs = expect_inputs(sweep->grid, sweep->options),
                                 .places = g_ptr_array_new_with_free_func(g_free),
                                 .faults = g_string_new(NULL)};
    for (unsigned point = 0; point < sweep->grid->n_points; point++)
        g_ptr_array_add(collection->places,
                        sweep->refusals[point] ? NULL : g_new0(Place, sweep->replications));
    if (!open_spool(collection, error) || !add_lines(collection, in, error) ||
        !check_complete(collection, error))
        return NULL;
    return g_steal_pointer(&collection);
}

static YsResult *get_result(YsTrialId trial, void *data, GError **error)
{
    const YsCollection *collection = data;
    const Place *place = place_of(collection, trial);
    g_autoptr(GString) line = g_string_set_size(g_string_new(NULL), place->length);
    if (pread(fileno(collection->spool), line->str, line->len, place->offset) != place->length) {
        fail_to_spool(error, "they cannot be read back");
        return NULL;
    }
    YsResult *result = ys_line_take_result(line);
    if (!result)
        ys_fail(error, (YsOrigin){ys_file_name("-"), place->number},
                "this line holds no result. Remove it, and run point %u, replication %u again",
                trial.point + 1, trial.replication + 1);
    return result;
}

YsTrialSource ys_collection_source(YsCollection *collection)
{
    return (YsTrialSource){get_result, collection};
}
