/* Porter and Duff's "over", for a layer of 8-bit colours. Each of its samples is a 32-bit word with
 * alpha, and red, green and blue multiplied by it, from the highest bits down: Cairo's ARGB32. */
#pragma once

#include "../pass.h"

MT_INLINE float layer_byte(uint32_t word, int shift)
{
    return (float)(int)(word >> shift & 0xff);
}

/* `colour` and `alpha` run to 255. */
MT_INLINE void layer_mix(mt_image picture, int x, int y, mt_rgb colour, float alpha, float opacity)
{
    const float unit = opacity / 255.0f, left = 1.0f - unit * alpha;
    const mt_rgb own = mt_rgb_at(picture, x, y);
    mt_rgb_set(picture, x, y,
               mt_rgb_of(left * own.r + unit * colour.r, left * own.g + unit * colour.g,
                         left * own.b + unit * colour.b));
}
