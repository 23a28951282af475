/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"agx_enter", 0.81},
    {"agx_curve", 0.81},
    {"agx_leave", 0.81},
    {"agx_saturate", 1.3},
    {"agx_restore_hue", 0.96},
    {0},
};
// clang-format on
