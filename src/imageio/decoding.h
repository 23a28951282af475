/* The choice of a decoder for a raw file. As in darktable, RawSpeed takes all but CR3. LibRaw takes
 * that, and whatever RawSpeed lacks. */
#pragma once

#include "common/context.h"
#include "imageio/decoder.h"
#include "imageio/exif.h"

typedef enum {
    MT_RAW_OTHER,
    MT_RAW_CR3,
    MT_RAW_DNG,
    MT_RAW_JXL_DNG,
} mt_raw_kind;

mt_raw_kind mt_raw_kind_of(const char *path, const mt_exif *exif);
gboolean mt_raw_decode(mt_raw *raw, const mt_context *context, const char *path,
                       const mt_exif *exif, mt_budget *budget, GError **error);
/* Of the mosaic in a file, or 0 if it has none. It decodes nothing. */
int mt_raw_mosaic_width(const char *path);
