#pragma once
/* FORWARD */
#include "sim/advice/check/check.h"
