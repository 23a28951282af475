/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_limit", 0.28},
    {"plane_copy", 0.2},
    {"blur_table_down", 0.78},
    {"blur_table_across", 0.84},
    {"plane_enlarge_across", 0.22},
    {"plane_enlarge_down", 0.21},
    {"highpass_subtract", 0.26},
    {"plane_sum_down", 0.48},
    {"plane_mean_across", 0.48},
    {0},
};
// clang-format on
