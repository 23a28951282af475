/* From a pipe to a file. */
#include "common/new_file.h"
#include "edit/embedding.h"
#include "imageio/format.h"
#include "imageio/rows.h"
#include "metol/error.h"
#include "metol/profile.h"
#include "pipe/alpha.h"

typedef struct {
    const mt_encoder *encoder;
    mt_writer writer;
    mt_pipe *pipe;
    mt_pixels whole; /* for an encoder that takes no bands */
} output;

static gboolean pass_on(output *out, const mt_pixels *band, GError **error)
{
    if (!out->whole.data)
        return out->encoder->write(&out->writer, band, error);
    mt_copy_rows(band, &out->whole);
    return TRUE;
}

static gboolean write_band(const mt_pixels *band, void *data, GError **error)
{
    output *out = data;
    if (out->writer.channels == band->channels)
        return pass_on(out, band, error);
    mt_pixels joined;
    const gboolean done = mt_pixels_allocate(&joined, mt_pixels_rect(band), out->writer.channels,
                                             band->type, error) &&
                          mt_alpha_join(out->pipe, band, &joined, error) &&
                          pass_on(out, &joined, error);
    g_free(joined.data);
    return done;
}

static gboolean encode_bands(output *out, GError **error)
{
    const mt_encoder *encoder = out->encoder;
    g_autofree void *state = g_malloc0(encoder->state_size);
    out->writer.state = state;
    const gboolean done = encoder->begin(&out->writer, error) &&
                          mt_pipe_stream(out->pipe, out->writer.type, write_band, out, error) &&
                          (!encoder->finish || encoder->finish(&out->writer, error));
    if (encoder->clear)
        encoder->clear(&out->writer);
    return done;
}

static gboolean encode_whole(output *out, GError **error)
{
    const mt_writer *writer = &out->writer;
    const gboolean done =
        mt_pixels_allocate(&out->whole, (mt_rect){0, 0, writer->width, writer->height},
                           writer->channels, writer->type, error) &&
        mt_pipe_stream(out->pipe, writer->type, write_band, out, error) &&
        out->encoder->write_all(&out->writer, &out->whole, error);
    g_free(out->whole.data);
    return done;
}

static double memory_of(const output *out)
{
    const mt_writer *writer = &out->writer;
    const double pixel = (double)(writer->channels * mt_sample_size(writer->type));
    return out->encoder->write_all
               ? (pixel + out->encoder->memory) * writer->width * writer->height
               : pixel * writer->width * out->encoder->rows_per_thread * writer->threads;
}

/* Values that no module has converted are still in the photo's profile. Where its file has none,
 * that is named only if readers would not assume it. */
static GBytes *profile_of(const mt_pipe *pipe)
{
    const mt_signal *picture = mt_pipe_signal(pipe, mt_pipe_end(pipe));
    const mt_photo *photo = pipe->photo;
    if (picture->profile)
        return picture->planes == 3 ? picture->profile->icc : NULL;
    if (picture->planes != photo->pixels.channels)
        return NULL;
    if (photo->stored_icc || !photo->is_picture || picture->planes != 3 ||
        photo->pixels.type == MT_SAMPLE_FLOAT)
        return photo->stored_icc;
    return mt_cicp_is_srgb(mt_icc_code_points(photo->icc)) ? NULL : photo->icc;
}

/* A frame may cover the place where a cropped part would lie, so each module's input is asked. */
static gboolean locate(mt_point *point, const void *data)
{
    const mt_pipe *pipe = data;
    const mt_rect usable = pipe->photo->usable;
    const mt_point on_sensor = {usable.x + point->x * usable.width,
                                usable.y + point->y * usable.height};
    const mt_point shown = mt_pipe_from_sensor(
        pipe, (mt_point){on_sensor.x / pipe->source.width, on_sensor.y / pipe->source.height});
    *point = (mt_point){shown.x / pipe->width, shown.y / pipe->height};
    gboolean is_shown = point->x >= 0 && point->x <= 1 && point->y >= 0 && point->y <= 1;
    for (int i = 1; i < mt_pipe_end(pipe) && is_shown; i++) {
        const mt_piece *piece = &mt_pipe_node(pipe, i)->piece;
        const mt_point at = mt_piece_project(piece, on_sensor);
        is_shown = at.x >= 0 && at.x <= piece->in.width && at.y >= 0 && at.y <= piece->in.height;
    }
    return is_shown;
}

