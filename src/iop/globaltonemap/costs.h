/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"globaltonemap_drago", 1.3},
    {"wavelet_down", 1.2},
    {"wavelet_across", 1.2},
    {"bilateral_differentiate", 1.2},
    {"bilateral_slice", 1.2},
    {"globaltonemap_add_detail", 1.2},
    {"globaltonemap_filmic", 0.14},
    {"globaltonemap_reinhard", 0.12},
    {0},
};
// clang-format on
