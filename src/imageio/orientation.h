#pragma once

#include "metol/photo.h"

static inline mt_orientation mt_orientation_of(double exif_value)
{
    static const mt_orientation by_number[] = {
        [2] = MT_FLIP_X,
        [3] = MT_FLIP_X | MT_FLIP_Y,
        [4] = MT_FLIP_Y,
        [5] = MT_SWAP_XY,
        [6] = MT_SWAP_XY | MT_FLIP_Y,
        [7] = MT_SWAP_XY | MT_FLIP_X | MT_FLIP_Y,
        [8] = MT_SWAP_XY | MT_FLIP_X,
    };
    return by_number[exif_value >= 1 && exif_value <= 8 ? (int)exif_value : 1];
}
