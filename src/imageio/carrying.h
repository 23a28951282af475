/* A photo's metadata, made fit for an export of it. */
#pragma once

#include "imageio/exif.h"
#include "imageio/shot_time.h"

G_BEGIN_DECLS

typedef struct {
    int width, height;
    double resolution;
    gboolean is_srgb;
    unsigned omit;            /* of the photo's own metadata; see carried_names.h */
    GBytes *descriptions;     /* the export's XMP, which is newer than that; or NULL */
    const mt_shot_time *time; /* if it corrects the camera's, or NULL */
} mt_destination;

/* Each is NULL if there is nothing to carry. See mt_blocks for their forms. */
GBytes *mt_carry_exif(const mt_exif *exif, const mt_destination *destination);
GBytes *mt_carry_iptc(const mt_exif *exif, const mt_destination *destination);
/* These still hold all that the file does. */
GBytes *mt_carry_xmp(const mt_exif *exif);
GBytes *mt_carry_iptc_as_xmp(const mt_exif *exif);

G_END_DECLS
