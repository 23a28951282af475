#include "pipe/alpha.h"

#include <string.h>

static void copy_channels(const mt_pixels *from, const mt_pixels *to, int first)
{
    const gsize sample = mt_sample_size(to->type);
    const gsize from_size = from->channels * sample, to_size = to->channels * sample;
    MT_FOR_EACH_ROW (*to, y) {
        const char *source = mt_pixels_at(from, to->x, y);
        char *target = (char *)mt_pixels_at(to, to->x, y) + first * sample;
        for (int i = 0; i < to->width; i++)
            memcpy(target + i * to_size, source + i * from_size, from_size);
    }
}

gboolean mt_alpha_join(mt_pipe *pipe, const mt_pixels *colours, const mt_pixels *pixels,
                       GError **error)
{
    mt_pixels alpha;
    const gboolean done =
        mt_pixels_allocate(&alpha, mt_pixels_rect(pixels), 1, pixels->type, error) &&
        mt_pipe_render_part(pipe->alpha, &alpha, error);
    if (done) {
        copy_channels(colours, pixels, 0);
        copy_channels(&alpha, pixels, colours->channels);
    }
    g_free(alpha.data);
    return done;
}
