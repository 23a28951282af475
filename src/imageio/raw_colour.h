/* A raw's colour matrix and white balance, with darktable's stand-ins for those that it lacks. */
#pragma once

#include "imageio/decoder.h"

/* Returns NULL, or the name of what had to be guessed. All else of the photo is filled in. */
const char *mt_raw_take_colour(mt_photo *photo, const mt_raw *raw);
