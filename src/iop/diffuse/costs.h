/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"diffuse_limit", 0.29},
    {"wavelet_down", 0.59},
    {"wavelet_across_and_split", 0.59},
    {"diffuse_by_picture", 0.38},
    {"diffuse_seed", 1.5},
    {"diffuse_by_both", 0.71},
    {"diffuse_add_plainly", 0.98},
    {"diffuse_keep_unmasked", 0.98},
    {0},
};
// clang-format on
