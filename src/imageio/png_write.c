/* PNG. */
#include "imageio/format.h"

#include <png.h>

#include "common/pixels.h"

typedef struct {
    png_structp encoder;
    png_infop info;
    char message[128];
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
    /* On photographs, more effort than this saves a few percent for several times the time. */
    png_set_compression_level(state->encoder, 2);
    png_set_filter(state->encoder, 0, PNG_FILTER_PAETH);
    png_set_IHDR(state->encoder, state->info, writer->width, writer->height,
                 8 * (int)mt_sample_size(writer->type), colour_types[writer->channels - 1],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* libpng would refuse the widespread sRGB profiles that it knows to be slightly wrong. */
    png_set_option(state->encoder, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
    if (writer->icc)
        png_set_iCCP(state->encoder, state->info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                     g_bytes_get_data(writer->icc, NULL),
                     (png_uint_32)g_bytes_get_size(writer->icc));
    png_write_info(state->encoder, state->info);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(state->encoder);
    return TRUE;
}

static gboolean write_band(mt_writer *writer, const mt_pixels *band, GError **error)
{
    png_state *state = writer->state;
    if (setjmp(png_jmpbuf(state->encoder)))
        return mt_writer_fail(writer, state->message, error);
    MT_FOR_EACH_ROW (*band, y)
        png_write_row(state->encoder, mt_pixels_at(band, 0, y));
    return TRUE;
}

static gboolean finish(mt_writer *writer, GError **error)
{
    png_state *state = writer->state;
    if (setjmp(png_jmpbuf(state->encoder)))
        return mt_writer_fail(writer, state->message, error);
    png_write_end(state->encoder, NULL);
    return TRUE;
}

static void clear(mt_writer *writer)
{
    png_state *state = writer->state;
    png_destroy_write_struct(&state->encoder, &state->info);
}

const mt_encoder mt_encoder_png = {sizeof(png_state), begin, write_band, finish, clear};
