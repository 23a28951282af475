/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_fill", 0.78},
    {"liquify_add", 0.65},
    {"liquify_locate", 0.78},
    {"warp_sample", 0.78},
    {"liquify_spare", 0.78},
    {"plane_copy", 0.096},
    {0},
};
// clang-format on
