/* Colour tables that G'MIC has compressed into a few key colours. */
#pragma once

#include "files.h"

/* `bytes` has six rows of `count`: the input's red, green and blue, and then the output's. */
gboolean colour_table_expand(mt_piece *piece, const guint8 *bytes, int count, colour_table *table,
                             GError **error);
