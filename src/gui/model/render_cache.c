#include "model/render_cache.h"

#include <math.h>
#include <string.h>

typedef cairo_region_t Region;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Region, cairo_region_destroy)

void render_cache_clear(RenderCache *cache)
{
    g_clear_pointer(&cache->pipe, mt_pipe_free);
    g_clear_pointer(&cache->last, frame_unref);
    *cache = (RenderCache){0};
}

gboolean render_key_same_picture(const RenderKey *a, const RenderKey *b)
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

static Region *lacking(const RenderCache *cache, cairo_rectangle_int_t part)
{
    Region *region = cairo_region_create_rectangle(&part);
    const cairo_rectangle_int_t kept =
        cache->last ? frame_part(cache->last) : (cairo_rectangle_int_t){0};
    cairo_region_subtract_rectangle(region, &kept);
    return region;
}

gboolean render_cache_has(const RenderCache *cache, const RenderKey *key)
{
    if (!render_key_same_picture(&cache->key, key) || !cache->is_planned)
        return cache->has_failed && render_key_same_picture(&cache->key, key);
    g_autoptr(Region) region = lacking(cache, part_for(cache->pipe, key->region));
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

static Frame *render(const RenderCache *cache, Area region, GError **error)
{
    cairo_rectangle_int_t part = part_for(cache->pipe, region);
    g_autoptr(Frame) frame = frame_new(cache->pipe, part);
    g_autoptr(Region) missing = lacking(cache, part);
    if (cache->last)
        copy_overlap(cache->last, frame);
    for (int i = 0; i < cairo_region_num_rectangles(missing); i++) {
        cairo_region_get_rectangle(missing, i, &part);
        const mt_pixels window = frame_window(frame, part);
        if (!mt_pipe_render(cache->pipe, &window, error))
            return NULL;
    }
    return g_steal_pointer(&frame);
}

Frame *render_cache_get(RenderCache *cache, const mt_edit *edit, const mt_view *view,
                        const RenderKey *key, GError **error)
{
    GError *cause = NULL;
    if (!cache->is_planned || !render_key_same_picture(&cache->key, key)) {
        g_clear_pointer(&cache->last, frame_unref);
        mt_pipe_update(cache->pipe, edit, view, &cause);
    }
    Frame *frame = cause ? NULL : render(cache, key->region, &cause);
    g_clear_pointer(&cache->last, frame_unref);
    cache->last = frame;
    cache->key = *key;
    cache->is_planned = frame != NULL;
    cache->has_failed = cause && !g_error_matches(cause, MT_ERROR, MT_ERROR_CANCELLED);
    if (cause)
        g_propagate_error(error, cause);
    return frame;
}
