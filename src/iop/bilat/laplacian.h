/* The local Laplacian filter. */
#pragma once

#include "metol/types.h"

#include "bilat.h"

/* It is the start of the piece's data, so that an analysis's hooks find it. */
typedef struct {
    laplacian_args args;
    mt_image kept; /* a level of the pyramid, with the coarser ones collapsed into it */
} local_laplacian;

void laplacian_commit(local_laplacian *filter, mt_piece *piece, laplacian_args args);
gboolean laplacian_analyse(mt_piece *piece, GError **error);
/* Writes the tile's lightness. */
void laplacian_run(mt_tile *tile, mt_target target, const local_laplacian *filter);
