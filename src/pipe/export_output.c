#include "pipe/export_output.h"

#include "imageio/rows.h"
#include "pipe/alpha.h"

typedef struct {
    mt_output *out;
    mt_pixels whole; /* for an encoder that takes no bands */
} sink;

static gboolean pass_on(const sink *s, const mt_pixels *band, GError **error)
{
    if (!s->whole.data)
        return s->out->encoder->write(&s->out->writer, band, error);
    mt_copy_rows(band, &s->whole);
    return TRUE;
}

static gboolean convert(const sink *s, const mt_pixels *band, GError **error)
{
    const mt_output *out = s->out;
    if (!mt_conversion_is_needed(&out->conversion))
        return pass_on(s, band, error);
    mt_pixels samples;
    if (!mt_pixels_allocate(&samples, mt_pixels_rect(band), out->writer.channels, out->writer.type,
                            error))
        return FALSE;
    mt_convert_samples(&out->conversion, band, &samples);
    const gboolean done = pass_on(s, &samples, error);
    g_free(samples.data);
    return done;
}

static gboolean write_band(const mt_pixels *band, void *data, GError **error)
{
    const sink *s = data;
    if (s->out->writer.channels % 2)
        return convert(s, band, error);
    mt_pixels joined;
    const gboolean done =
        mt_pixels_allocate(&joined, mt_pixels_rect(band), band->channels + 1, band->type, error) &&
        mt_alpha_join(s->out->pipe, band, &joined, error) && convert(s, &joined, error);
    g_free(joined.data);
    return done;
}

static gboolean stream(sink *s, GError **error)
{
    const mt_output *out = s->out;
    const mt_sample_type type =
        mt_conversion_is_needed(&out->conversion) ? MT_SAMPLE_FLOAT : out->writer.type;
    return mt_pipe_stream(out->pipe, type, write_band, s, error);
}

static gboolean encode_bands(mt_output *out, GError **error)
{
    const mt_encoder *encoder = out->encoder;
    g_autofree void *state = g_malloc0(encoder->state_size);
    out->writer.state = state;
    const gboolean done = encoder->begin(&out->writer, error) && stream(&(sink){out}, error) &&
                          (!encoder->finish || encoder->finish(&out->writer, error));
    if (encoder->clear)
        encoder->clear(&out->writer);
    return done;
}

static gboolean encode_whole(mt_output *out, GError **error)
{
    const mt_writer *writer = &out->writer;
    sink s = {out};
    const gboolean done =
        mt_pixels_allocate(&s.whole, (mt_rect){0, 0, writer->width, writer->height},
                           writer->channels, writer->type, error) &&
        stream(&s, error) && out->encoder->write_all(&out->writer, &s.whole, error);
    g_free(s.whole.data);
    return done;
}

static double memory_of(const mt_output *out)
{
    const mt_writer *writer = &out->writer;
    const double pixel = (double)(writer->channels * mt_sample_size(writer->type));
    return out->encoder->write_all
               ? (pixel + out->encoder->memory) * writer->width * writer->height
               : pixel * writer->width * out->encoder->rows_per_thread * writer->threads;
}

gboolean mt_output_encode(mt_output *out, GError **error)
{
    const mt_writer *writer = &out->writer;
    mt_pipe_set_output_bits(
        out->pipe, writer->is_half || out->conversion.quantiser ? MT_SAMPLE_FLOAT : writer->type,
        writer->bits);
    /* The budget learns of the encoder's memory as if it were a table. */
    out->pipe->table_size += memory_of(out);
    const gboolean done = (out->encoder->write_all ? encode_whole : encode_bands)(out, error);
    out->pipe->table_size -= memory_of(out);
    return done;
}
