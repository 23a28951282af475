/* The other pictures that a module's parameters name. */
#pragma once

#include "metol/types.h"

G_BEGIN_DECLS

/* ---- An ordinary picture: JPEG, PNG, TIFF or PFM ---- */

/* Whether the file begins as such a picture does. */
gboolean mt_is_picture_file(const char *path);

/* Reads the samples as they are stored, without turning them or applying a profile: grey or RGB,
 * perhaps with alpha as a further channel. On success, free pixels->data with g_free(). */
gboolean mt_picture_read_pixels(const char *path, mt_pixels *pixels, GError **error);

/* ---- A second photo, with its edit ---- */

typedef struct {
    const char *path;
    int width, height; /* it is scaled up or down to fit these */
    /* Names of modules that end with NULL, or NULL. The first run although they come after the
     * piece. The second never run if the photo is the piece's own. */
    const char *const *kept, *const *dropped_from_same;
} mt_second_photo;

/* For commit_params(): develops a photo by its sidecar, or the piece's own by the present edit,
 * without the modules that come after the piece. `pixels` gets 8-bit samples with the channels of
 * mt_pipe_get_size(), which last until the result is released with g_bytes_unref(). */
GBytes *mt_piece_develop(mt_piece *piece, const mt_second_photo *wanted, mt_pixels *pixels,
                         GError **error);

G_END_DECLS
