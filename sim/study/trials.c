/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs trials on a pool of threads. Workers stay a few trials ahead of the caller, who takes the
 * results in order, so that sums do not depend on the number of threads. */
#include "sim/study/trials.h"

#include "base/bounds.h"

/* How far, in trials for each job, the workers may run ahead of the oldest unfinished trial. */
#define AHEAD_PER_JOB 2

/* A trial tells how it advances after this share of its applications, or this many if fewer. */
#define SHARE_PER_ADVANCE 0.005
#define RECORDS_PER_ADVANCE 1000

typedef struct {
    bool is_done;
    YsResult *result;
    GError *error;
} Outcome;

typedef struct {
    const YsTrialBatch *batch;
    unsigned window;
    GMutex lock; /* guards all that follows */
    GCond changed;
    unsigned n_begun;
    unsigned n_taken;
    bool is_stopped;
    Outcome *outcomes; /* a ring of `window` */
} Pool;

/* Waits for room. False when nothing is left to do. */
static bool claim(Pool *pool, unsigned *index)
{
    g_mutex_lock(&pool->lock);
    while (!pool->is_stopped && pool->n_begun - pool->n_taken >= pool->window)
        g_cond_wait(&pool->changed, &pool->lock);
    bool has_work = !pool->is_stopped && pool->n_begun < pool->batch->n_trials;
    if (has_work)
        *index = pool->n_begun++;
    g_mutex_unlock(&pool->lock);
    return has_work;
}

static void *work(void *data)
{
    Pool *pool = data;
    unsigned index = 0;
    while (claim(pool, &index)) {
        Outcome outcome = {.is_done = true};
        outcome.result = pool->batch->run(index, pool->batch->data, &outcome.error);
        g_mutex_lock(&pool->lock);
        pool->outcomes[index % pool->window] = outcome;
        g_cond_broadcast(&pool->changed);
        g_mutex_unlock(&pool->lock);
    }
    return NULL;
}

static YsResult *await_next(Pool *pool, GError **error)
{
    g_mutex_lock(&pool->lock);
    Outcome *next = &pool->outcomes[pool->n_taken % pool->window];
    while (!next->is_done)
        g_cond_wait(&pool->changed, &pool->lock);
    Outcome outcome = *next;
    *next = (Outcome){0};
    pool->n_taken++;
    pool->is_stopped = !outcome.result;
    g_cond_broadcast(&pool->changed);
    g_mutex_unlock(&pool->lock);
    if (outcome.error)
        g_propagate_error(error, outcome.error);
    return outcome.result;
}

/* Without a pool, the caller's thread runs the trials itself. */
static bool take_all(const YsTrialBatch *batch, Pool *pool, GError **error)
{
    for (unsigned index = 0; index < batch->n_trials; index++) {
        g_autoptr(YsResult) result =
            pool ? await_next(pool, error) : batch->run(index, batch->data, error);
        if (!result)
            return false;
        batch->take(index, result, batch->data);
    }
    return true;
}

/* Fewer threads than asked for will do, if the system has no more. */
static GPtrArray *start_workers(Pool *pool, unsigned jobs)
{
    GPtrArray *threads = g_ptr_array_new();
    while (threads->len < jobs) {
        GThread *thread = g_thread_try_new("trial", work, pool, NULL);
        if (!thread)
            break;
        g_ptr_array_add(threads, thread);
    }
    return threads;
}

static void clear_pool(Pool *pool)
{
    for (unsigned i = 0; i < pool->window; i++) {
        ys_result_free(pool->outcomes[i].result);
        g_clear_error(&pool->outcomes[i].error);
    }
    g_free(pool->outcomes);
    g_cond_clear(&pool->changed);
    g_mutex_clear(&pool->lock);
}

bool ys_run_trials(const YsTrialBatch *batch, unsigned jobs, GError **error)
{
    jobs = jobs ? MIN(jobs, YS_MAX_JOBS) : g_get_num_processors();
    jobs = MIN(jobs, batch->n_trials);
    if (jobs <= 1)
        return take_all(batch, NULL, error);

    Pool pool = {.batch = batch, .window = AHEAD_PER_JOB * jobs};
    pool.outcomes = g_new0(Outcome, pool.window);
    g_mutex_init(&pool.lock);
    g_cond_init(&pool.changed);
    g_autoptr(GPtrArray) threads = start_workers(&pool, jobs);
    bool is_complete = take_all(batch, threads->len > 0 ? &pool : NULL, error);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    clear_pool(&pool);
    return is_complete;
}

/* Measures a trial's work by the applications that have ended. */
typedef struct {
    const YsStudyOptions *options;
    YsTrialOptions trial; /* as the caller gave it */
    double share_per_record;
    double told;
    double untold;
} Meter;

