/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"filmic_tone_each", 2.3},
    {"filmic_to_light", 2.2},
    {"filmic_to_lab", 2.2},
    {"filmic_tone_greatest", 1.6},
    {0},
};
// clang-format on
