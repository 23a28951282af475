/* From the nodes on the sensor to stamps in the module's input. */
#pragma once

#include "metol/piece.h"

#include "liquify.h"
#include "params.h"

/* The piece owns it. */
typedef struct {
    const liquify_stamp *list; /* those that touch the picture */
    const mt_rect *boxes;      /* their squares as darktable rounds them, up to a pixel off */
    int count;
    mt_image falloffs; /* their tables, in one row; each falls from 1 to 0 */
} stamps;

gboolean stamps_init(stamps *self, mt_piece *piece, const params *p, GError **error);

static inline mt_rect stamp_square(const liquify_stamp *stamp)
{
    return mt_rect_grow((mt_rect){stamp->x, stamp->y, 1, 1}, stamp->radius, stamp->radius);
}
