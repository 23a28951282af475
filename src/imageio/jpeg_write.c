/* JPEG, without chroma subsampling. */
#include "imageio/format.h"

#include <jpeglib.h>
#include <setjmp.h>

#include "common/pixels.h"

typedef struct {
    struct jpeg_compress_struct encoder;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
} jpeg_state;

static void escape(j_common_ptr encoder)
{
    longjmp(((jpeg_state *)encoder)->escape, 1);
}

static gboolean fail(const mt_writer *writer, GError **error)
{
    jpeg_state *state = writer->state;
    char message[JMSG_LENGTH_MAX];
    state->errors.format_message((j_common_ptr)&state->encoder, message);
    return mt_writer_fail(writer, message, error);
}

static gboolean begin(mt_writer *writer, GError **error)
{
    jpeg_state *state = writer->state;
    struct jpeg_compress_struct *encoder = &state->encoder;
    encoder->err = jpeg_std_error(&state->errors);
    state->errors.error_exit = escape;
    if (setjmp(state->escape))
        return fail(writer, error);

    jpeg_create_compress(encoder);
    jpeg_stdio_dest(encoder, writer->file);
    encoder->image_width = writer->width;
    encoder->image_height = writer->height;
    encoder->input_components = writer->channels;
    encoder->in_color_space = writer->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(encoder);
    jpeg_set_quality(encoder, writer->quality, TRUE);
    encoder->comp_info[0].h_samp_factor = encoder->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(encoder, TRUE);
    if (writer->icc)
        jpeg_write_icc_profile(encoder, g_bytes_get_data(writer->icc, NULL),
                               (unsigned)g_bytes_get_size(writer->icc));
    return TRUE;
}

static gboolean write_band(mt_writer *writer, const mt_pixels *band, GError **error)
{
    jpeg_state *state = writer->state;
    if (setjmp(state->escape))
        return fail(writer, error);
    MT_FOR_EACH_ROW (*band, y)
        jpeg_write_scanlines(&state->encoder, &(JSAMPROW){mt_pixels_at(band, 0, y)}, 1);
    return TRUE;
}

static gboolean finish(mt_writer *writer, GError **error)
{
    jpeg_state *state = writer->state;
    if (setjmp(state->escape))
        return fail(writer, error);
    jpeg_finish_compress(&state->encoder);
    return TRUE;
}

static void clear(mt_writer *writer)
{
    jpeg_destroy_compress(&((jpeg_state *)writer->state)->encoder);
}

const mt_encoder mt_encoder_jpeg = {sizeof(jpeg_state), begin, write_band, finish, clear};
