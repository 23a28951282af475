/* TIFF, uncompressed; BigTIFF from 4 GB. */
#include "imageio/format.h"

#include <tiffio.h>
#include <unistd.h>

#include "common/pixels.h"

typedef struct {
    TIFF *tiff;
} tiff_state;

/* libtiff writes to the descriptor itself, so errno says what went wrong. */
static gboolean fail(const mt_writer *writer, GError **error)
{
    return mt_writer_fail(writer, NULL, error);
}

static gboolean begin(mt_writer *writer, GError **error)
{
    const int sample_size = (int)mt_sample_size(writer->type);
    const double size = (double)writer->width * writer->height * writer->channels * sample_size;
    TIFFSetErrorHandler(NULL);
    TIFF *tiff = TIFFFdOpen(fileno(writer->file), writer->path, size < 4e9 ? "w" : "w8");
    ((tiff_state *)writer->state)->tiff = tiff;
    if (!tiff)
        return fail(writer, error);

    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, writer->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, writer->height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, writer->channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * sample_size);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                 writer->type == MT_SAMPLE_FLOAT ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 writer->channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    if (writer->channels % 2 == 0)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(guint16){EXTRASAMPLE_UNASSALPHA});
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 16);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 300.0);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 300.0);
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    if (writer->icc)
        TIFFSetField(tiff, TIFFTAG_ICCPROFILE, (guint32)g_bytes_get_size(writer->icc),
                     g_bytes_get_data(writer->icc, NULL));
    return TRUE;
}

static gboolean write_band(mt_writer *writer, const mt_pixels *band, GError **error)
{
    const tiff_state *state = writer->state;
    MT_FOR_EACH_ROW (*band, y)
        if (TIFFWriteScanline(state->tiff, mt_pixels_at(band, 0, y), y, 0) < 0)
            return fail(writer, error);
    return TRUE;
}

static gboolean finish(mt_writer *writer, GError **error)
{
    return TIFFFlush(((tiff_state *)writer->state)->tiff) || fail(writer, error);
}

static void clear(mt_writer *writer)
{
    /* Unlike TIFFClose, this leaves the descriptor to its owner. */
    g_clear_pointer(&((tiff_state *)writer->state)->tiff, TIFFCleanup);
}

const mt_encoder mt_encoder_tiff = {sizeof(tiff_state), begin, write_band, finish, clear};
