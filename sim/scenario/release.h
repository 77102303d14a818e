#pragma once
/* FORWARD */
#include "model/version.h"
