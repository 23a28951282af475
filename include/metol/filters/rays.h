/* The mask of a retouched path or brush stroke. Healing depends on the very pixels at its rim, so
 * it is drawn as darktable draws it: as rays between whole pixels, from the curve to its border. */
#pragma once

#include "metol/filters/origins.h"

typedef struct mt_rays mt_rays;

/* They live as long as the piece. `bounds` gets their extent in its input. */
const mt_rays *mt_rays_new(mt_piece *piece, const mt_shape *shape, mt_bounds *bounds);
/* Into a zeroed table. */
void mt_rays_draw(const mt_rays *self, mt_image mask);
