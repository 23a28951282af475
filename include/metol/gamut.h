/* An RGB space as the perceptual spaces of data/kernels see it. `to_xyz` is its matrix under D50.
 */
#pragma once

#include "kernels/image.h"
#include "metol/colour.h"
#include "metol/types.h"

/* From that RGB to XYZ under D65, and to the grading RGB of kernels/yrg.h. */
mt_matrix mt_matrix_for_d65(mt_matrix to_xyz);
mt_matrix mt_matrix_for_grading(mt_matrix to_xyz);

/* Tables for mt_even_lookup(), by hue: the squared length of the most colourful chromaticity in
 * kernels/ucs.h, and the greatest ratio of chroma to lightness in kernels/jzazbz.h. */
mt_image mt_gamut_in_ucs(mt_piece *piece, mt_matrix to_xyz);
mt_image mt_gamut_in_jzazbz(mt_piece *piece, mt_matrix to_xyz);
