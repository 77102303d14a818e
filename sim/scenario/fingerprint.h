#pragma once
/* FORWARD */
#include "sim/scenario/draft.h"
