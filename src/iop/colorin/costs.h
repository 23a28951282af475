/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"colorin_matrix", 0.29},
    {"colorin_map_blue", 0.15},
    {"colorin_limit", 0.32},
    {"colorin_balance", 23},
    {"colorin_curves", 23},
    {0},
};
// clang-format on
