#pragma once
/* FORWARD */
#include "sim/advice/messages/message.h"
