/* TIFF, plain or deflated; BigTIFF from 4 GB. Layers are further pages with the picture's own
 * layout, since GIMP opens no others. */
#include "imageio/format.h"

#include <string.h>
#include <tiffio.h>
#include <zlib.h>

#include "imageio/exif.h"
#include "imageio/strips.h"
#include "metol/pixels.h"

typedef struct {
    TIFF *tiff;
    mt_strips strips;
} tiff_state;

/* libtiff writes to the descriptor itself, so errno says what went wrong. */
static gboolean fail(const mt_writer *writer, GError **error)
{
    return mt_writer_fail(writer, NULL, error);
}

static gboolean has_floats(const mt_writer *writer)
{
    return writer->type == MT_SAMPLE_FLOAT || writer->is_half;
}

/* ---- Deflating ---- */

/* TIFF's horizontal predictor, which does not suit floats. */
static void subtract_left(void *restrict out, const void *in, const mt_writer *writer,
                          const mt_pixels *strip)
{
    const int step = strip->channels, count = has_floats(writer) ? 0 : strip->width * step;
    memcpy(out, in, mt_pixels_row_size(strip));
    for (int i = step; strip->type == MT_SAMPLE_U8 && i < count; i++)
        ((guint8 *)out)[i] -= ((const guint8 *)in)[i - step];
    for (int i = step; strip->type == MT_SAMPLE_U16 && i < count; i++)
        ((guint16 *)out)[i] -= ((const guint16 *)in)[i - step];
}

static GBytes *pack(const mt_writer *writer, const mt_pixels *strip)
{
    const gsize row_size = mt_pixels_row_size(strip), size = row_size * strip->height;
    g_autofree guint8 *differences = g_malloc(size);
    MT_FOR_EACH_ROW (*strip, y)
        subtract_left(differences + (y - strip->y) * row_size, mt_pixels_at(strip, 0, y), writer,
                      strip);
    uLongf packed_size = compressBound(size);
    g_autofree guint8 *packed = g_malloc(packed_size);
    return compress2(packed, &packed_size, differences, size, Z_BEST_SPEED) == Z_OK
               ? g_bytes_new_take(g_steal_pointer(&packed), packed_size)
               : NULL;
}

static gboolean store(mt_writer *writer, const mt_pixels *strip, GBytes *packed, GError **error)
{
    TIFF *tiff = ((tiff_state *)writer->state)->tiff;
    return TIFFWriteRawStrip(tiff, TIFFComputeStrip(tiff, strip->y, 0),
                             (void *)g_bytes_get_data(packed, NULL),
                             (tmsize_t)g_bytes_get_size(packed)) >= 0 ||
           fail(writer, error);
}

/* ---- Metadata ---- */

/* The block is itself a TIFF, so after the file's own header its offsets still hold, and its Exif
 * and GPS directories can be pointed to where they lie. A BigTIFF's would have another layout. */
static gboolean write_exif(TIFF *tiff, GBytes *block)
{
    enum {
        HEADER_SIZE = 8
    };
    static const struct {
        guint32 tag;
        const char *key;
    } texts[] = {{TIFFTAG_MAKE, "Exif.Image.Make"},
                 {TIFFTAG_MODEL, "Exif.Image.Model"},
                 {TIFFTAG_SOFTWARE, "Exif.Image.Software"},
                 {TIFFTAG_DATETIME, "Exif.Image.DateTime"},
                 {TIFFTAG_ARTIST, "Exif.Image.Artist"},
                 {TIFFTAG_COPYRIGHT, "Exif.Image.Copyright"},
                 {TIFFTAG_IMAGEDESCRIPTION, "Exif.Image.ImageDescription"}},
      directories[] = {{TIFFTAG_EXIFIFD, "Exif.Image.ExifTag"},
                       {TIFFTAG_GPSIFD, "Exif.Image.GPSTag"}};
    g_autoptr(mt_exif) exif = mt_exif_parse(block);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *text = mt_exif_text(exif, texts[i].key);
        if (text)
            TIFFSetField(tiff, texts[i].tag, text);
    }
    if (TIFFIsBigTIFF(tiff))
        return TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(directories); i++) {
        const guint64 offset = (guint64)mt_exif_number(exif, directories[i].key, 0);
        if (offset)
            TIFFSetField(tiff, directories[i].tag, offset);
    }
    const gsize size = g_bytes_get_size(block) - HEADER_SIZE;
    return TIFFGetWriteProc(tiff)(TIFFClientdata(tiff),
                                  (char *)g_bytes_get_data(block, NULL) + HEADER_SIZE,
                                  (tmsize_t)size) == (tmsize_t)size;
}

