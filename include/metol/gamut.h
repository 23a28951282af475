/* An RGB space as the perceptual spaces in the kernel headers see it. `to_xyz` is its matrix under
 * D50. The tables belong to the piece, and are freed with it. */
#pragma once

#include "kernels/image.h"
#include "metol/colour.h"
#include "metol/types.h"

G_BEGIN_DECLS

/* From that RGB to XYZ under D65, and to the grading RGB of kernels/yrg.h. */
mt_matrix mt_matrix_for_d65(mt_matrix to_xyz);
mt_matrix mt_matrix_for_grading(mt_matrix to_xyz);

/* Tables for mt_even_lookup(), by hue: the squared length of the most colourful chromaticity in
 * kernels/ucs.h, and the greatest ratio of chroma to lightness in kernels/jzazbz.h. */
mt_image mt_gamut_in_ucs(mt_piece *piece, mt_matrix to_xyz);
mt_image mt_gamut_in_jzazbz(mt_piece *piece, mt_matrix to_xyz);

G_END_DECLS
