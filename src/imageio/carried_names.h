/* The metadata that an export may carry. Whatever is not listed stays behind, since any program may
 * keep private text under names of its own. */
#pragma once

#include "metol/metol.h"

G_BEGIN_DECLS

/* Beside the values of mt_omit: the time of the shot, which a sidecar may have corrected. */
enum {
    MT_OMIT_TIME = 1 << 7
};

/* `space` is an XMP namespace, or the start of an Exiv2 key, such as "Exif.Photo". */
gboolean mt_is_carried(const char *space, const char *name, unsigned omit);

G_END_DECLS
