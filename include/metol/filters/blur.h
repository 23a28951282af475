/* Bell-shaped blurs of any width, whose bits do not depend on the tile. A wide one runs at a lower
 * resolution. A module's program includes "filters/blur.cl". */
#pragma once

#include "kernels/filters/blur.h"
#include "metol/types.h"

typedef struct {
    int halo;
    int cell; /* the pixels along one sample of the resolution that it runs at */
    blur_args args;
    mt_image kept; /* the picture at that resolution, if an analysis gathers it */
    /* Only for a filter that is not the same everywhere, or not symmetric. */
    mt_image down, across; /* its weights, in place of those of `args` */
    mt_rgb least, most;    /* of each plane, between the pass down and the pass across */
} mt_blur;

mt_blur mt_blur_gaussian(double sigma);
/* The same, cut off after `reach` pixels, which are at most 12. */
mt_blur mt_blur_truncated(double sigma, int reach);
/* What darktable calls Gaussian: Deriche's (1 + t) e^-t, with t = 1.695 |x| / sigma. It has a
 * sharper peak and longer tails. */
mt_blur mt_blur_deriche(double sigma);
/* The same with smaller cells where it is wide, for a blur that is itself the picture. */
mt_blur mt_blur_fine_deriche(double sigma);
/* The same with larger cells, for a blur that only steers and is never seen. */
mt_blur mt_blur_rough_deriche(double sigma);

/* These two are for a piece's input, and their tables belong to the piece. */
/* Eight means of 2 * radius + 1 pixels in a row, each of only what lies within the picture. */
mt_blur mt_blur_boxes(mt_piece *piece, int radius);
/* Deriche's first or second derivative along both axes, scaled as darktable does. */
mt_blur mt_blur_derivative(mt_piece *piece, double sigma, int order);

/* Blurs each plane of `out`, which may be the memory of `in`. in.rect holds out.rect and its halo
 * as far as the picture goes, and no further: there, its edge is repeated. */
void mt_blur_run(mt_tile *tile, mt_target target, const mt_blur *blur, mt_image in, mt_image out);

/* Optional, for a blur of one plane that is a module's only reach. It declares the piece's
 * footprint: a halo, or for a wide blur none, because an analysis then gathers what it reads. */
void mt_blur_commit(mt_blur *blur, mt_piece *piece);
void mt_blur_commit_planes(mt_blur *blur, mt_piece *piece, int planes);
/* For analyse(). The hooks call mt_blur_gather() with planes that cover mt_tile_picture(). */
gboolean mt_blur_analyse(mt_piece *piece, const mt_blur *blur, void (*process)(mt_tile *tile),
                         void (*process_cl)(mt_tile *tile), GError **error);
void mt_blur_gather(mt_tile *tile, mt_target target, const mt_blur *blur, mt_image in);
