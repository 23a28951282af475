/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"dither_block", 8e+02},
    {"dither_show", 0.33},
    {"dither_posterise", 0.2},
    {"dither_add_noise", 0.37},
    {0},
};
// clang-format on
