/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"sigmoid_per_channel", 2.9},
    {"sigmoid_ratio", 2.8},
    {0},
};
// clang-format on
