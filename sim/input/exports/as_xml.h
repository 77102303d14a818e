#pragma once
/* FORWARD */
#include "sim/input/input.h"
