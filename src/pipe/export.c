/* From a pipe to a file. */
#include "common/new_file.h"
#include "common/profile.h"
#include "imageio/format.h"
#include "pipe/alpha.h"

typedef struct {
    const mt_encoder *encoder;
    mt_writer writer;
    mt_pipe *pipe;
} output;

static gboolean write_band(const mt_pixels *band, void *data, GError **error)
{
    output *out = data;
    if (out->writer.channels == band->channels)
        return out->encoder->write(&out->writer, band, error);
    mt_pixels joined;
    const gboolean done = mt_pixels_allocate(&joined, mt_pixels_rect(band), out->writer.channels,
                                             band->type, error) &&
                          mt_alpha_join(out->pipe, band, &joined, error) &&
                          out->encoder->write(&out->writer, &joined, error);
    g_free(joined.data);
    return done;
}

static mt_sample_type sample_type(const mt_pipe *pipe, const mt_format *format,
                                  mt_export_options options)
{
    if (pipe->is_bare && !options.bits)
        options.bits = mt_format_bits_for(format, pipe->photo->pixels.type);
    return mt_format_sample_type(format, &options);
}

/* Values that no module has converted are still in the photo's profile. */
static GBytes *profile_of(const mt_pipe *pipe)
{
    const mt_signal *picture = mt_pipe_signal(pipe, mt_pipe_end(pipe));
    if (picture->profile)
        return picture->planes == 3 ? picture->profile->icc : NULL;
    return picture->planes == pipe->photo->pixels.channels ? pipe->photo->stored_icc : NULL;
}

static gboolean encode(mt_pipe *pipe, output *out, GError **error)
{
    const mt_encoder *encoder = out->encoder;
    g_autofree void *state = g_malloc0(encoder->state_size);
    out->writer.state = state;
    const gboolean done = encoder->begin(&out->writer, error) &&
                          mt_pipe_stream(pipe, out->writer.type, write_band, out, error) &&
                          (!encoder->finish || encoder->finish(&out->writer, error));
    if (encoder->clear)
        encoder->clear(&out->writer);
    return done;
}

gboolean mt_pipe_export(mt_pipe *pipe, const char *path, const mt_export_options *options,
                        char **written, GError **error)
{
    const mt_format *format = mt_format_for(path, options, error);
    g_autoptr(mt_new_file) file = format ? mt_new_file_open(path, options->overwrite, error) : NULL;
    if (!file)
        return FALSE;

    if (pipe->alpha && !format->info.has_alpha)
        mt_log(&pipe->context->logger, MT_LOG_WARNING, "%s has no alpha; leaving it out",
               format->info.name);
    const mt_signal *picture = mt_pipe_signal(pipe, mt_pipe_end(pipe));
    output out = {format->encoder,
                  {
                      .file = mt_new_file_stream(file),
                      .path = path,
                      .width = pipe->width,
                      .height = pipe->height,
                      .channels = picture->planes + (pipe->alpha && format->info.has_alpha),
                      .type = sample_type(pipe, format, *options),
                      .quality = options->quality ? options->quality : 95,
                      .icc = profile_of(pipe),
                  },
                  pipe};
    g_autofree char *name = encode(pipe, &out, error) ? mt_new_file_publish(file, error) : NULL;
    if (!name)
        return FALSE;
    if (written)
        *written = g_steal_pointer(&name);
    return TRUE;
}
