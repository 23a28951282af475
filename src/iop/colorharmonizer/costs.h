/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"colorharmonizer_pull", 4},
    {"colorharmonizer_apply", 5},
    {"plane_sum_down", 0.86},
    {"plane_mean_across", 0.56},
    {"blur_down", 1.1},
    {"blur_across", 1},
    {"plane_enlarge_across", 0.97},
    {"plane_enlarge_down", 2.3},
    {"plane_extend", 11},
    {0},
};
// clang-format on
