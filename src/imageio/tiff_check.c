#include "imageio/tiff_check.h"

#include <unistd.h>
#include <zlib.h>

#include "imageio/holes.h"

typedef struct {
    int descriptor;
    off_t from, to;
} extent;

/* The three bytes before the zeros that the extent ends in. `zeros` gets how many those are. */
static guint32 last_bytes(extent e, off_t *zeros)
{
    guint8 block[4096];
    off_t end = e.to;
    for (gboolean is_found = FALSE; end > e.from && !is_found;) {
        off_t size = MIN(end - e.from, (off_t)sizeof block);
        if (pread(e.descriptor, block, size, end - size) != size)
            break;
        for (; size > 0 && block[size - 1] == 0; size--)
            end--;
        is_found = size > 0;
    }
    *zeros = e.to - end;
    if (end - e.from < 3 || pread(e.descriptor, block, 3, end - 3) != 3)
        return 0;
    return block[0] << 16 | block[1] << 8 | block[2];
}

/* To its end, where zlib compares the checksum. */
static gboolean inflates(extent e)
{
    Bytef in[1 << 14], out[1 << 16];
    z_stream stream = {0};
    int status = inflateInit(&stream);
    while (status == Z_OK) {
        if (stream.avail_in == 0) {
            const ssize_t size =
                pread(e.descriptor, in, MIN(sizeof in, (gsize)(e.to - e.from)), e.from);
            stream.next_in = in;
            stream.avail_in = (uInt)MAX(size, 0);
            e.from += stream.avail_in;
        }
        stream.next_out = out;
        stream.avail_out = sizeof out;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END;
}

gboolean mt_tiff_block_is_whole(TIFF *tiff, guint32 index)
{
    enum {
        JPEG_END = 0xffd9,
        LZW_END = 257, /* in 9 to 12 bits, and then zeros up to a whole byte */
    };
    guint16 compression = COMPRESSION_NONE;
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &compression);
    const off_t from = (off_t)TIFFGetStrileOffset(tiff, index);
    const extent e = {TIFFFileno(tiff), from, from + (off_t)TIFFGetStrileByteCount(tiff, index)};
    off_t zeros;
    guint32 last;
    switch (compression) {
    case COMPRESSION_ADOBE_DEFLATE:
    case COMPRESSION_DEFLATE:
        last_bytes(e, &zeros);
        return (zeros < 4 && !mt_has_hole(e.descriptor, e.from, e.to)) || inflates(e);
    case COMPRESSION_LZW:
        last = last_bytes(e, &zeros);
        return zeros < 2 || (last && (last >> g_bit_nth_lsf(last, -1) & 511) == LZW_END);
    case COMPRESSION_JPEG:
        last = last_bytes(e, &zeros);
        return zeros == 0 || (last & 0xffff) == JPEG_END;
    default:
        return TRUE;
    }
}
