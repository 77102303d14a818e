/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Partitions that a leaf may use, but of which it has no share. */
#include "sim/advice/traps/searches.h"

#include <math.h>

#define ID "no-capacity"
#define DEFAULT_LABEL "default-node-label-expression"

static const char *label_of(const YsShare *share)
{
    return share->queue->scheduler->config->partitions[share->partition].label;
}

static bool has_nodes(const YsShare *share)
{
    return share->queue->scheduler->partitions[share->partition].total.memory > 0;
}

static bool has_room(const YsShare *share)
{
    return share->max.memory >= share->queue->scheduler->calculator.step.memory;
}

static bool has_share(const YsShare *share)
{
    return share->min.memory > 0 && has_room(share);
}

/* The highest queue on the way to the leaf that has nothing to pass down. */
static const YsShare *first_without(const YsShare *share)
{
    while (share->parent && !has_share(share->parent))
        share = share->parent;
    return share;
}

static bool children_take_all(const YsShare *share)
{
    float sum = 0;
    for (guint i = 0; i < share->queue->children->len; i++)
        sum += ys_queue_child(share->queue, i)->shares[share->partition].fraction;
    return fabsf(1 - sum) < 1e-4F;
}

/* A share must come from the siblings, and which of them should give is for the operator to say. */
static YsFinding finding_about(const YsSurvey *survey, const YsShare *share)
{
    const YsShare *culprit = first_without(share);
    bool is_capped = culprit->min.memory > 0;
    const char *key =
        ys_survey_share_key(survey, culprit, is_capped ? "maximum-capacity" : "capacity");
    YsFinding finding = ys_survey_finding(survey, ID, share->queue->spec, key);
    if (is_capped)
        finding.fix = ys_survey_text(survey, "Raise %s", key);
    else if (culprit->queue->spec->kind == YS_QUEUE_MANAGED_LEAF)
        finding.fix = ys_survey_text(survey, "Set %s to each queue's part of the parent", key);
    else if (culprit->parent)
        finding.fix = ys_survey_text(survey, "Give %s a share with %s, taken from its siblings",
                                     culprit->queue->spec->path, key);
    else if (share->fraction > 0 && children_take_all(culprit))
        finding.fix = ys_survey_text(survey, "Set %s to 100", key);
    else
        finding.fix = ys_survey_text(survey, "Give root 100 with %s, and share that out down to %s",
                                     key, share->queue->spec->path);
    return finding;
}

static const char *consequence(const YsShare *share)
{
    return has_room(share) ? "at most one ApplicationMaster runs there at a time"
                           : "no ApplicationMaster can start there";
}

static const YsShare *labelled_share(const YsQueue *leaf)
{
    for (int i = 1; i < leaf->scheduler->config->n_partitions; i++)
        if (leaf->shares[i].is_accessible && has_share(&leaf->shares[i]))
            return &leaf->shares[i];
    return NULL;
}

static void search_home(const YsSurvey *survey, const YsShare *home)
{
    const YsQueueSpec *spec = home->queue->spec;
    if (!has_nodes(home) || has_share(home))
        return;
    YsFinding finding = finding_about(survey, home);
    const YsShare *elsewhere = labelled_share(home->queue);
    bool is_labelled = home->partition != YS_DEFAULT_PARTITION;
    /* A maximum of 0 on the only partition is how a queue is shut on purpose. */
    if (!has_room(home) && (is_labelled || !elsewhere))
        finding.severity =
            is_labelled || home->max.memory > 0 ? YS_SEVERITY_ERROR : YS_SEVERITY_NOTE;
    if (!is_labelled && elsewhere && !survey->config->am_label)
        finding.fix =
            ys_survey_text(survey, "Set %s to %s", ys_survey_key(survey, spec, DEFAULT_LABEL),
                           label_of(elsewhere));
    ys_findings_addf(survey->findings, finding,
                     "%s has %s %s, where its applications go unless they name a label: %s",
                     spec->path,
                     home->min.memory > 0 ? "a maximum below one container on" : "no share of",
                     ys_survey_place(survey, home), consequence(home));
}

