/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"clahe_linear", 1.1},
    {"clahe_to_lab", 1.1},
    {"clahe_equalise", 1.6},
    {"clahe_from_lab", 1.1},
    {"clahe_encode", 1.1},
    {0},
};
// clang-format on
