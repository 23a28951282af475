/* Metadata in JPEG's application segments. Each holds under 64 kB, and an XMP packet past that goes
 * on in an extension, as part 3 of Adobe's XMP specification says. */
#pragma once

#include "imageio/encoder.h"

#include <jpeglib.h>

#define MT_XMP_SIGNATURE "http://ns.adobe.com/xap/1.0/"
/* A packet is these two, with descriptions between them. */
#define MT_XMP_OPENING                       \
    "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\">" \
    "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">"
#define MT_XMP_CLOSING "</rdf:RDF></x:xmpmeta>"

/* libjpeg's errors jump out of these. */
void mt_jpeg_write_segments(struct jpeg_compress_struct *encoder, const mt_blocks *blocks);
/* From the saved APP1 segments. NULL if there is none. */
GBytes *mt_jpeg_read_extension(const struct jpeg_decompress_struct *decoder);
