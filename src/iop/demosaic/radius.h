#pragma once

#include "metol/types.h"

/* Measures how blurred the piece's mosaic is: the sigma of a Gaussian, in pixels. */
gboolean demosaic_measure_radius(mt_piece *piece, float *radius, GError **error);
