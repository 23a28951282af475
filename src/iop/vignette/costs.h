/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"vignette_elliptic", 0.87},
    {"vignette_dithered", 80},
    {"vignette", 4},
    {0},
};
// clang-format on
