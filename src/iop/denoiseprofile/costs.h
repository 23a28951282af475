/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"denoise_stabilise", 2.2},
    {"plane_copy", 3.9},
    {"denoise_shrink", 3.9},
    {"denoise_restore", 2.2},
    {"nlm_prepare", 0.61},
    {"nlm_distance", 0.63},
    {"nlm_sum_down", 0.62},
    {"nlm_weigh_roughly", 0.62},
    {"nlm_accumulate", 0.61},
    {"nlm_finish", 0.59},
    {"denoise_restore_anscombe", 2},
    {0},
};
// clang-format on
