/* PNG. libpng writes the chunks. Each strip is filtered and deflated alone and flushed to a whole
 * byte, so that they join into one stream, as in Mark Adler's pigz. */
#include "imageio/format.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <zlib.h>

#include "imageio/strips.h"
#include "metol/pixels.h"

typedef struct {
    png_structp encoder;
    png_infop info;
    char message[128];
    mt_strips strips;
    uLong checksum; /* of the filtered rows so far */
} png_state;

static void escape(png_structp encoder, png_const_charp message)
{
    png_state *state = png_get_error_ptr(encoder);
    g_strlcpy(state->message, message, sizeof state->message);
    png_longjmp(encoder, 1);
}

static void ignore(png_structp encoder G_GNUC_UNUSED, png_const_charp message G_GNUC_UNUSED)
{
}

/* ---- Strips ---- */

static inline guint8 paeth(int left, int above, int corner)
{
    const int to_left = abs(above - corner), to_above = abs(left - corner);
    const int to_corner = abs(left + above - 2 * corner);
    return to_left <= MIN(to_above, to_corner) ? left : to_above <= to_corner ? above : corner;
}

/* A strip's first row has none above it. Against zeros, Paeth's filter is the one called Sub. */
static void filter_row(guint8 *restrict out, const mt_pixels *strip, int y, const guint8 *zeros)
{
    const guint8 *row = mt_pixels_at(strip, 0, y);
    const guint8 *above = y > strip->y ? row - strip->stride : zeros;
    const int size = (int)mt_pixels_row_size(strip), step = size / strip->width;
    *out++ = y > strip->y ? PNG_FILTER_VALUE_PAETH : PNG_FILTER_VALUE_SUB;
    for (int i = 0; i < step; i++)
        out[i] = row[i] - above[i];
    for (int i = step; i < size; i++)
        out[i] = row[i] - paeth(row[i - step], above[i], above[i - step]);
    for (int i = 0; G_BYTE_ORDER == G_LITTLE_ENDIAN && strip->type == MT_SAMPLE_U16 && i < size;
         i += 2) {
        const guint8 low = out[i];
        out[i] = out[i + 1];
        out[i + 1] = low;
    }
}

static gsize filtered_size(const mt_pixels *strip)
{
    return (1 + mt_pixels_row_size(strip)) * strip->height;
}

/* The checksum of the filtered rows, and then those deflated. */
static GBytes *pack(const mt_writer *writer, const mt_pixels *strip)
{
    const gsize size = filtered_size(strip), row_size = size / strip->height;
    g_autofree guint8 *zeros = g_malloc0(row_size);
    g_autofree guint8 *filtered = g_malloc(size);
    MT_FOR_EACH_ROW (*strip, y)
        filter_row(filtered + (y - strip->y) * row_size, strip, y, zeros);

    /* On photographs, a search for longer matches than runs takes twice the time and saves nothing.
     */
    z_stream stream = {.next_in = filtered, .avail_in = size};
    if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) != Z_OK)
        return NULL;
    stream.avail_out = deflateBound(&stream, size) + 16; /* for the flush */
    uLong *packed = g_malloc(sizeof *packed + stream.avail_out);
    packed[0] = adler32(1, filtered, size);
    stream.next_out = (Bytef *)&packed[1];
    deflate(&stream, strip->y + strip->height < writer->height ? Z_SYNC_FLUSH : Z_FINISH);
    deflateEnd(&stream);
    return g_bytes_new_take(packed, sizeof *packed + stream.total_out);
}

static gboolean store(mt_writer *writer, const mt_pixels *strip, GBytes *packed, GError **error)
{
    png_state *state = writer->state;
    if (setjmp(png_jmpbuf(state->encoder)))
        return mt_writer_fail(writer, state->message, error);
    const uLong *checksum = g_bytes_get_data(packed, NULL);
    state->checksum = adler32_combine(state->checksum, *checksum, (z_off_t)filtered_size(strip));
    png_write_chunk(state->encoder, (png_const_bytep) "IDAT", (png_const_bytep)&checksum[1],
                    g_bytes_get_size(packed) - sizeof *checksum);
    return TRUE;
}

/* ---- Chunks ---- */

static void set_metadata(const png_state *state, const mt_blocks *blocks)
{
    if (blocks->exif)
        png_set_eXIf_1(state->encoder, state->info, g_bytes_get_size(blocks->exif),
                       (png_bytep)g_bytes_get_data(blocks->exif, NULL));
    if (!blocks->xmp)
        return;
    g_autofree char *xmp = g_strndup(MT_DATA_AND_SIZE(blocks->xmp));
    png_set_text(state->encoder, state->info,
                 &(png_text){PNG_ITXT_COMPRESSION_NONE, "XML:com.adobe.xmp", xmp}, 1);
}

static gboolean begin(mt_writer *writer, GError **error)
{
    static const int colour_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                       PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    png_state *state = writer->state;
    state->encoder = png_create_write_struct(PNG_LIBPNG_VER_STRING, state, escape, ignore);
    state->info = png_create_info_struct(state->encoder);
    if (!state->info)
        return mt_writer_fail(writer, "libpng does not start", error);
    if (setjmp(png_jmpbuf(state->encoder)))
        return mt_writer_fail(writer, state->message, error);

    png_init_io(state->encoder, writer->file);
    png_set_IHDR(state->encoder, state->info, writer->width, writer->height,
                 8 * (int)mt_sample_size(writer->type), colour_types[writer->channels - 1],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* libpng would refuse the widespread sRGB profiles that it knows to be slightly wrong. */
    png_set_option(state->encoder, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
    if (writer->icc)
        png_set_iCCP(state->encoder, state->info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                     MT_DATA_AND_SIZE(writer->icc));
    set_metadata(state, &writer->blocks);
    const png_uint_32 per_metre = (png_uint_32)lround(writer->resolution / 0.0254);
    png_set_pHYs(state->encoder, state->info, per_metre, per_metre, PNG_RESOLUTION_METER);
    png_write_info(state->encoder, state->info);
    /* After the code points: RGB without a matrix, over the full range. */
    const png_byte cicp[] = {writer->cicp.primaries, writer->cicp.transfer, 0, 1};
    if (mt_cicp_is_hdr(writer->cicp))
        png_write_chunk(state->encoder, (png_const_bytep) "cICP", cicp, sizeof cicp);

    static const png_byte zlib_header[] = {0x78, 0x01};
    png_write_chunk(state->encoder, (png_const_bytep) "IDAT", zlib_header, sizeof zlib_header);
    state->strips = (mt_strips){pack, store};
    state->checksum = 1;
    return TRUE;
}

static gboolean write_band(mt_writer *writer, const mt_pixels *band, GError **error)
{
    return mt_strips_write(&((png_state *)writer->state)->strips, writer, band, error);
}

static gboolean finish(mt_writer *writer, GError **error)
{
    png_state *state = writer->state;
    if (setjmp(png_jmpbuf(state->encoder)))
        return mt_writer_fail(writer, state->message, error);
    png_byte checksum[4];
    png_save_uint_32(checksum, (png_uint_32)state->checksum);
    png_write_chunk(state->encoder, (png_const_bytep) "IDAT", checksum, sizeof checksum);
    png_write_chunk(state->encoder, (png_const_bytep) "IEND", NULL, 0);
    return TRUE;
}

static void clear(mt_writer *writer)
{
    png_state *state = writer->state;
    png_destroy_write_struct(&state->encoder, &state->info);
    mt_strips_clear(&state->strips);
}

const mt_encoder mt_encoder_png = {sizeof(png_state), begin, write_band, finish, clear};
