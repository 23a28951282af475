/* A rendered rectangle of the picture. Once the renderer has handed it over, it does not change. */
#pragma once

#include <cairo.h>
#include <metol/metol.h>

typedef enum {
    LAYER_AFTER,
    LAYER_BEFORE,
    LAYER_MASK,
    LAYER_PROOF,
    LAYERS,
} Layer;

typedef struct {
    Layer layer;
    gboolean is_detail; /* a part at the view's zoom, and not the whole fitted picture */
    guint version;      /* of the layer's edit */
    int whole_width, whole_height;
    mt_extent extent;
    mt_pixels pixels;         /* 16 bits, as they would be exported */
    GBytes *profile;          /* theirs, or NULL */
    cairo_surface_t *surface; /* in the display's colours; for a mask, only alpha */
} Frame;

/* For a part of the pipe's picture. The pixels are not yet set, and there is no surface. */
Frame *frame_new(const mt_pipe *pipe, cairo_rectangle_int_t part);
Frame *frame_ref(Frame *frame);
void frame_unref(Frame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frame, frame_unref)

cairo_rectangle_int_t frame_part(const Frame *frame);
/* A rectangle of its pixels, in place. */
mt_pixels frame_window(const Frame *frame, cairo_rectangle_int_t part);

/* Red, green and blue at (x, y) of the whole picture. */
static inline void frame_colour(const Frame *frame, int x, int y, guint16 rgb[3])
{
    const mt_pixels *p = &frame->pixels;
    const guint16 *pixel = (const guint16 *)((const char *)p->data + (y - p->y) * p->stride) +
                           (gsize)(x - p->x) * p->channels;
    for (int c = 0; c < 3; c++)
        rgb[c] = pixel[p->channels < 3 ? 0 : c];
}

/* The mean of the pixels around a share of the picture. False if the frame lacks that place. */
gboolean frame_sample(const Frame *frame, mt_point share, guint16 rgb[3]);
