/* The lens corrections in Sony's, Fujifilm's and Olympus's own tags. */
#pragma once

#include "imageio/exif.h"
#include "metol/photo.h"

/* Tags that do not fit together count as none, as they do in darktable. */
mt_lens_notes mt_lens_notes_read(const mt_exif *exif);
