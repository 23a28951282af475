/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"basecurve_by_norm", 1.5},
    {"pyramid_reduce_down", 0.26},
    {"pyramid_reduce_across", 0.26},
    {"pyramid_expand_across", 0.26},
    {"pyramid_expand_down", 0.26},
    {"fusion_weigh", 0.26},
    {"plane_fill", 0.26},
    {"fusion_add", 0.26},
    {"fusion_collapse", 0.26},
    {"plane_limit", 0.26},
    {"basecurve_each", 1.6},
    {0},
};
// clang-format on
