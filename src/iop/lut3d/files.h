/* Colour look-up tables in files: .cube, .3dl, and Hald's layout in a PNG. */
#pragma once

#include "kernels/image.h"
#include "metol/types.h"

typedef struct {
    int size;       /* nodes along an axis */
    mt_image nodes; /* one row, with red running fastest; the piece owns it */
    float low[3], high[3];
} colour_table;

gboolean colour_table_read(mt_piece *piece, const char *path, colour_table *table, GError **error);
