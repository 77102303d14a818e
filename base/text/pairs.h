#pragma once
/* FORWARD */
#include "base/text/split.h"
