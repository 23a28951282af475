/* The two ways of running error diffusion. */
#pragma once

#include "metol/types.h"

#include "dither.h"

/* From a tile's input, which holds whole blocks, to its output. */
void diffuse_blocks(mt_tile *tile, mt_target target, dither_levels levels);
/* Adds the errors to a piece's table of the whole picture, in place. */
void diffuse_table(mt_tile *tile, mt_target target, dither_levels levels, mt_image table);
