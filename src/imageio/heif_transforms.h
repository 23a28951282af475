/* How a HEIF or an AVIF wants its primary picture cropped and turned. libheif tells that only from
 * 1.16 on, and darktable's edits need the picture unturned. */
#pragma once

#include "metol/pixels.h"

typedef struct {
    mt_rect crop;    /* within the picture, and never empty */
    int orientation; /* Exif's number */
} mt_heif_transforms;

mt_heif_transforms mt_heif_transforms_read(GBytes *file, mt_rect picture);
