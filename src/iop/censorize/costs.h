/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_limit", 0.083},
    {"plane_copy", 0.39},
    {"blur_down", 0.44},
    {"plane_extend", 0.12},
    {"blur_across", 0.47},
    {"plane_enlarge_across", 0.25},
    {"plane_enlarge_down", 0.14},
    {"censorize_add_noise", 1.7},
    {"censorize_mean", 1.5},
    {"censorize_fill", 1.2},
    {"plane_sum_down", 0.36},
    {"plane_mean_across", 0.36},
    {0},
};
// clang-format on
