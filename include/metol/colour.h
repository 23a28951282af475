/* Colour science on the host, in doubles. Pixels get the results as mt_mat3.
 * Everything here is passed by value, and may be used on any thread. */
#pragma once

#include <glib.h>

#include "kernels/rgb.h"

G_BEGIN_DECLS

typedef struct {
    double v[3];
} mt_vector;

typedef struct {
    double m[3][3];
} mt_matrix;

/* A CIE 1931 chromaticity. */
typedef struct {
    double x, y;
} mt_xy;

typedef struct {
    mt_xy rgb[3], white;
} mt_primaries;

#define MT_IDENTITY ((mt_matrix){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})
/* The white of ICC's connection space, and the D65 that darktable gives to cameras. */
#define MT_D50_XYZ ((mt_vector){{0.9642, 1.0, 0.8249}})
#define MT_D65_XYZ ((mt_vector){{0.95045471, 1.0, 1.08905029}})

/* XYZ to cone responses: Lam and Rigg's Bradford transform, and CAT16 of Li and others. */
extern const mt_matrix mt_bradford, mt_cat16;

mt_matrix mt_matrix_of(const double rows[3][3]);
mt_matrix mt_matrix_diagonal(mt_vector diagonal);
/* `second` applied after `first`. */
mt_matrix mt_matrix_product(mt_matrix second, mt_matrix first);
mt_vector mt_matrix_apply(mt_matrix matrix, mt_vector vector);
gboolean mt_matrix_is_invertible(mt_matrix matrix);
/* The identity for a matrix that has no inverse. */
mt_matrix mt_matrix_inverse(mt_matrix matrix);
mt_mat3 mt_matrix_to_float(mt_matrix matrix);

/* From RGB-to-XYZ under D50, the matrix that kernels/lab.h takes. */
mt_matrix mt_matrix_for_lab(mt_matrix to_xyz);

mt_xy mt_xyz_to_xy(mt_vector xyz);
mt_vector mt_xy_to_xyz(mt_xy xy); /* with Y = 1 */

/* The chromaticities of an RGB-to-XYZ matrix's columns, and of their sum. */
mt_primaries mt_matrix_primaries(mt_matrix to_xyz);
/* The same as darktable reads them from a profile, with a column's negative values taken as 0.
 * Under D50, that moves Rec. 2020's red. */
mt_primaries mt_matrix_clipped_primaries(mt_matrix to_xyz);
/* RGB to XYZ, such that (1, 1, 1) gives the primaries' white. */
mt_matrix mt_primaries_to_xyz(mt_primaries primaries);
/* XYZ to XYZ: von Kries's scaling of the given cone responses, from one white to another. */
mt_matrix mt_adaptation(mt_matrix cones, mt_vector from, mt_vector to);

/* Moves primary `index` along the gamut's edge by `rotation` radians about the white, and then to
 * `purity` times its distance from the white. */
mt_xy mt_primary_moved(mt_primaries primaries, int index, double purity, double rotation);
/* The same for all three. */
mt_primaries mt_primaries_moved(mt_primaries primaries, mt_vector purities, mt_vector rotations);

G_END_DECLS
