/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_enlarge_across", 0.62},
    {"plane_enlarge_down", 0.62},
    {"warp_sample", 2.3},
    {"lens_shade", 0.07},
    {0},
};
// clang-format on
