#pragma once
/* FORWARD */
#include "model/scheduler.h"