static void search_missing_home(const YsSurvey *survey, const YsShare *home)
{
    const YsQueueSpec *spec = home->queue->spec;
    if (!survey->has_nodes || has_nodes(home) || survey->config->am_label ||
        home->partition == YS_DEFAULT_PARTITION)
        return;
    YsFinding finding =
        ys_survey_finding(survey, ID, spec, ys_survey_key(survey, spec, DEFAULT_LABEL));
    finding.fix = "Describe the nodes that have this label, or choose another";
    ys_findings_addf(
        survey->findings, finding,
        "no node has %s, the default label of %s: no ApplicationMaster can start there",
        spec->default_label, spec->path);
}

/* Assumed nodes also carry labels that only a stray key names, which "*" was hardly meant for. A
 * template is meant only for the labels that it names. */
static bool is_meant(const YsSurvey *survey, const YsShare *share)
{
    const YsShare *root = &survey->scheduler->root->shares[share->partition];
    if (ys_spec_is_created(share->queue->spec))
        return ys_share_terms(share)->is_configured;
    return survey->has_nodes || g_strcmp0(share->queue->spec->labels[0], "*") != 0 ||
           ys_share_terms(root)->capacity.setting || ys_share_terms(share)->is_configured ||
           children_take_all(root);
}

static bool is_empty_access(const YsSurvey *survey, const YsShare *share, const YsShare *home)
{
    return share != home && share->is_accessible && has_nodes(share) && !has_share(share) &&
           is_meant(survey, share);
}

static const char *fix_by_closing(const YsSurvey *survey, const YsShare *home, const char *first)
{
    const YsQueueSpec *spec = home->queue->spec;
    g_autoptr(GString) kept = g_string_new("");
    for (int i = 1; i < survey->config->n_partitions - 1; i++) {
        const YsShare *share = &home->queue->shares[i];
        if (share->is_accessible && (share == home || has_share(share) || !has_nodes(share)))
            g_string_append_printf(kept, "%s%s", kept->len > 0 ? "," : "", label_of(share));
    }
    g_autoptr(GString) fix = g_string_new("");
    ys_fix_set(fix, ys_survey_key(survey, spec, "accessible-node-labels"),
               kept->len > 0 ? kept->str : " ");
    /* A queue with fewer labels than its parent no longer inherits the default one. */
    if (spec->default_label && *spec->default_label &&
        spec->default_label == spec->parent->default_label)
        ys_fix_set(fix, ys_survey_key(survey, spec, DEFAULT_LABEL), spec->default_label);
    if (g_str_has_prefix(first, "Set "))
        return first;
    return ys_survey_text(survey, "%s, or have such submissions rejected at once: %s", first,
                          fix->str);
}

/* One finding for all such labels, led by one on which nothing can start, if there is one. */
static void search_other_labels(const YsSurvey *survey, const YsShare *home)
{
    const YsShare *worst = NULL;
    int count = 0;
    for (int i = 1; i < survey->config->n_partitions; i++) {
        const YsShare *share = &home->queue->shares[i];
        if (!is_empty_access(survey, share, home))
            continue;
        count++;
        if (!worst || (has_room(worst) && !has_room(share)))
            worst = share;
    }
    if (!worst)
        return;
    YsFinding finding = finding_about(survey, worst);
    const YsCapacityValue *stated = &ys_share_terms(worst)->capacity;
    if (stated->setting && stated->fraction == 0 && stated->weight <= 0)
        finding.severity = YS_SEVERITY_NOTE;
    finding.fix = fix_by_closing(survey, home, finding.fix);
    ys_findings_addf(survey->findings, finding, "%s may use %s%s but has no share of it: %s",
                     home->queue->spec->path, ys_survey_place(survey, worst),
                     count > 1 ? ys_survey_text(survey, " (and %d more like it)", count - 1) : "",
                     consequence(worst));
}

void ys_find_no_capacity(const YsSurvey *survey, const YsQueue *leaf)
{
    const YsShare *home = ys_home_share(leaf);
    search_missing_home(survey, home);
    search_home(survey, home);
    search_other_labels(survey, home);
}
