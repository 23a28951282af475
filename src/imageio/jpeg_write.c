/* JPEG. Each strip is compressed as a JPEG of its own. With the
 * standard Huffman tables, their scans join into one, with a restart marker between each two. */
#include <math.h>
#include <setjmp.h>
#include <stdlib.h>

#include "imageio/format.h"
#include "imageio/jpeg_segments.h"
#include "imageio/strips.h"
#include "metol/pixels.h"

enum {
    START_OF_FRAME = 0xc0,
    START_OF_SCAN = 0xda,
    MARKER_SIZE = 2,
};

typedef struct {
    struct jpeg_compress_struct encoder;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
} jpeg_state;

static void escape(j_common_ptr encoder)
{
    longjmp(((jpeg_state *)encoder)->escape, 1);
}

static gboolean compress(jpeg_state *state, const mt_writer *writer, const mt_pixels *strip,
                         FILE *file)
{
    struct jpeg_compress_struct *encoder = &state->encoder;
    if (setjmp(state->escape))
        return FALSE;
    jpeg_create_compress(encoder);
    jpeg_stdio_dest(encoder, file);
    encoder->image_width = strip->width;
    encoder->image_height = strip->height;
    encoder->input_components = strip->channels;
    encoder->in_color_space = strip->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(encoder);
    jpeg_set_quality(encoder, writer->quality, TRUE);
    const mt_chroma chroma = strip->channels == 1 ? MT_CHROMA_444 : writer->chroma;
    jpeg_component_info *luma = &encoder->comp_info[0];
    luma->h_samp_factor = chroma == MT_CHROMA_422 || chroma == MT_CHROMA_420 ? 2 : 1;
    luma->v_samp_factor = mt_chroma_halves_rows(chroma) ? 2 : 1;
    encoder->restart_in_rows = strip->height < writer->height
                                   ? mt_strip_height(writer) / DCTSIZE / luma->v_samp_factor
                                   : 0;
    encoder->density_unit = 1; /* inches */
    encoder->X_density = encoder->Y_density = (UINT16)lround(writer->resolution);
    jpeg_start_compress(encoder, TRUE);
    if (strip->y == 0)
        mt_jpeg_write_segments(encoder, &writer->blocks);
    if (strip->y == 0 && writer->icc)
        jpeg_write_icc_profile(encoder, MT_DATA_AND_SIZE(writer->icc));
    MT_FOR_EACH_ROW (*strip, y)
        jpeg_write_scanlines(encoder, &(JSAMPROW){mt_pixels_at(strip, 0, y)}, 1);
    jpeg_finish_compress(encoder);
    return TRUE;
}

static guint8 *after_segment(guint8 *segment)
{
    return segment + MARKER_SIZE + (segment[2] << 8 | segment[3]);
}

static guint8 *find_segment(guint8 *jpeg, int marker)
{
    guint8 *segment = jpeg + MARKER_SIZE;
    while (segment[1] != marker)
        segment = after_segment(segment);
    return segment;
}

/* The first strip's headers become the picture's, and each end but the last becomes a restart. */
static GBytes *splice(guint8 *jpeg, gsize size, const mt_writer *writer, const mt_pixels *strip)
{
    guint8 *height = find_segment(jpeg, START_OF_FRAME) + 5;
    height[0] = writer->height >> 8;
    height[1] = writer->height & 255;
    if (strip->y + strip->height < writer->height)
        jpeg[size - 1] = JPEG_RST0 + strip->y / strip->height % 8;
    guint8 *start = strip->y == 0 ? jpeg : after_segment(find_segment(jpeg, START_OF_SCAN));
    return g_bytes_new_with_free_func(start, jpeg + size - start, free, jpeg);
}

static GBytes *pack(const mt_writer *writer, const mt_pixels *strip)
{
    char *jpeg = NULL;
    gsize size = 0;
    FILE *file = open_memstream(&jpeg, &size);
    if (!file)
        return NULL;
    jpeg_state state = {0};
    state.encoder.err = jpeg_std_error(&state.errors);
    state.errors.error_exit = escape;
    const gboolean done = compress(&state, writer, strip, file);
    jpeg_destroy_compress(&state.encoder);
    if (fclose(file) == 0 && done)
        return splice((guint8 *)jpeg, size, writer, strip);
    free(jpeg);
    return NULL;
}

static gboolean store(mt_writer *writer, const mt_pixels *strip G_GNUC_UNUSED, GBytes *packed,
                      GError **error)
{
    return mt_writer_put(writer, MT_DATA_AND_SIZE(packed), error);
}

static gboolean begin(mt_writer *writer, GError **error G_GNUC_UNUSED)
{
    *(mt_strips *)writer->state = (mt_strips){pack, store};
    return TRUE;
}

static gboolean write_band(mt_writer *writer, const mt_pixels *band, GError **error)
{
    return mt_strips_write(writer->state, writer, band, error);
}

static void clear(mt_writer *writer)
{
    mt_strips_clear(writer->state);
}

const mt_encoder mt_encoder_jpeg = {sizeof(mt_strips), begin, write_band, .clear = clear};
