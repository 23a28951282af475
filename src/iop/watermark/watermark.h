/* Mixing a drawn watermark in. */
#pragma once

#include "kernels/filters/layer.h"

/* `aux` is the layer. */
MT_INLINE void watermark_mix(mt_io io, const float *opacity, int x, int y)
{
    const uint32_t word = *(MT_GLOBAL const uint32_t *)mt_sample(io.aux, 0, x, y);
    layer_mix(io.out, x, y,
              mt_rgb_of(layer_byte(word, 16), layer_byte(word, 8), layer_byte(word, 0)),
              layer_byte(word, 24), *opacity);
}
MT_PASS(watermark_mix, float)
