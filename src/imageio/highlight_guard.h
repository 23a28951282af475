/* Camera modes that underexpose the raw to save its highlights. */
#pragma once

#include "imageio/exif.h"

/* The underexposure in EV, as darktable estimates it from the maker's notes. */
double mt_highlight_guard(const mt_exif *exif);
