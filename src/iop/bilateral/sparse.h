/* The bilateral filter for a wide radius. */
#pragma once

#include "kernels/filters/permutohedral.h"
#include "kernels/pass.h"

/* Fills the tile's output from `in`, which holds its halo as far as the picture goes. */
void average_on_lattice(mt_tile *tile, mt_target target, mt_sites sites, mt_rgb tolerance,
                        mt_image in);
