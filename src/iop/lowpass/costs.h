/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_copy", 0.72},
    {"blur_down", 0.28},
    {"blur_across", 0.28},
    {"plane_enlarge_across", 0.91},
    {"plane_enlarge_down", 0.35},
    {"lowpass_adjust", 1.2},
    {"bilateral_gather_down", 7.1},
    {"bilateral_gather_across", 7.1},
    {"wavelet_down", 6},
    {"wavelet_across", 6.3},
    {"bilateral_differentiate", 6.3},
    {"bilateral_slice", 2.3},
    {"lowpass_limit", 2.5},
    {"plane_sum_down", 2.5},
    {"plane_mean_across", 2.5},
    {"blur_table_down", 4.5},
    {"blur_table_across", 3.9},
    {"plane_extend", 0.084},
    {0},
};
// clang-format on
