/* From a pipe to a file. */
#include "common/new_file.h"
#include "common/profile.h"
#include "imageio/format.h"
#include "pipe/pipe.h"

typedef struct {
    const mt_format *format;
    mt_writer writer;
} output;

static gboolean write_band(const mt_pixels *band, void *data, GError **error)
{
    output *out = data;
    return out->format->write(&out->writer, band, error);
}

static gboolean encode(mt_pipe *pipe, output *out, GError **error)
{
    const mt_format *format = out->format;
    g_autofree void *state = g_malloc0(format->state_size);
    out->writer.state = state;
    const gboolean done = format->begin(&out->writer, error) &&
                          mt_pipe_stream(pipe, out->writer.type, write_band, out, error) &&
                          (!format->finish || format->finish(&out->writer, error));
    if (format->clear)
        format->clear(&out->writer);
    return done;
}

gboolean mt_pipe_export(mt_pipe *pipe, const char *path, const mt_export_options *options,
                        char **written, GError **error)
{
    const mt_format *format = mt_format_for(path, options, error);
    g_autoptr(mt_new_file) file = format ? mt_new_file_open(path, options->overwrite, error) : NULL;
    if (!file)
        return FALSE;

    const mt_signal *picture = mt_pipe_signal(pipe, mt_pipe_end(pipe));
    output out = {format,
                  {
                      .file = mt_new_file_stream(file),
                      .path = path,
                      .width = pipe->width,
                      .height = pipe->height,
                      .channels = picture->planes,
                      .type = mt_format_sample_type(format, options),
                      .quality = options->quality ? options->quality : 95,
                      .icc = picture->profile ? picture->profile->icc : NULL,
                  }};
    g_autofree char *name = encode(pipe, &out, error) ? mt_new_file_publish(file, error) : NULL;
    if (!name)
        return FALSE;
    if (written)
        *written = g_steal_pointer(&name);
    return TRUE;
}
