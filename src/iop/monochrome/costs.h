/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"monochrome_transmission", 0.85},
    {"wavelet_down", 0.85},
    {"wavelet_across", 0.85},
    {"bilateral_differentiate", 0.85},
    {"bilateral_slice", 0.85},
    {"monochrome_filter", 0.85},
    {0},
};
// clang-format on
