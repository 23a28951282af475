/* An ordinary picture as a photo. */
#pragma once

#include "common/log.h"
#include "imageio/exif.h"
#include "imageio/picture.h"

/* Whether a file is a JPEG, PNG, TIFF or PFM, and not a raw that shares their first bytes.
 * `name` is the one that its user knows. */
gboolean mt_is_picture(const char *path, const char *name, const mt_exif *exif);
gboolean mt_picture_decode(mt_photo *photo, const char *path, const mt_exif *exif,
                           mt_budget *budget, const mt_logger *logger, GError **error);
/* Takes the picture's pixels. */
gboolean mt_picture_adopt(mt_photo *photo, mt_picture *picture, const mt_exif *exif,
                          const mt_logger *logger, GError **error);
