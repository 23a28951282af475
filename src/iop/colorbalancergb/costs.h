/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"balance_masks", 2.2},
    {"balance_grade", 2.2},
    {"balance_contrast", 2.2},
    {"balance_enter_ucs", 2},
    {"balance_saturate_ucs", 2},
    {"balance_fit_ucs", 2},
    {"balance_leave_ucs", 2},
    {"balance_power", 1.9},
    {"balance_enter_jz", 2.4},
    {"balance_saturate_jz", 2.4},
    {"balance_leave_jz", 2.4},
    {0},
};
// clang-format on
