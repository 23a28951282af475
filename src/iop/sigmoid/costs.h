/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"sigmoid_per_channel", 5.4},
    {"sigmoid_ratio", 4.6},
    {0},
};
// clang-format on
