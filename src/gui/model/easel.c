#include "model/easel.h"

#include <math.h>
#include <string.h>

typedef cairo_region_t Region;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Region, cairo_region_destroy)

void easel_clear(Easel *easel)
{
    g_clear_pointer(&easel->pipe, mt_pipe_free);
    g_clear_pointer(&easel->last, frame_unref);
    *easel = (Easel){0};
}

gboolean motif_shares_picture(const Motif *a, const Motif *b)
{
    return a->version == b->version && a->scaling.max_width == b->scaling.max_width &&
           a->scaling.max_height == b->scaling.max_height;
}

static cairo_rectangle_int_t part_for(const mt_pipe *pipe, Area region)
{
    int width, height, channels;
    mt_pipe_get_size(pipe, &width, &height, &channels);
    const int left = CLAMP((int)floor(region.x * width) - 1, 0, width - 1);
    const int top = CLAMP((int)floor(region.y * height) - 1, 0, height - 1);
    const int right = CLAMP((int)ceil((region.x + region.width) * width) + 1, left + 1, width);
    const int bottom = CLAMP((int)ceil((region.y + region.height) * height) + 1, top + 1, height);
    return (cairo_rectangle_int_t){left, top, right - left, bottom - top};
}

static Region *lacking(const Easel *easel, cairo_rectangle_int_t part)
{
    Region *region = cairo_region_create_rectangle(&part);
    const cairo_rectangle_int_t kept =
        easel->last ? frame_part(easel->last) : (cairo_rectangle_int_t){0};
    cairo_region_subtract_rectangle(region, &kept);
    return region;
}

gboolean easel_has(const Easel *easel, const Motif *motif)
{
    if (!motif_shares_picture(&easel->motif, motif) || !easel->is_planned)
        return easel->has_failed && motif_shares_picture(&easel->motif, motif);
    g_autoptr(Region) region = lacking(easel, part_for(easel->pipe, motif->region));
    return cairo_region_is_empty(region);
}

static void copy_overlap(const Frame *from, const Frame *to)
{
    const cairo_rectangle_int_t old = frame_part(from);
    cairo_rectangle_int_t part = frame_part(to);
    g_autoptr(Region) overlap = cairo_region_create_rectangle(&part);
    cairo_region_intersect_rectangle(overlap, &old);
    if (cairo_region_is_empty(overlap))
        return;
    cairo_region_get_extents(overlap, &part);
    const mt_pixels source = frame_window(from, part), target = frame_window(to, part);
    for (int y = 0; y < part.height; y++)
        memcpy((char *)target.data + y * target.stride, (char *)source.data + y * source.stride,
               sizeof(guint16) * source.channels * part.width);
}

static Frame *render(const Easel *easel, Area region, GError **error)
{
    cairo_rectangle_int_t part = part_for(easel->pipe, region);
    g_autoptr(Frame) frame = frame_new(easel->pipe, part);
    g_autoptr(Region) missing = lacking(easel, part);
    if (easel->last)
        copy_overlap(easel->last, frame);
    for (int i = 0; i < cairo_region_num_rectangles(missing); i++) {
        cairo_region_get_rectangle(missing, i, &part);
        const mt_pixels window = frame_window(frame, part);
        if (!mt_pipe_render(easel->pipe, &window, error))
            return NULL;
    }
    return g_steal_pointer(&frame);
}

Frame *easel_render(Easel *easel, const mt_edit *edit, const mt_view *view, const Motif *motif,
                    GError **error)
{
    GError *cause = NULL;
    if (!easel->is_planned || !motif_shares_picture(&easel->motif, motif)) {
        g_clear_pointer(&easel->last, frame_unref);
        mt_pipe_update(easel->pipe, edit, view, &cause);
    }
    Frame *frame = cause ? NULL : render(easel, motif->region, &cause);
    g_clear_pointer(&easel->last, frame_unref);
    easel->last = frame;
    easel->motif = *motif;
    easel->is_planned = frame != NULL;
    easel->has_failed = cause && !g_error_matches(cause, MT_ERROR, MT_ERROR_CANCELLED);
    if (cause)
        g_propagate_error(error, cause);
    return frame;
}
