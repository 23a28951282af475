/* The bilateral filter for a wide radius. */
#pragma once

#include "kernels/filters/permutohedral.h"
#include "kernels/pass.h"

/* The scratch that it takes, in planes of its input. A rehearsal, whose tile is done in parts,
 * would count too few. */
float lattice_planes(float sigma);
/* Fills the tile's output from `in`, which holds its halo as far as the picture goes. */
void average_on_lattice(mt_tile *tile, mt_target target, mt_sites sites, mt_rgb tolerance,
                        mt_image in);
