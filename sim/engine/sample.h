#pragma once
/* FORWARD */
#include "sim/engine/trial.h"
