/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"tonecurve_by_norm", 1.3},
    {"tonecurve_to_lab", 1.7},
    {"tonecurve_lab", 2.1},
    {"tonecurve_lightness", 0.86},
    {"tonecurve_each", 2},
    {0},
};
// clang-format on
