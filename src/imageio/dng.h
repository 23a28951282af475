/* What a DNG says about itself (Adobe's DNG specification, 1.6). */
#pragma once

#include "imageio/exif.h"
#include "metol/iop.h"

/* Sets the photo's crop, colour matrix, linear limit and gain maps. */
void mt_dng_describe(mt_photo *photo, const mt_exif *exif);
gboolean mt_dng_has_floats(const mt_exif *exif);
