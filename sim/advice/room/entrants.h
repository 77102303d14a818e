#pragma once
/* FORWARD */
#include "sim/advice/capacity/capacity.h"
