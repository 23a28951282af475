/* A raw file as a photo. */
#pragma once

#include "common/context.h"
#include "imageio/budget.h"
#include "imageio/exif.h"

/* Fills the photo with its pixels and their description. */
gboolean mt_raw_open(mt_photo *photo, const mt_context *context, const char *path,
                     const mt_exif *exif, mt_budget *budget, GError **error);
