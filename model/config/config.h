/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hadoop's configuration as one version understands it. Immutable, and shared by all trials. */
#pragma once

#include "base/findings.h"
#include "base/settings.h"
#include "model/cluster.h"
#include "model/version.h"

typedef struct YsConfig YsConfig;

/* Returns NULL, with YS_ERROR_REFUSED, if Hadoop would not start. `findings` (may be NULL) gets
 * every refusal, and a warning for each setting that matters but is not modelled.
 * `settings` and the cluster's groups must outlive the result. */
YsConfig *ys_config_new(const YsSettings *settings, const YsVersion *version, YsCluster cluster,
                        YsFindings *findings, GError **error);

/* The same even if Hadoop would not start, with a default in place of each refused value. Such a
 * result may be examined, but must not be simulated. */
YsConfig *ys_config_read(const YsSettings *settings, const YsVersion *version, YsCluster cluster,
                         YsFindings *findings, GError **error);

void ys_config_free(YsConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsConfig, ys_config_free)

/* Whether this version, with this configuration, reads the key's definition in effect. */
bool ys_config_reads(const YsConfig *config, const char *key);
