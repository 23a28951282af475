/* The name that darktable gives a photo's lens, by which Lensfun then finds it. */
#pragma once

#include "imageio/exif.h"

/* Begins the name of a lens of which only the range is known: "Unnamed 14-20mm F2". */
#define MT_UNNAMED_LENS "Unnamed "

/* Empty if the file names none. Free with g_free. */
char *mt_lens_name(const mt_exif *exif);
