/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"invert_rgb", 0.2},
    {"invert_mosaic", 0.32},
    {0},
};
// clang-format on
