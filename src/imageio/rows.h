#pragma once

#include <string.h>

#include "metol/pixels.h"

/* Into the same place of pixels of the same kind. */
static inline void mt_copy_rows(const mt_pixels *from, const mt_pixels *to)
{
    MT_FOR_EACH_ROW (*from, y)
        memcpy(mt_pixels_at(to, from->x, y), mt_pixels_at(from, from->x, y),
               mt_pixels_row_size(from));
}
