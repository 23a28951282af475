/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"rawdenoise_roots", 0.16},
    {"rawdenoise_down", 0.19},
    {"rawdenoise_across", 0.19},
    {"rawdenoise_square", 0.17},
    {"rawdenoise_sparse_roots", 0.28},
    {"rawdenoise_green_roots", 0.28},
    {"rawdenoise_square_colour", 0.28},
    {0},
};
// clang-format on
