/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The searches for each kind of trap. Those that take a leaf are for one that runs. */
#pragma once

#include "sim/advice/traps/survey.h"

void ys_find_acls_off(const YsSurvey *survey);
void ys_find_open_ancestor(const YsSurvey *survey, const YsQueueSpec *spec);

void ys_find_stopped_queue(const YsSurvey *survey, const YsQueueSpec *spec);
void ys_find_mappings_to_stopped(const YsSurvey *survey);

/* For any declared queue. If it can create queues, samples of them are added to the scheduler. */
void ys_find_cannot_create(const YsSurvey *survey, const YsQueueSpec *parent);

void ys_find_zero_system_apps(const YsSurvey *survey);
void ys_find_zero_max_apps(const YsSurvey *survey, const YsQueue *leaf);

void ys_find_no_capacity(const YsSurvey *survey, const YsQueue *leaf);

void ys_find_am_percent_range(const YsSurvey *survey, const YsQueue *leaf);
void ys_find_one_am(const YsSurvey *survey, const YsQueue *leaf);

void ys_find_idle_user_limit(const YsSurvey *survey, const YsQueue *leaf);
