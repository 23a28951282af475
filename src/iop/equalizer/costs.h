/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_fill", 0.61},
    {"plane_limit", 0.61},
    {"equalizer_weigh", 0.61},
    {"equalizer_lift_across", 0.61},
    {"equalizer_lift_down", 0.61},
    {"equalizer_scale", 0.61},
    {"plane_copy", 0.61},
    {0},
};
// clang-format on
