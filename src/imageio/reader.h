/* A reader of pictures that is a plugin in lib/metol/readers, so that its library is loaded only
 * for a file in its format. It may use as many threads as OpenMP would. */
#pragma once

#include "imageio/picture.h"

G_BEGIN_DECLS

typedef struct {
    /* As the readers of picture.h. */
    gboolean (*read)(GBytes *file, mt_picture *picture, GError **error);
    /* Optional, where Exiv2 falls short. Gives a TIFF structure and a packet, if there are any. */
    void (*read_metadata)(GBytes *file, GBytes **exif, GBytes **xmp);
} mt_reader;

__attribute__((visibility("default"))) extern const mt_reader mt_optional_reader;

G_END_DECLS
