/* Pictures in memory, for the tests. */
#pragma once

#include "imageio/picture.h"

/* Red, green or blue, with 1 as white. A grey picture has them equal. */
double picture_value(const mt_pixels *pixels, int x, int y, int channel);
/* Rounds to 8 bits, as an export does. */
gboolean picture_quantise(const mt_pixels *from, mt_picture *to, GError **error);
/* The number of pixels whose bits differ; all of them if the shapes do. */
gint64 picture_count_differences(const mt_pixels *a, const mt_pixels *b);
/* In the format that the extension names, replacing any file. */
gboolean picture_write(const mt_pixels *pixels, const char *path, GError **error);
