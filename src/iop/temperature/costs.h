/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"temperature_rgb", 0.11},
    {"temperature_sites", 0.065},
    {"temperature_mosaic", 0.15},
    {0},
};
// clang-format on
