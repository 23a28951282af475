/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"rgbcurve_by_norm", 1.4},
    {"rgbcurve_each", 2},
    {0},
};
// clang-format on
