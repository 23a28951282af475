/* Profiles sampled into tables, so that a conversion that only Little CMS can compute still gives
 * the same bits on every device. kernels/profile.h reads them.
 * The tables belong to the piece. The profile is only used during the call. */
#pragma once

#include "metol/profile.h"

G_BEGIN_DECLS

typedef enum {
    MT_DECODE, /* from the profile's values to linear light */
    MT_ENCODE,
} mt_direction;

/* The three curves of a matrix profile, for mt_curves_lookup(). */
mt_image mt_profile_curves(mt_piece *piece, const mt_profile *profile, mt_direction direction);
/* The whole conversion between any profile and linear RGB with the matrix `linear_to_xyz`, for
 * mt_cube_lookup(). */
gboolean mt_profile_cube(mt_piece *piece, const mt_profile *profile, mt_direction direction,
                         mt_matrix linear_to_xyz, int intent, mt_image *cube, GError **error);

G_END_DECLS
