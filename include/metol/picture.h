/* Reading an ordinary picture that a module's parameters name: JPEG, PNG, TIFF or PFM. */
#pragma once

#include "metol/types.h"

G_BEGIN_DECLS

/* Whether the file begins as such a picture does. */
gboolean mt_is_picture_file(const char *path);

/* Reads the samples as they are stored, without turning them or applying a profile: grey or RGB,
 * perhaps with alpha as a further channel. On success, free pixels->data with g_free(). */
gboolean mt_picture_read_pixels(const char *path, mt_pixels *pixels, GError **error);

G_END_DECLS
