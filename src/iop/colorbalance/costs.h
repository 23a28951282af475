/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"colorbalance_enter", 1},
    {"colorbalance_slope_offset", 0.36},
    {"colorbalance_saturate", 1},
    {"colorbalance_leave", 1},
    {"colorbalance_srgb", 3.7},
    {"colorbalance_lift_gain", 1.7},
    {"colorbalance_contrast", 1.1},
    {0},
};
// clang-format on
