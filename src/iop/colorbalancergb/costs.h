/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"balance_masks", 3},
    {"balance_grade", 3},
    {"balance_contrast", 3},
    {"balance_enter_ucs", 2.8},
    {"balance_saturate_ucs", 2.8},
    {"balance_fit_ucs", 2.8},
    {"balance_leave_ucs", 2.8},
    {"balance_power", 2.7},
    {"balance_enter_jz", 3.1},
    {"balance_saturate_jz", 3.1},
    {"balance_leave_jz", 3.1},
    {0},
};
// clang-format on
