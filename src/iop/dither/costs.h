/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"dither_block", 9.2e+02},
    {"dither_show", 0.34},
    {"dither_posterise", 0.25},
    {"dither_add_noise", 0.42},
    {0},
};
// clang-format on
