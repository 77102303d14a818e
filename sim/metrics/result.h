/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once
/* FORWARD */
#include "sim/metrics/counts.h"
