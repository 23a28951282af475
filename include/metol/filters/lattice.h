/* The coarse grid of darktable's fast guided filters. It samples the picture without averaging, and
 * is stretched to span it. A module's program includes "filters/lattice.cl". */
#pragma once

#include "kernels/pass.h"
#include "metol/types.h"

typedef struct {
    mt_rect fine, coarse;
} mt_lattice;

/* With a sample for about every `spacing` pixels of `fine`. */
mt_lattice mt_lattice_new(mt_rect fine, float spacing);

/* The pixels that sampling reads for these samples, and the samples that spreading reads for these
 * pixels. */
mt_rect mt_lattice_under(const mt_lattice *lattice, mt_rect samples);
mt_rect mt_lattice_around(const mt_lattice *lattice, mt_rect pixels);
/* The samples that are a tile's to take. They read one pixel past it. */
mt_rect mt_lattice_share(const mt_lattice *lattice, mt_rect pixels);

/* Both fill each plane of out.rect. */
void mt_lattice_sample(mt_tile *tile, mt_target target, const mt_lattice *lattice, mt_image in,
                       mt_image out);
void mt_lattice_spread(mt_tile *tile, mt_target target, const mt_lattice *lattice, mt_image in,
                       mt_image out);
