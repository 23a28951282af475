/* libtiff stops decompressing once it has a block's pixels, even if it made them of zeros. */
#pragma once

#include <glib.h>
#include <tiffio.h>

/* Whether a strip or a tile ends as its compression prescribes. */
gboolean mt_tiff_block_is_whole(TIFF *tiff, guint32 index);
