/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_copy", 0.23},
    {"blur_down", 0.24},
    {"blur_across", 0.23},
    {"sharpen", 0.23},
    {0},
};
// clang-format on
