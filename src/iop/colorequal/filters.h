/* The colour equaliser's way through a tile, with or without its two guided filters. */
#pragma once

#include "metol/filters/blur.h"
#include "metol/filters/lattice.h"

#include "colorequal.h"

typedef struct {
    mt_lattice lattice;
    gboolean is_reduced;
    mt_blur window, narrow_window;
} filter;

typedef struct {
    equal_args args;
    mt_image curves, gamut;
    gboolean is_filtered;
    filter chroma, changes;
    mt_blur softening; /* of the vividness, and of its edges */
} data;

/* Sets the piece's footprint too. The sizes are diameters in full-size pixels. */
void filters_commit(mt_piece *piece, float chroma_size, float changes_size);
/* EQUAL_PLANES for the tile's output, with the changes that each pixel is to get. */
mt_image find_changes(mt_tile *tile, mt_target target);
