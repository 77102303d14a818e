#pragma once
/* FORWARD */
#include "sim/scenario/scenario.h"
