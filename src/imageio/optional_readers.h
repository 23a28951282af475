/* The formats whose readers are plugins; see reader.h. */
#pragma once

#include "imageio/picture.h"

enum {
    MT_MAGIC_SIZE = 32
};

/* Whether a file that begins with these bytes, padded with zeros, is in one of them. */
gboolean mt_is_optional_format(const char magic[MT_MAGIC_SIZE]);
gboolean mt_read_optional(FILE *file, mt_picture *picture, GError **error);
