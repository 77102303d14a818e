#pragma once
/* FORWARD */
#include "sim/cli/process.h"
