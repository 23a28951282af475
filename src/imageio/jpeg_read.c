/* Reading JPEG. */
#include "imageio/picture.h"

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>
#include <stdlib.h>

#include "imageio/holes.h"
#include "imageio/jpeg_segments.h"
#include "metol/error.h"
#include "metol/pixels.h"

typedef struct {
    struct jpeg_decompress_struct decoder;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    FILE *file;
    off_t scan_start, surplus_start; /* 0 until they are reached */
} jpeg_state;

static void escape(j_common_ptr decoder)
{
    longjmp(((jpeg_state *)decoder)->escape, 1);
}

static off_t position(const jpeg_state *state)
{
    return ftello(state->file) - (off_t)state->decoder.src->bytes_in_buffer;
}

/* libjpeg only warns of missing data, and makes it grey. */
static void on_message(j_common_ptr decoder, int level G_GNUC_UNUSED)
{
    jpeg_state *state = (jpeg_state *)decoder;
    const int code = decoder->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC)
        escape(decoder);
    if (code == JWRN_EXTRANEOUS_DATA && state->scan_start && !state->surplus_start)
        state->surplus_start = position(state) - decoder->err->msg_parm.i[0];
}

static gboolean finish(jpeg_state *state)
{
    if (setjmp(state->escape))
        return FALSE;
    return jpeg_finish_decompress(&state->decoder);
}

/* Zeros in place of lost data decode without complaint, but the picture then ends where the data
 * does not. That alone is no damage, since some cameras leave a surplus there, and neither are
 * zeros alone, which a flat area can give. */
static gboolean is_whole(jpeg_state *state)
{
    const off_t end = position(state);
    const gboolean is_finished = finish(state);
    if (is_finished && !state->surplus_start)
        return TRUE;
    if (!is_finished && fseeko(state->file, -1, SEEK_END) == 0 && fgetc(state->file) == 0)
        return FALSE;
    return !mt_has_hole(fileno(state->file), state->scan_start,
                        state->surplus_start ? state->surplus_start : end);
}

/* A file of several scans is gathered as coefficients first. */
static double buffers_size(struct jpeg_decompress_struct *decoder)
{
    double size = 0;
    for (int c = 0; c < decoder->num_components && jpeg_has_multiple_scans(decoder); c++)
        size += (double)sizeof(JBLOCK) * decoder->comp_info[c].width_in_blocks *
                decoder->comp_info[c].height_in_blocks;
    return size;
}

static gboolean decode(jpeg_state *state, FILE *file, mt_picture *picture, GError **error)
{
    struct jpeg_decompress_struct *decoder = &state->decoder;
    if (setjmp(state->escape)) {
        char message[JMSG_LENGTH_MAX];
        state->errors.format_message((j_common_ptr)decoder, message);
        return mt_fail(error, MT_ERROR_INPUT, "%s", message);
    }
    jpeg_create_decompress(decoder);
    jpeg_stdio_src(decoder, file);
    jpeg_save_markers(decoder, JPEG_APP0 + 2, 0xffff);
    jpeg_read_header(decoder, TRUE);
    if (decoder->num_components == 4)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol does not read CMYK");
    if (!mt_picture_allocate(picture, decoder->image_width, decoder->image_height,
                             decoder->num_components, MT_SAMPLE_U8, error))
        return FALSE;

    JOCTET *icc;
    unsigned icc_size;
    if (jpeg_read_icc_profile(decoder, &icc, &icc_size))
        picture->icc = g_bytes_new_with_free_func(icc, icc_size, free, icc);
    if (!mt_picture_is_admitted(picture, buffers_size(decoder)))
        return TRUE;
    state->file = file;
    state->scan_start = position(state);
    jpeg_start_decompress(decoder);
    MT_FOR_EACH_ROW (picture->pixels, y)
        jpeg_read_scanlines(decoder, &(JSAMPROW){mt_pixels_at(&picture->pixels, 0, y)}, 1);
    return is_whole(state) ||
           mt_fail(error, MT_ERROR_INPUT, "a damaged JPEG, with zeros in place of its data");
}

static void prepare(jpeg_state *state)
{
    state->decoder.err = jpeg_std_error(&state->errors);
    state->errors.error_exit = escape;
    state->errors.emit_message = on_message;
}

gboolean mt_read_jpeg(FILE *file, mt_picture *picture, GError **error)
{
    jpeg_state state = {0};
    prepare(&state);
    const gboolean done = decode(&state, file, picture, error);
    jpeg_destroy_decompress(&state.decoder);
    return done;
}

static GBytes *read_extension(jpeg_state *state, FILE *file)
{
    if (setjmp(state->escape))
        return NULL;
    jpeg_create_decompress(&state->decoder);
    jpeg_stdio_src(&state->decoder, file);
    jpeg_save_markers(&state->decoder, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(&state->decoder, TRUE);
    return mt_jpeg_read_extension(&state->decoder);
}

GBytes *mt_read_xmp_extension(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    jpeg_state state = {0};
    prepare(&state);
    GBytes *extension = read_extension(&state, file);
    jpeg_destroy_decompress(&state.decoder);
    (void)fclose(file);
    return extension;
}
