/* A photo's metadata, made fit for an export of it. */
#pragma once

#include "imageio/exif.h"

G_BEGIN_DECLS

typedef struct {
    int width, height;
    gboolean is_srgb, omits_location;
    GBytes *descriptions; /* XMP whose position, author, rights and caption are newer; or NULL */
} mt_destination;

/* Each is NULL if there is nothing to carry. See mt_blocks for their forms. */
GBytes *mt_carry_exif(const mt_exif *exif, const mt_destination *destination);
GBytes *mt_carry_iptc(const mt_exif *exif, gboolean omits_location);
/* These still hold any location. */
GBytes *mt_carry_xmp(const mt_exif *exif);
GBytes *mt_carry_iptc_as_xmp(const mt_exif *exif);

/* Whether the name of an IPTC record or an XMP property speaks of a place. */
gboolean mt_names_location(const char *name);

G_END_DECLS
