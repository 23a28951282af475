/* The detail mask of dual demosaicing and of blending. */
#pragma once

#include "kernels/pass.h"
#include "metol/types.h"

enum {
    MT_SOFTEN_HALO = 4,
    MT_DETAIL_HALO = 1 + MT_SOFTEN_HALO,
};

/* Blurs one plane by a Gaussian with a sigma of 2. `out` may be the memory of `in`. */
void mt_soften(mt_tile *tile, mt_target target, mt_image in, mt_image out);

/* A scratch plane over `area`: 1 where the camera's `rgb` has a gradient well above `threshold`,
 * and 0 where it is flat. `balance` is the white balance that `rgb` has had. */
mt_image mt_detail_mask(mt_tile *tile, mt_target target, mt_image rgb, mt_rect area,
                        const float balance[3], float threshold);
