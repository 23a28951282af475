/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"colorout_power", 1.2},
    {"colorout_linear", 0.14},
    {"colorout_curves", 28},
    {0},
};
// clang-format on
