/* What a photo's file says besides its pixels. */
#pragma once

#include "imageio/exif.h"
#include "metol/iop.h"
#include "metol/metol.h"

struct mt_metadata {
    mt_exif *exif;
    mt_photo_info info;
    char *make, *model, *lens;
    GBytes *sidecar; /* or NULL */
};

/* Describes a photo that is otherwise complete. Takes `exif`. */
mt_metadata *mt_metadata_new(const mt_photo *photo, mt_exif *exif);
