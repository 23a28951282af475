/* A plane that an earlier piece gives, as a factor of a mask. It follows the modules between the
 * two, where they move or copy pixels. */
#pragma once

#include "kernels/blend/mask.h"
#include "kernels/detail.h"
#include "layers.h"
#include "metol/ports.h"

enum {
    DETAILS_HALO = 5 /* of the gradient and its softening */
};

typedef struct {
    const mt_port *port; /* NULL for none */
    mask_line line;
    mt_detail_args details; /* with a steepness, the factor is the plane's detail */
    mt_image origins;
    GArray *patches;
} borrowed_plane;

/* Once the members up to `details` are set. */
void borrowed_plane_commit(borrowed_plane *self, mt_piece *piece);
void borrowed_plane_multiply(const borrowed_plane *self, const layers *l, mt_image mask);