static void set_block(TIFF *tiff, guint32 tag, GBytes *block)
{
    if (block)
        TIFFSetField(tiff, tag, (guint32)g_bytes_get_size(block), g_bytes_get_data(block, NULL));
}

/* ---- The file ---- */

static void describe_page(TIFF *tiff, const mt_writer *writer, int page)
{
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, writer->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, writer->height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, writer->channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * (int)mt_sample_size(writer->type));
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                 has_floats(writer) ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 writer->channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    if (writer->channels % 2 == 0)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(guint16){EXTRASAMPLE_UNASSALPHA});
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, mt_strip_height(writer));
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, writer->resolution);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, writer->resolution);
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    if (writer->compress)
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    if (writer->compress && !has_floats(writer))
        TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
    if (writer->layers.count == 0)
        return;
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_PAGE);
    TIFFSetField(tiff, TIFFTAG_PAGENUMBER, page, writer->layers.count + 1);
    TIFFSetField(tiff, TIFFTAG_PAGENAME, page > 0 ? writer->layers.names[page - 1] : "image");
}

static gboolean begin(mt_writer *writer, GError **error)
{
    const int sample_size = (int)mt_sample_size(writer->type);
    const double size = (double)writer->width * writer->height * writer->channels * sample_size *
                        (writer->layers.count + 1);
    TIFFSetErrorHandler(NULL);
    TIFF *tiff = TIFFFdOpen(fileno(writer->file), writer->path, size < 4e9 ? "w" : "w8");
    *(tiff_state *)writer->state = (tiff_state){tiff, {pack, store}};
    if (!tiff)
        return fail(writer, error);

    describe_page(tiff, writer, 0);
    set_block(tiff, TIFFTAG_ICCPROFILE, writer->icc);
    set_block(tiff, TIFFTAG_XMLPACKET, writer->blocks.xmp);
    set_block(tiff, TIFFTAG_RICHTIFFIPTC, writer->blocks.iptc);
    return !writer->blocks.exif || write_exif(tiff, writer->blocks.exif) || fail(writer, error);
}

static gboolean write_band(mt_writer *writer, const mt_pixels *band, GError **error)
{
    tiff_state *state = writer->state;
    if (writer->compress)
        return mt_strips_write(&state->strips, writer, band, error);
    MT_FOR_EACH_ROW (*band, y)
        if (TIFFWriteScanline(state->tiff, mt_pixels_at(band, 0, y), y, 0) < 0)
            return fail(writer, error);
    return TRUE;
}

static gboolean write_layer(mt_writer *writer, int index, GError **error)
{
    enum {
        BAND_HEIGHT = 512
    };
    TIFF *tiff = ((tiff_state *)writer->state)->tiff;
    if (!TIFFWriteDirectory(tiff))
        return fail(writer, error);
    describe_page(tiff, writer, index + 1);
    gboolean done = TRUE;
    for (int y = 0; y < writer->height && done; y += BAND_HEIGHT) {
        const mt_rect rows = {0, y, writer->width, MIN(BAND_HEIGHT, writer->height - y)};
        mt_pixels band = {0};
        done = mt_pixels_allocate(&band, rows, writer->channels, writer->type, error) &&
               writer->layers.render(writer, index, &band, error) &&
               write_band(writer, &band, error);
        g_free(band.data);
    }
    return done;
}

static gboolean finish(mt_writer *writer, GError **error)
{
    for (int i = 0; i < writer->layers.count; i++)
        if (!write_layer(writer, i, error))
            return FALSE;
    return TIFFFlush(((tiff_state *)writer->state)->tiff) || fail(writer, error);
}

static void clear(mt_writer *writer)
{
    tiff_state *state = writer->state;
    g_clear_pointer(&state->tiff, TIFFCleanup); /* TIFFClose would close the descriptor too */
    mt_strips_clear(&state->strips);
}

const mt_encoder mt_encoder_tiff = {sizeof(tiff_state), begin, write_band, finish, clear};
