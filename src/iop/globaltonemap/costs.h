/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"globaltonemap_drago", 1.4},
    {"wavelet_down", 1.8},
    {"wavelet_across", 1.8},
    {"bilateral_differentiate", 1.8},
    {"bilateral_slice", 1.8},
    {"globaltonemap_add_detail", 1.8},
    {"globaltonemap_filmic", 0.18},
    {"globaltonemap_reinhard", 0.15},
    {0},
};
// clang-format on
