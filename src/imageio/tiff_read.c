/* Reading TIFF: strips or tiles, interleaved or planar, grey, RGB, YCbCr or a palette, with whole
 * numbers of 1 to 32 bits or floats of 16 to 64. */
#include "imageio/picture.h"

#include <errno.h>
#include <omp.h>
#include <string.h>
#include <tiffio.h>

#include "imageio/tiff_check.h"
#include "metol/error.h"
#include "metol/pixels.h"
#include "metol/rect.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFClose)

typedef struct {
    TIFF *tiff;
    guint32 width, height;
    int bits, format, photometric;
    int samples; /* of a pixel in the file */
    int colours; /* how many of them are not extra */
    gboolean planar, has_alpha, premultiplied;
    guint16 *palette[3];
    double white; /* a sample's value at full intensity */
} source;

/* A strip or a tile, decoded. */
typedef struct {
    mt_rect rect;
    int first_sample, samples;
    guint8 *bytes;
    gsize row_size;
} block;

static gboolean fail_damaged(GError **error)
{
    return mt_fail(error, MT_ERROR_INPUT, "a truncated or damaged TIFF");
}

/* ---- Tags ---- */

static int short_tag(TIFF *tiff, guint32 tag)
{
    guint16 value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

/* Many programs write alpha as a lone extra sample without saying what it is. */
static void describe_alpha(source *s)
{
    guint16 count = 0, *kinds = NULL;
    TIFFGetField(s->tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    const int kind = count ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
    s->has_alpha = s->samples == s->colours + 1 ||
                   (s->samples > s->colours && kind != EXTRASAMPLE_UNSPECIFIED);
    s->premultiplied = s->has_alpha && kind == EXTRASAMPLE_ASSOCALPHA;
}

static gboolean describe_colours(source *s, GError **error)
{
    const int compression = short_tag(s->tiff, TIFFTAG_COMPRESSION);
    if (!TIFFIsCODECConfigured(compression))
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "libtiff lacks compression %d", compression);
    if (s->photometric == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG && !s->planar &&
        TIFFSetField(s->tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
        s->photometric = PHOTOMETRIC_RGB;

    switch (s->photometric) {
    case PHOTOMETRIC_PALETTE:
        s->colours = 1;
        return (s->bits <= 16 && s->format == SAMPLEFORMAT_UINT &&
                TIFFGetField(s->tiff, TIFFTAG_COLORMAP, &s->palette[0], &s->palette[1],
                             &s->palette[2])) ||
               fail_damaged(error);
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
        s->colours = 1;
        return TRUE;
    case PHOTOMETRIC_RGB:
    case PHOTOMETRIC_YCBCR:
        s->colours = 3;
        return s->samples >= 3 || fail_damaged(error);
    case PHOTOMETRIC_SEPARATED:
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol does not read CMYK");
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
    case PHOTOMETRIC_ITULAB:
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol does not read Lab");
    default:
        return mt_fail(error, MT_ERROR_UNSUPPORTED,
                       "Metol does not read TIFF's photometric interpretation %d", s->photometric);
    }
}

static gboolean describe(source *s, GError **error)
{
    TIFFGetField(s->tiff, TIFFTAG_IMAGEWIDTH, &s->width);
    TIFFGetField(s->tiff, TIFFTAG_IMAGELENGTH, &s->height);
    s->bits = short_tag(s->tiff, TIFFTAG_BITSPERSAMPLE);
    s->format = short_tag(s->tiff, TIFFTAG_SAMPLEFORMAT);
    s->photometric = short_tag(s->tiff, TIFFTAG_PHOTOMETRIC);
    s->samples = short_tag(s->tiff, TIFFTAG_SAMPLESPERPIXEL);
    s->planar = short_tag(s->tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const gboolean is_float = s->format == SAMPLEFORMAT_IEEEFP;
    if (is_float ? s->bits != 16 && s->bits != 32 && s->bits != 64
                 : s->format > SAMPLEFORMAT_VOID || s->bits < 1 || (s->bits > 16 && s->bits != 32))
        return mt_fail(error, MT_ERROR_UNSUPPORTED,
                       "Metol does not read TIFF's sample format %d with %d bits", s->format,
                       s->bits);
    s->white = is_float ? 1 : ldexp(1, s->bits) - 1;
    if (!describe_colours(s, error))
        return FALSE;
    describe_alpha(s);
    return TRUE;
}

/* ---- Samples ---- */

static double from_half(guint16 half)
{
    const int exponent = half >> 10 & 31, fraction = half & 1023;
    const double special = fraction ? NAN : INFINITY;
    const double finite = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    return (half >> 15 ? -1 : 1) * (exponent == 31 ? special : finite);
}

/* libtiff has put words into the host's byte order. Odd depths are packed from the top bit. */
static guint32 whole_number_at(const guint8 *row, gsize index, int bits)
{
    if (bits == 8)
        return row[index];
    if (bits == 16)
        return ((const guint16 *)row)[index];
    if (bits == 32)
        return ((const guint32 *)row)[index];
    guint32 value = 0;
    for (gsize bit = index * bits; bit < (index + 1) * bits; bit++)
        value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    return value;
}

/* Signed numbers are shifted, so that the least is black. */
static double sample_at(const source *s, const guint8 *row, gsize index)
{
    if (s->format == SAMPLEFORMAT_INT)
        return whole_number_at(row, index, s->bits) ^ 1U << (s->bits - 1);
    if (s->format != SAMPLEFORMAT_IEEEFP)
        return whole_number_at(row, index, s->bits);
    if (s->bits == 16)
        return from_half(((const guint16 *)row)[index]);
    return s->bits == 32 ? ((const float *)row)[index] : ((const double *)row)[index];
}

static double get(const mt_pixels *pixels, const void *pixel, int c)
{
    if (pixels->type == MT_SAMPLE_FLOAT)
        return ((const float *)pixel)[c];
    return pixels->type == MT_SAMPLE_U8 ? ((const guint8 *)pixel)[c] / 255.0
                                        : ((const guint16 *)pixel)[c] / 65535.0;
}

static void put(const mt_pixels *pixels, void *pixel, int c, double value)
{
    if (pixels->type == MT_SAMPLE_U8)
        ((guint8 *)pixel)[c] = (guint8)(MIN(value, 1) * 255 + 0.5);
    else if (pixels->type == MT_SAMPLE_U16)
        ((guint16 *)pixel)[c] = (guint16)(MIN(value, 1) * 65535 + 0.5);
    else
        ((float *)pixel)[c] = (float)value;
}

static void put_sample(const source *s, const mt_pixels *pixels, void *pixel, int sample,
                       double value)
{
    if (sample == s->colours && s->has_alpha)
        put(pixels, pixel, pixels->channels - 1, value / s->white);
    else if (sample == 0 && s->palette[0])
        for (int c = 0; c < 3; c++)
            put(pixels, pixel, c, s->palette[c][(int)value] / 65535.0);
    else if (sample < s->colours)
        put(pixels, pixel, sample,
            s->photometric == PHOTOMETRIC_MINISWHITE ? 1 - value / s->white : value / s->white);
}

static gboolean is_stored_as_wanted(const source *s, const block *b, const mt_pixels *pixels)
{
    return b->samples == pixels->channels && s->bits == 8 * (int)mt_sample_size(pixels->type) &&
           s->format == (s->bits == 32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT) &&
           (s->photometric == PHOTOMETRIC_RGB || s->photometric == PHOTOMETRIC_MINISBLACK) &&
           b->samples == s->samples;
}

static void unpack(const source *s, const block *b, const mt_pixels *pixels)
{
    const mt_pixels part =
        mt_pixels_crop(pixels, mt_rect_intersect(b->rect, mt_pixels_rect(pixels)));
    MT_FOR_EACH_ROW (part, y) {
        const guint8 *row = b->bytes + (y - part.y) * b->row_size;
        if (is_stored_as_wanted(s, b, pixels)) {
            memcpy(mt_pixels_at(&part, part.x, y), row, mt_pixels_row_size(&part));
            continue;
        }
        for (int i = 0; i < part.width; i++)
            for (int k = 0; k < b->samples; k++)
                put_sample(s, pixels, mt_pixels_at(&part, part.x + i, y), b->first_sample + k,
                           sample_at(s, row, (gsize)i * b->samples + k));
    }
}

static void undo_premultiplication(const mt_pixels *pixels)
{
    MT_FOR_EACH_ROW (*pixels, y)
        for (int x = 0; x < pixels->width; x++) {
            void *pixel = mt_pixels_at(pixels, x, y);
            const double alpha = get(pixels, pixel, pixels->channels - 1);
            for (int c = 0; c < pixels->channels - 1 && alpha > 0; c++)
                put(pixels, pixel, c, get(pixels, pixel, c) / alpha);
        }
}

/* ---- Blocks ---- */

static guint32 block_count(TIFF *tiff)
{
    return TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
}

/* Each thread has a block as it is stored and as it is decoded, and a list of all blocks. */
static double buffers_size(const source *s)
{
    const guint32 count = block_count(s->tiff);
    double stored = 0;
    for (guint32 i = 0; i < count; i++)
        stored = MAX(stored, (double)TIFFGetStrileByteCount(s->tiff, i));
    const double own = stored + 2.0 * sizeof(guint64) * count +
                       (double)(TIFFIsTiled(s->tiff) ? TIFFTileSize : TIFFStripSize)(s->tiff);
    return s->photometric == PHOTOMETRIC_YCBCR
               ? own + (double)sizeof(guint32) * s->width * s->height
               : own * MIN(count, (guint32)omp_get_max_threads());
}

static gboolean read_block(const source *s, const block *b)
{
    TIFF *tiff = s->tiff;
    const guint16 plane = (guint16)b->first_sample;
    const gboolean tiled = TIFFIsTiled(tiff);
    const guint32 index = tiled ? TIFFComputeTile(tiff, b->rect.x, b->rect.y, 0, plane)
                                : TIFFComputeStrip(tiff, b->rect.y, plane);
    return (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index, b->bytes, -1) >= 0 &&
           mt_tiff_block_is_whole(tiff, index);
}

/* This thread's share of the blocks, which are all like `b`. A handle holds the state of its
 * decompressor, so each thread opens its own. */
static gboolean read_share(const char *path, block b, int across, int down, const mt_pixels *pixels)
{
    g_autoptr(TIFF) tiff = TIFFOpen(path, "rm");
    source s = {tiff};
    g_autofree guint8 *bytes = b.bytes =
        tiff && describe(&s, NULL)
            ? g_try_malloc0(TIFFIsTiled(tiff) ? TIFFTileSize(tiff) : TIFFStripSize(tiff))
            : NULL;
    gboolean is_whole = bytes != NULL;
#pragma omp for schedule(dynamic)
    for (int i = 0; i < across * down; i++) {
        b.rect.x = i % across * b.rect.width;
        b.rect.y = i / across * b.rect.height;
        for (b.first_sample = 0; is_whole && b.first_sample < s.colours + s.has_alpha;
             b.first_sample += b.samples)
            if ((is_whole = read_block(&s, &b)))
                unpack(&s, &b, pixels);
    }
    return is_whole;
}

static gboolean read_blocks(const source *s, const mt_pixels *pixels, GError **error)
{
    const gboolean tiled = TIFFIsTiled(s->tiff);
    guint32 width = s->width, height = s->height;
    if (tiled)
        TIFFGetField(s->tiff, TIFFTAG_TILEWIDTH, &width);
    TIFFGetField(s->tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &height);
    height = tiled ? height : MIN(height, s->height);
    if (!width || !height || !mt_check_size(width, height, NULL))
        return fail_damaged(error);

    const block first = {{0, 0, (int)width, (int)height},
                         .samples = s->planar ? 1 : s->samples,
                         .row_size = tiled ? TIFFTileRowSize(s->tiff) : TIFFScanlineSize(s->tiff)};
    const int across = (int)((s->width - 1) / width + 1),
              down = (int)((s->height - 1) / height + 1);
    gboolean is_whole = TRUE, had_memory = TRUE;
#pragma omp parallel num_threads(MIN(across *down, omp_get_max_threads())) \
    reduction(&& : is_whole, had_memory)
    {
        errno = 0;
        is_whole = read_share(TIFFFileName(s->tiff), first, across, down, pixels);
        had_memory = is_whole || errno != ENOMEM;
    }
    if (!had_memory)
        return mt_fail(error, MT_ERROR_LIMIT, "there is no memory to decode it");
    return is_whole || fail_damaged(error);
}

/* libtiff undoes the subsampling. Asking for the file's own orientation leaves it as stored. */
static gboolean read_ycbcr(const source *s, const mt_pixels *pixels, GError **error)
{
    const gsize count = (gsize)s->width * s->height;
    g_autofree guint32 *packed = g_try_new(guint32, count);
    if (!packed || !TIFFReadRGBAImageOriented(s->tiff, s->width, s->height, packed,
                                              short_tag(s->tiff, TIFFTAG_ORIENTATION), TRUE))
        return fail_damaged(error);
    for (guint32 i = 0; i < block_count(s->tiff); i++)
        if (!mt_tiff_block_is_whole(s->tiff, i))
            return fail_damaged(error);
    for (gsize i = 0; i < count; i++)
        for (int c = 0; c < pixels->channels; c++)
            put(pixels, mt_pixels_at(pixels, (int)(i % s->width), (int)(i / s->width)), c,
                (packed[i] >> 8 * c & 255) / 255.0);
    return TRUE;
}

static gboolean has_more_pages(TIFF *tiff)
{
    while (TIFFReadDirectory(tiff)) {
        guint32 kind = 0;
        TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
        if (!(kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
            return TRUE;
    }
    return FALSE;
}

static mt_sample_type type_for(const source *s)
{
    if (s->format == SAMPLEFORMAT_IEEEFP || s->bits > 16)
        return MT_SAMPLE_FLOAT;
    return s->bits > 8 ? MT_SAMPLE_U16 : MT_SAMPLE_U8;
}

static gboolean read_pixels(const source *s, const mt_pixels *pixels, GError **error)
{
    if (!(s->photometric == PHOTOMETRIC_YCBCR ? read_ycbcr : read_blocks)(s, pixels, error))
        return FALSE;
    if (s->premultiplied)
        undo_premultiplication(pixels);
    return TRUE;
}

static gboolean decode(TIFF *tiff, mt_picture *picture, GError **error)
{
    source s = {tiff};
    if (!describe(&s, error) ||
        !mt_picture_allocate(picture, s.width, s.height,
                             (s.palette[0] ? 3 : s.colours) + s.has_alpha, type_for(&s), error) ||
        (mt_picture_is_admitted(picture, buffers_size(&s)) &&
         !read_pixels(&s, &picture->pixels, error)))
        return FALSE;

    void *icc;
    guint32 icc_size;
    if (TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &icc_size, &icc))
        picture->icc = g_bytes_new(icc, icc_size);
    picture->orientation = short_tag(tiff, TIFFTAG_ORIENTATION);
    picture->has_more_pages = has_more_pages(tiff);
    return TRUE;
}

gboolean mt_read_tiff(FILE *file, mt_picture *picture, GError **error)
{
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    TIFF *tiff = TIFFFdOpen(fileno(file), picture->path, "rm");
    if (!tiff)
        return fail_damaged(error);
    const gboolean done = decode(tiff, picture, error);
    TIFFCleanup(tiff);
    return done;
}
