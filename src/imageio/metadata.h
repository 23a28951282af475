/* What a photo's file says besides its pixels. */
#pragma once

#include "imageio/budget.h"
#include "imageio/exif.h"
#include "metol/metol.h"

struct mt_metadata {
    mt_exif *exif;
    mt_photo_info info;
    char *make, *model, *lens;
    char *path;         /* of an opened photo, or its name if it came from memory; or NULL */
    GBytes *sidecar;    /* or NULL */
    mt_budget decoding; /* if that was exceeded, the photo's pixels were never filled */
};

/* Describes a photo that is otherwise complete. Takes `exif`. */
mt_metadata *mt_metadata_new(const mt_photo *photo, mt_exif *exif);