static int bits_of(const mt_pipe *pipe, const mt_format *format, const mt_export_options *options)
{
    if (options->bits)
        return options->bits;
    return pipe->is_bare ? mt_format_bits_for(format, pipe->photo->pixels.type)
                         : format->info.bits[0];
}

static gboolean encode(mt_pipe *pipe, const mt_format *format, FILE *file, const char *path,
                       const mt_export_options *options, GError **error)
{
    if (MAX(pipe->width, pipe->height) > format->info.max_side)
        return mt_fail(error, MT_ERROR_LIMIT, "%s has at most %d pixels a side, not %d x %d",
                       format->info.name, format->info.max_side, pipe->width, pipe->height);
    if (pipe->alpha && !format->info.has_alpha)
        mt_log(&pipe->context->logger, MT_LOG_WARNING, "%s has no alpha; leaving it out",
               format->info.name);

    GBytes *icc = profile_of(pipe);
    const mt_cicp cicp = icc ? mt_icc_code_points(icc) : (mt_cicp){MT_CICP_REC709, MT_CICP_SRGB};
    const gboolean is_srgb = mt_cicp_is_srgb(cicp);
    g_auto(mt_blocks) blocks = {0};
    const mt_framing framing = {
        .photo_size = {pipe->photo->usable.width, pipe->photo->usable.height},
        .export_size = {pipe->width, pipe->height},
        .resolution = options->resolution ? options->resolution : MT_DOTS_PER_INCH,
        .locate = locate,
        .data = pipe};
    const mt_encoder *encoder = mt_format_encoder(format, error);
    if (!encoder ||
        !mt_blocks_init(&blocks, pipe->photo, pipe->edit, &framing, is_srgb, options->omit, error))
        return FALSE;

    const int bits = bits_of(pipe, format, options);
    output out = {encoder,
                  {
                      .file = file,
                      .path = path,
                      .width = pipe->width,
                      .height = pipe->height,
                      .channels = mt_pipe_signal(pipe, mt_pipe_end(pipe))->planes +
                                  (pipe->alpha && format->info.has_alpha),
                      .type = mt_format_sample_type(format, bits),
                      .bits = bits,
                      .quality = options->quality ? options->quality : 95,
                      .threads = pipe->context->threads,
                      .compress = options->compress,
                      .resolution = framing.resolution,
                      .chroma = format->chroma_kinds ? options->chroma : MT_CHROMA_444,
                      .icc = icc,
                      .is_srgb = is_srgb,
                      .cicp = cicp,
                      .blocks = blocks,
                  },
                  pipe};
    mt_pipe_set_output_bits(pipe, out.writer.type, bits);
    /* The budget learns of the encoder's memory as if it were a table. */
    pipe->table_size += memory_of(&out);
    const gboolean done = (encoder->write_all ? encode_whole : encode_bands)(&out, error);
    pipe->table_size -= memory_of(&out);
    return done;
}

gboolean mt_pipe_compute_ahead(mt_pipe *pipe, const char *name, const mt_export_options *options,
                               GError **error)
{
    const mt_format *format = mt_format_for(name, options, error);
    if (!format)
        return FALSE;
    const int bits = bits_of(pipe, format, options);
    mt_pipe_set_output_bits(pipe, mt_format_sample_type(format, bits), bits);
    return mt_pipe_hold_picture(pipe, error);
}

gboolean mt_pipe_export(mt_pipe *pipe, const char *path, const mt_export_options *options,
                        char **written, GError **error)
{
    const mt_format *format = mt_format_for(path, options, error);
    g_autoptr(mt_new_file) file = format ? mt_new_file_open(path, options->overwrite, error) : NULL;
    g_autofree char *name =
        file && encode(pipe, format, mt_new_file_stream(file), path, options, error)
            ? mt_new_file_publish(file, error)
            : NULL;
    if (name && written)
        *written = g_strdup(name);
    return name != NULL;
}

gboolean mt_pipe_export_stream(mt_pipe *pipe, FILE *stream, const char *name,
                               const mt_export_options *options, GError **error)
{
    const mt_format *format = mt_format_for(name, options, error);
    g_autoptr(mt_new_file) file = format ? mt_new_file_spool(stream, name, error) : NULL;
    g_autofree char *published =
        file && encode(pipe, format, mt_new_file_stream(file), name, options, error)
            ? mt_new_file_publish(file, error)
            : NULL;
    return published != NULL;
}