static void meter_record(const YsRecord *record, void *data)
{
    Meter *meter = data;
    if (meter->trial.on_record)
        meter->trial.on_record(record, meter->trial.data);
    meter->untold += meter->share_per_record;
    double enough = MIN(SHARE_PER_ADVANCE, RECORDS_PER_ADVANCE * meter->share_per_record);
    if (meter->untold < enough || meter->told + meter->untold >= 1)
        return;
    meter->options->on_advance(meter->untold, meter->options->progress_data);
    meter->told += meter->untold;
    meter->untold = 0;
}

static YsResult *run_metered(const YsScenario *scenario, const YsStudyOptions *options,
                             YsTrialOptions trial, GError **error)
{
    double expected = ys_workload_expected_submissions(scenario->workload);
    Meter meter = {options, trial, .share_per_record = 1 / MAX(expected, 1)};
    trial.on_record = meter_record;
    trial.data = &meter;
    YsResult *result = ys_trial_run(scenario, &trial, error);
    if (result)
        options->on_advance(1 - meter.told, options->progress_data);
    return result;
}

YsResult *ys_study_trial(const YsScenario *scenario, const YsStudyOptions *options,
                         YsTrialOptions trial, GError **error)
{
    /* A short trial may end without ever looking at the flag. */
    if (options->cancel && g_atomic_int_get(options->cancel)) {
        g_set_error_literal(error, YS_ERROR, YS_ERROR_CANCELLED, "interrupted");
        return NULL;
    }
    trial.seed = options->seed;
    trial.cancel = options->cancel;
    return options->on_advance ? run_metered(scenario, options, trial, error)
                               : ys_trial_run(scenario, &trial, error);
}

typedef struct {
    const YsScenario *scenario;
    YsTrialOptions first; /* the others differ from its replication by their index */
    YsTrialCount *trials;
    void (*take)(const YsResult *result, void *data);
    void *data;
} Replications;

static YsResult *run_replication(unsigned index, void *data, GError **error)
{
    const Replications *all = data;
    YsTrialOptions trial =
        index == 0 ? all->first : (YsTrialOptions){.replication = all->first.replication + index};
    return ys_study_trial(all->scenario, all->trials->options, trial, error);
}

static void take_replication(G_GNUC_UNUSED unsigned index, const YsResult *result, void *data)
{
    const Replications *all = data;
    YsTrialCount *trials = all->trials;
    all->take(result, all->data);
    if (++trials->done > trials->planned)
        trials->planned = trials->done + MAX(trials->done / 4, 1);
    ys_study_tell_progress(trials->options, trials->done, trials->planned);
}

bool ys_run_replications(const YsScenario *scenario, unsigned first, unsigned count,
                         YsTrialCount *trials, void (*take)(const YsResult *result, void *data),
                         void *data, GError **error)
{
    Replications all = {scenario, {.replication = first}, trials, take, data};
    return ys_run_trials(&(YsTrialBatch){count, run_replication, take_replication, &all},
                         trials->options->jobs, error);
}

static void add_to_summary(const YsResult *result, void *summary)
{
    ys_summary_add(summary, result);
}

YsSummary *ys_replicate(const YsScenario *scenario, const YsStudyOptions *options,
                        YsTrialOptions first, GError **error)
{
    g_autoptr(YsSummary) summary = ys_summary_new();
    YsTrialCount trials = {options, .planned = MAX(options->replications, 1)};
    Replications all = {scenario, first, &trials, add_to_summary, summary};
    ys_study_tell_progress(options, 0, trials.planned);
    if (!ys_run_trials(&(YsTrialBatch){trials.planned, run_replication, take_replication, &all},
                       options->jobs, error))
        return NULL;
    return g_steal_pointer(&summary);
}

bool ys_resolve_scopes(const GPtrArray *conditions, const YsScenario *scenario, unsigned most,
                       YsTrialCount *trials, GError **error)
{
    g_autoptr(YsSummary) summary = ys_summary_new();
    most = ys_workload_is_random(scenario->workload) ? most : 1;
    for (guint i = 0; i < conditions->len; i++) {
        unsigned done = ys_summary_replications(summary);
        while (!ys_condition_resolve(conditions->pdata[i], summary, done == most ? error : NULL)) {
            unsigned more = done == 0 ? 1 : most - done;
            if (more == 0 ||
                !ys_run_replications(scenario, done, more, trials, add_to_summary, summary, error))
                return false;
            done += more;
        }
    }
    return true;
}

YsScenario *ys_edited_scenario(const YsDraft *draft, const YsEdit *edits, size_t n_edits,
                               YsFindings *findings, GError **error)
{
    g_autoptr(YsDraft) copy = ys_draft_copy(draft);
    return ys_draft_edit(copy, edits, n_edits, findings, error)
               ? ys_scenario_new(copy, findings, error)
               : NULL;
}
