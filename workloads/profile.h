#pragma once
/* FORWARD */
#include "workloads/schedule.h"
