/* The samples of a floating-point DNG. LibRaw reads uncompressed ones only from version 0.21, and
 * deflated ones only if it was built with zlib, which Debian's is not. */
#pragma once

#include "metol/metol.h"

/* Free pixels->data with g_free, also on failure. */
gboolean mt_dng_read_floats(const char *path, mt_pixels *pixels, GError **error);
