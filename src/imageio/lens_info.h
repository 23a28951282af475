/* What a photo's metadata says of its lens, as darktable reads it. */
#pragma once

#include "imageio/exif.h"
#include "metol/photo.h"

/* Leaves the fields that a DNG's opcodes fill. */
void mt_lens_info_read(mt_lens_info *lens, const mt_exif *exif);
