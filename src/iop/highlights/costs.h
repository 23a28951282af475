/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"opposed_inpaint_rgb", 0.29},
    {"opposed_inpaint", 0.19},
    {"lch_xtrans", 0.47},
    {"highlights_clip", 0.19},
    {"highlights_clip_rgb", 0.13},
    {"segments_inpaint", 0.31},
    {"segments_rebuild", 0.21},
    {"lch_bayer", 0.49},
    {0},
};
// clang-format on
