/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"colormapping_change", 1.3},
    {"wavelet_down", 1.3},
    {"wavelet_across", 1.3},
    {"bilateral_differentiate", 1.3},
    {"bilateral_slice", 1.3},
    {"colormapping_apply", 1.3},
    {0},
};
// clang-format on
