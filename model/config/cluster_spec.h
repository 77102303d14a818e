#pragma once
/* FORWARD */
#include "model/config/config.h"
