/* The name that darktable gives a photo's lens, by which Lensfun then finds it. */
#pragma once

#include "imageio/exif.h"

/* Empty if the file names none. Free with g_free. */
char *mt_lens_name(const mt_exif *exif);
