/* Old versions of drawn shapes. */
#pragma once

#include "metol/types.h"

enum {
    MT_SHAPE_VERSION = 6
};

/* The bytes of a shape whose struct has grown since that version, and G_MAXSIZE for any other. */
gsize mt_shape_old_size(mt_shape_kind kind, int version);
/* The points already have their current size. */
void mt_shape_lift(mt_shape *shape, int version, const mt_photo *photo);
