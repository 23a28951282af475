/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_fill", 0.57},
    {"overlay_add", 0.84},
    {"overlay_mix", 0.57},
    {0},
};
// clang-format on
