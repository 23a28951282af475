/* libtiff finds the blocks, but knows neither 24-bit floats nor two of DNG's three predictors. */
#include "imageio/dng_floats.h"

#include <tiffio.h>
#include <zlib.h>

#include "common/error.h"
#include "common/pixels.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFClose)

/* Of the tiles or strips. */
typedef struct {
    guint32 width, height;
    int channels, bytes;
    int lag; /* the pixels between a byte and the one that predicts it; 0 without a predictor */
    gboolean is_deflated, is_big_endian;
} layout;

static int short_tag(TIFF *tiff, guint32 tag, guint16 otherwise)
{
    TIFFGetField(tiff, tag, &otherwise);
    return otherwise;
}

/* It is the first picture, or lies below a preview. */
static gboolean seek_raw(TIFF *tiff)
{
    guint16 count = 0;
    guint64 *listed = NULL;
    TIFFGetField(tiff, TIFFTAG_SUBIFD, &count, &listed);
    g_autofree guint64 *offsets = g_memdup2(listed, count * sizeof *listed);
    guint32 kind = 0;
    for (int i = 0; TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind) && kind != 0; i++)
        if (i == count || !TIFFSetSubDirectory(tiff, offsets[i]))
            return FALSE;
    return TRUE;
}

static gboolean describe(TIFF *tiff, mt_rect picture, layout *l)
{
    const int compression = short_tag(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    const int bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE, 0);
    *l = (layout){picture.width,
                  picture.height,
                  short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL, 1),
                  bits / 8,
                  .is_deflated = compression == COMPRESSION_ADOBE_DEFLATE,
                  .is_big_endian = TIFFIsBigEndian(tiff)};
    TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &l->width);
    TIFFGetField(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &l->height);
    if (!TIFFIsTiled(tiff))
        l->height = MIN(l->height, (guint32)picture.height);
    const int predictor = l->is_deflated ? short_tag(tiff, TIFFTAG_PREDICTOR, 1) : 1;
    l->lag = predictor == PREDICTOR_FLOATINGPOINT ? 1
             : predictor == 34894                 ? 2
             : predictor == 34895                 ? 4
                                                  : 0;
    return (l->is_deflated || compression == COMPRESSION_NONE) && (l->lag || predictor == 1) &&
           (bits == 16 || bits == 24 || bits == 32) && (l->channels == 1 || l->channels == 3) &&
           (l->channels == 1 || short_tag(tiff, TIFFTAG_PLANARCONFIG, 1) == PLANARCONFIG_CONTIG) &&
           l->width && l->height && mt_check_size(l->width, l->height, NULL);
}

/* Moves the fields of a 16-bit or 24-bit float to their places; a product then rebiases it. */
static float widen(guint32 word, int bytes)
{
    if (bytes == 4)
        return mt_bits_float((int)word);
    const guint32 sign = 1U << (8 * bytes - 1), magnitude = word & ~sign;
    const float value = bytes == 2 ? mt_bits_float((int)(magnitude << 13)) * 0x1p112f
                                   : mt_bits_float((int)(magnitude << 7)) * 0x1p64f;
    return word & sign ? -value : value;
}

/* A predicted row holds differences: of all first bytes, then of all second bytes, and so on. */
static void decode_row(const layout *l, guint8 *row, float *values, int count)
{
    const int length = (int)l->width * l->channels, distance = l->lag * l->channels;
    for (int i = distance; l->lag && i < length * l->bytes; i++)
        row[i] += row[i - distance];
    for (int i = 0; i < count; i++) {
        guint32 word = 0;
        for (int k = 0; k < l->bytes; k++)
            word =
                word << 8 | row[l->lag ? k * length + i
                                       : i * l->bytes + (l->is_big_endian ? k : l->bytes - 1 - k)];
        values[i] = widen(word, l->bytes);
    }
}

static gboolean read_block(TIFF *tiff, const layout *l, guint32 index, const mt_pixels *part)
{
    const gsize row_size = (gsize)l->width * l->channels * l->bytes;
    uLongf size = row_size * l->height;
    g_autofree guint8 *inflated = l->is_deflated ? g_try_malloc(size) : NULL;
    g_autofree guint8 *stored = NULL;
    tmsize_t length = -1;
#pragma omp critical(mt_dng_floats)
    {
        const tmsize_t most = (tmsize_t)MIN(TIFFGetStrileByteCount(tiff, index), 2 * size + 1024);
        if ((stored = g_try_malloc(most)))
            length =
                (TIFFIsTiled(tiff) ? TIFFReadRawTile : TIFFReadRawStrip)(tiff, index, stored, most);
    }
    if (length < 0 ||
        (l->is_deflated && (!inflated || uncompress(inflated, &size, stored, length) != Z_OK)) ||
        (l->is_deflated ? size : (gsize)length) < row_size * part->height)
        return FALSE;
    MT_FOR_EACH_ROW (*part, y)
        decode_row(l, (l->is_deflated ? inflated : stored) + (y - part->y) * row_size,
                   mt_pixels_at(part, part->x, y), part->width * l->channels);
    return TRUE;
}

gboolean mt_dng_read_floats(const char *path, mt_pixels *pixels, GError **error)
{
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    g_autoptr(TIFF) tiff = TIFFOpen(path, "rmc");
    guint32 width = 0, height = 0;
    if (!tiff || !seek_raw(tiff) || !TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width) ||
        !TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height) || !width || !height)
        return mt_fail(error, MT_ERROR_INPUT, "'%s' is truncated or damaged", path);
    if (!mt_check_size(width, height, error))
        return FALSE;
    const mt_rect all = {0, 0, (int)width, (int)height};
    layout l;
    if (!describe(tiff, all, &l))
        return mt_fail(error, MT_ERROR_UNSUPPORTED,
                       "'%s' stores its floats neither plainly nor deflated, as DNG 1.4 does",
                       path);
    if (!mt_pixels_allocate(pixels, all, l.channels, MT_SAMPLE_FLOAT, error))
        return FALSE;
    const int across = (int)((width - 1) / l.width + 1), down = (int)((height - 1) / l.height + 1);
    gboolean is_whole = TRUE;
#pragma omp parallel for schedule(dynamic) reduction(&& : is_whole)
    for (int i = 0; i < across * down; i++) {
        const mt_rect block = {i % across * (int)l.width, i / across * (int)l.height, (int)l.width,
                               (int)l.height};
        const mt_pixels part = mt_pixels_crop(pixels, mt_rect_intersect(block, all));
        is_whole = is_whole && read_block(tiff, &l, i, &part);
    }
    return is_whole || mt_fail(error, MT_ERROR_INPUT, "'%s' is truncated or damaged", path);
}
