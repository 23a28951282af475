/* What a DNG says about itself (Adobe's DNG specification, 1.7.1). docs/cameras.md goes through its
 * tags and opcodes. */
#pragma once

#include "imageio/decoder.h"
#include "imageio/exif.h"

gboolean mt_dng_is_jxl(const mt_exif *exif);
/* The bytes that decoding takes at once, if that is far more than the picture; or 0. */
double mt_dng_decoding_size(const mt_exif *exif);
/* Refuses, before it is decoded, a file that is too large or uses a tag that Metol cannot follow.
 */
gboolean mt_dng_check(const char *path, const mt_exif *exif, GError **error);
/* Replaces the decoder's description in `raw` with the file's own, and gives the photo what only a
 * DNG has. If `has_samples`, it also does to them what the decoder left undone. An error's message
 * continues a sentence that begins with the file's name. */
gboolean mt_dng_describe(mt_photo *photo, mt_raw *raw, const mt_exif *exif, gboolean has_samples,
                         GError **error);
