/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"diffuse_limit", 0.26},
    {"wavelet_down", 0.71},
    {"wavelet_across_and_split", 0.71},
    {"diffuse_by_picture", 0.29},
    {"diffuse_seed", 2},
    {"diffuse_by_both", 1},
    {"diffuse_add_plainly", 1.8},
    {"diffuse_keep_unmasked", 1.8},
    {0},
};
// clang-format on
