/* One shape with its tool, and the change that it makes. */
#pragma once

#include "metol/filters/spot.h"

#include "params.h"

typedef struct {
    form form;
    mt_spot outline;
    mt_image mask; /* of its rays, while it is worked on */
    float opacity;
    mt_rect area, source; /* the same for a tool without a source */
    mt_image patch;       /* to be added to the picture */
} spot;

/* False if it changes nothing. */
gboolean spot_place(spot *self, mt_piece *piece, const mt_shape *shape);
/* From the layer's pixels at its area and its source, which are used up, fills its patch. */
void spot_work(const spot *self, mt_tile *tile, mt_target target, mt_image origins, mt_image before,
               mt_image source);
