#include "model/frame.h"

#include <math.h>

enum {
    SAMPLED_RADIUS = 2
};

Frame *frame_new(const mt_pipe *pipe, cairo_rectangle_int_t part)
{
    Frame *frame = g_atomic_rc_box_new0(Frame);
    int channels;
    mt_pipe_get_size(pipe, &frame->whole_width, &frame->whole_height, &channels);
    const gsize stride = sizeof(guint16) * channels * part.width;
    GBytes *profile = mt_pipe_get_profile(pipe);
    frame->extent = mt_pipe_get_extent(pipe);
    frame->profile = profile ? g_bytes_ref(profile) : NULL;
    frame->pixels = (mt_pixels){g_malloc_n(part.height, stride),
                                MT_SAMPLE_U16,
                                channels,
                                part.x,
                                part.y,
                                part.width,
                                part.height,
                                stride};
    return frame;
}

Frame *frame_ref(Frame *frame)
{
    return g_atomic_rc_box_acquire(frame);
}

static void clear(void *data)
{
    Frame *frame = data;
    g_free(frame->pixels.data);
    g_bytes_unref(frame->profile);
    cairo_surface_destroy(frame->surface);
}

void frame_unref(Frame *frame)
{
    g_atomic_rc_box_release_full(frame, clear);
}

cairo_rectangle_int_t frame_part(const Frame *frame)
{
    const mt_pixels *p = &frame->pixels;
    return (cairo_rectangle_int_t){p->x, p->y, p->width, p->height};
}

mt_pixels frame_window(const Frame *frame, cairo_rectangle_int_t part)
{
    const mt_pixels *p = &frame->pixels;
    char *first = (char *)p->data + (part.y - p->y) * p->stride +
                  sizeof(guint16) * p->channels * (part.x - p->x);
    return (mt_pixels){first,  p->type,    p->channels, part.x,
                       part.y, part.width, part.height, p->stride};
}

gboolean frame_sample(const Frame *frame, mt_point share, guint16 rgb[3])
{
    const mt_pixels *p = &frame->pixels;
    const int column = (int)floor(share.x * frame->whole_width);
    const int row = (int)floor(share.y * frame->whole_height);
    int sums[3] = {0}, count = 0;
    for (int y = MAX(row - SAMPLED_RADIUS, p->y);
         y <= MIN(row + SAMPLED_RADIUS, p->y + p->height - 1); y++)
        for (int x = MAX(column - SAMPLED_RADIUS, p->x);
             x <= MIN(column + SAMPLED_RADIUS, p->x + p->width - 1); x++, count++) {
            frame_colour(frame, x, y, rgb);
            for (int c = 0; c < 3; c++)
                sums[c] += rgb[c];
        }
    for (int c = 0; c < 3 && count > 0; c++)
        rgb[c] = (guint16)(sums[c] / count);
    return count > 0;
}
