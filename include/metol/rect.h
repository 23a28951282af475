/* Rectangles, and views of planar images through them. A view owns no memory. */
#pragma once

#include "kernels/image.h"
#include "metol/types.h"

G_BEGIN_DECLS

static inline mt_rect mt_rect_grow(mt_rect rect, int by_x, int by_y)
{
    return (mt_rect){rect.x - by_x, rect.y - by_y, rect.width + 2 * by_x, rect.height + 2 * by_y};
}

static inline mt_rect mt_rect_intersect(mt_rect a, mt_rect b)
{
    const int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (mt_rect){x, y, MAX(MIN(a.x + a.width, b.x + b.width) - x, 0),
                     MAX(MIN(a.y + a.height, b.y + b.height) - y, 0)};
}

/* The smallest rectangle around both. */
static inline mt_rect mt_rect_hull(mt_rect a, mt_rect b)
{
    const int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (mt_rect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                     MAX(a.y + a.height, b.y + b.height) - y};
}

/* The samples of a grid with one every 2^shift pixels that lie inside a rectangle, in the grid's
 * coordinates. Rectangles that tile the picture thus tile the grid. */
static inline mt_rect mt_rect_reduce(mt_rect rect, int shift)
{
    const int x = -(-rect.x >> shift), y = -(-rect.y >> shift);
    return (mt_rect){x, y, -(-(rect.x + rect.width) >> shift) - x,
                     -(-(rect.y + rect.height) >> shift) - y};
}

static inline gboolean mt_rect_is_empty(mt_rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

/* The four strips along the inside of a rectangle's edges. */
static inline void mt_rect_rim(mt_rect rect, int thickness, mt_rect sides[4])
{
    const mt_rect inner = mt_rect_grow(rect, -thickness, -thickness);
    sides[0] = (mt_rect){rect.x, rect.y, rect.width, thickness};
    sides[1] = (mt_rect){rect.x, inner.y + inner.height, rect.width, thickness};
    sides[2] = (mt_rect){rect.x, inner.y, thickness, inner.height};
    sides[3] = (mt_rect){inner.x + inner.width, inner.y, thickness, inner.height};
}

static inline mt_rect mt_rect_row(mt_rect rect, int y)
{
    return (mt_rect){rect.x, y, rect.width, 1};
}

/* The same samples, seen through a smaller rectangle. */
static inline mt_image mt_image_crop(mt_image image, mt_rect rect)
{
    image.rect = rect;
    return image;
}

/* The same samples under new coordinates; `rect` has the size of image.rect. */
static inline mt_image mt_image_move(mt_image image, mt_rect rect)
{
    image.layout.x += rect.x - image.rect.x;
    image.layout.y += rect.y - image.rect.y;
    return mt_image_crop(image, rect);
}

/* Some of the planes, as an image of their own. A device's handle cannot be offset, so the
 * origin moves instead. */
static inline mt_image mt_image_planes(mt_image image, int first, int count)
{
    image.layout.x -= first * image.layout.plane;
    image.layout.planes = count;
    return image;
}

#define MT_NO_IMAGE ((mt_image){0})

G_END_DECLS
