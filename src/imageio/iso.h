/* A photo's ISO speed, as darktable reads it. Noise profiles and demosaicing go by it. */
#pragma once

#include "imageio/exif.h"

/* 0 if the file has none. */
double mt_iso_of(const mt_exif *exif);
