/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"wavelet_down", 4.1},
    {"wavelet_across", 5.3},
    {"bilateral_differentiate", 5.3},
    {"bilateral_slice", 1.4},
    {"shadhi_begin", 0.51},
    {"shadhi_overlay", 0.49},
    {"plane_copy", 0.5},
    {"plane_limit", 0.13},
    {"blur_down", 0.29},
    {"plane_extend", 0.12},
    {"blur_across", 0.36},
    {"plane_enlarge_across", 0.18},
    {"plane_enlarge_down", 0.12},
    {"bilateral_gather_down", 10},
    {"bilateral_gather_across", 10},
    {"plane_sum_down", 0.43},
    {"plane_mean_across", 0.43},
    {0},
};
// clang-format on
