/* Healing, after Todor Georgiev: the source's texture under the destination's light. */
#pragma once

#include "kernels/pass.h"
#include "metol/types.h"

/* out += gain * in, in each plane where the two overlap. */
void retouch_accumulate(mt_tile *tile, mt_target target, mt_image in, mt_image out, float gain);

/* Adds to `source` the smoothest surface that makes it meet `destination` at the mask's rim. */
void retouch_heal(mt_tile *tile, mt_target target, mt_image destination, mt_image mask,
                  mt_image source);
