/* darktable's crops, levels and matrices, from data/cameras.tsv. */
#pragma once

#include "imageio/raw.h"

/* Corrects LibRaw's description of the photo. A camera that the table lacks keeps it. */
gboolean mt_camera_table_describe(mt_photo *photo, const mt_exif *exif, const mt_raw_traits *traits,
                                  GError **error);
