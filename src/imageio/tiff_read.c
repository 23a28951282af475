/* Reading TIFF: grey or RGB, in strips, with 8 or 16 bits or floats. */
#include "imageio/picture.h"

#include <tiffio.h>

#include "common/error.h"
#include "common/pixels.h"

static int short_tag(TIFF *tiff, guint32 tag)
{
    guint16 value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static gboolean decode(TIFF *tiff, mt_picture *picture, GError **error)
{
    const int bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE);
    const int photometric = short_tag(tiff, TIFFTAG_PHOTOMETRIC);
    const int format = short_tag(tiff, TIFFTAG_SAMPLEFORMAT);
    const gboolean is_float = bits == 32 && format == SAMPLEFORMAT_IEEEFP;
    const gboolean is_integer = (bits == 8 || bits == 16) && format == SAMPLEFORMAT_UINT;
    if (!(is_float || is_integer) || TIFFIsTiled(tiff) ||
        short_tag(tiff, TIFFTAG_PLANARCONFIG) != PLANARCONFIG_CONTIG ||
        (photometric != PHOTOMETRIC_RGB && photometric != PHOTOMETRIC_MINISBLACK))
        return mt_fail(error, MT_ERROR_UNSUPPORTED,
                       "Metol reads grey or RGB TIFF in strips, with 8 or 16 bits or floats");

    guint32 width = 0, height = 0, icc_size = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    const mt_sample_type integer_type = bits == 8 ? MT_SAMPLE_U8 : MT_SAMPLE_U16;
    if (!mt_picture_allocate(picture, width, height, short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL),
                             is_float ? MT_SAMPLE_FLOAT : integer_type, error))
        return FALSE;
    void *icc;
    if (TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &icc_size, &icc))
        picture->icc = g_bytes_new(icc, icc_size);
    MT_FOR_EACH_ROW (picture->pixels, y)
        if (TIFFReadScanline(tiff, mt_pixels_at(&picture->pixels, 0, y), y, 0) < 0)
            return mt_fail(error, MT_ERROR_INPUT, "a truncated or damaged TIFF");
    return TRUE;
}

gboolean mt_read_tiff(FILE *file, mt_picture *picture, GError **error)
{
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    TIFF *tiff = TIFFFdOpen(fileno(file), "", "rm");
    if (!tiff)
        return mt_fail(error, MT_ERROR_INPUT, "a truncated or damaged TIFF");
    const gboolean done = decode(tiff, picture, error);
    TIFFCleanup(tiff);
    return done;
}
