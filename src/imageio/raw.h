/* Raw files, through LibRaw. */
#pragma once

#include "imageio/exif.h"
#include "metol/iop.h"

/* What tells one camera mode from another, and which of LibRaw's values come from the file. */
typedef struct {
    gboolean is_dng;
    int bits;
    int iso;
    gboolean white_from_file;
    mt_rect maker_crop; /* the picture that the camera's own software shows; may be empty */
} mt_raw_traits;

/* Fills the photo with its pixels and with LibRaw's description of them. */
gboolean mt_raw_decode(mt_photo *photo, const char *path, const mt_exif *exif,
                       mt_raw_traits *traits, GError **error);
/* Only the camera, by the names that decoding gives. Free them with g_free. False if LibRaw does
 * not know the file. */
gboolean mt_raw_identify(const char *path, char **make, char **model, double *iso);
