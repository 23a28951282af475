/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_limit", 5.2},
    {"blur_table_down", 7.3},
    {"blur_table_across", 6.7},
    {"defringe_score", 5},
    {"plane_fill", 1.9},
    {"defringe_judge", 3.9},
    {"defringe_replace", 3.9},
    {"plane_sum_down", 0.95},
    {"plane_mean_across", 0.97},
    {"plane_enlarge_across", 1.1},
    {"plane_enlarge_down", 1},
    {"taps_sum", 49},
    {0},
};
// clang-format on
