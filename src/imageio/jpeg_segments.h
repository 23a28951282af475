/* Metadata in JPEG's application segments. Each holds under 64 kB, and an XMP packet past that goes
 * on in an extension, as part 3 of Adobe's XMP specification says. */
#pragma once

#include "imageio/encoder.h"

#include <jpeglib.h>

/* libjpeg's errors jump out of these. */
void mt_jpeg_write_segments(struct jpeg_compress_struct *encoder, const mt_blocks *blocks);
/* From the saved APP1 segments. NULL if there is none. */
GBytes *mt_jpeg_read_extension(const struct jpeg_decompress_struct *decoder);
