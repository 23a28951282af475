/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"clahe_linear", 1.5},
    {"clahe_to_lab", 1.5},
    {"clahe_equalise", 1.7},
    {"clahe_from_lab", 1.5},
    {"clahe_encode", 1.5},
    {"sliding_bin", 2e+02},
    {"sliding_equalise", 2.2e+02},
    {"sliding_recolour", 1.9e+02},
    {0},
};
// clang-format on
