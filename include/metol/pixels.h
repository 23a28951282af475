/* Addressing interleaved pixels, such as those of a photo. An mt_pixels only points to them. */
#pragma once

#include "kernels/image.h"
#include "metol/types.h"

G_BEGIN_DECLS

static inline gsize mt_sample_size(mt_sample_type type)
{
    return type == MT_SAMPLE_U8 ? 1 : type == MT_SAMPLE_U16 ? 2 : 4;
}

static inline gsize mt_pixels_row_size(const mt_pixels *pixels)
{
    return (gsize)pixels->width * pixels->channels * mt_sample_size(pixels->type);
}

static inline mt_rect mt_pixels_rect(const mt_pixels *pixels)
{
    return (mt_rect){pixels->x, pixels->y, pixels->width, pixels->height};
}

static inline void *mt_pixels_at(const mt_pixels *pixels, int x, int y)
{
    return (char *)pixels->data + (gsize)(y - pixels->y) * pixels->stride +
           (gsize)(x - pixels->x) * pixels->channels * mt_sample_size(pixels->type);
}

/* A part of the same memory. */
static inline mt_pixels mt_pixels_crop(const mt_pixels *pixels, mt_rect rect)
{
    return (mt_pixels){mt_pixels_at(pixels, rect.x, rect.y),
                       pixels->type,
                       pixels->channels,
                       rect.x,
                       rect.y,
                       rect.width,
                       rect.height,
                       pixels->stride};
}

/* Uninitialised, without gaps between rows. Free `data` with g_free. */
gboolean mt_pixels_allocate(mt_pixels *pixels, mt_rect rect, int channels, mt_sample_type type,
                            GError **error);

G_END_DECLS
