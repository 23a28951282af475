/* The start of a program whose work-groups each take a block of the picture into local memory, as
 * the CPU takes a tile into its cache. Include it before any other header.
 *
 * In such a program an mt_image lies in local memory, so the functions of the ordinary passes run
 * on the block as they are, and give the same bits. The launch's own images are mt_buffer. The host
 * chooses the size of a group, so its work-items share the pixels in a loop. */
#pragma once

#include "base.h"

#undef MT_GLOBAL
#define MT_GLOBAL local

#include "image.h"

#undef MT_STEP_KERNEL
#undef MT_FORMULA_KERNEL
#define MT_STEP_KERNEL(step, args_type)
#define MT_FORMULA_KERNEL(formula, args_type)
#define MT_PLANE_PASS(step, args_type)

/* ---- Images in the device's memory ---- */

typedef struct {
    global float *data;
    mt_layout layout;
    mt_rect rect;
} mt_buffer;

typedef struct {
    mt_buffer in, out, aux;
} mt_buffers;

MT_INLINE global float *mt_buffer_sample(mt_buffer image, int plane, int x, int y)
{
    return image.data + (plane * image.layout.plane + (y - image.layout.y) * image.layout.stride +
                         (x - image.layout.x));
}

/* Past the image's rectangle, its edge is repeated. */
MT_INLINE float mt_buffer_at(mt_buffer image, int plane, int x, int y)
{
    const mt_rect r = image.rect;
    return *mt_buffer_sample(image, plane, mt_iclamp(x, r.x, r.x + r.width - 1),
                             mt_iclamp(y, r.y, r.y + r.height - 1));
}

MT_INLINE mt_rgb mt_buffer_rgb(mt_buffer image, int x, int y)
{
    return mt_rgb_of(mt_buffer_at(image, 0, x, y), mt_buffer_at(image, 1, x, y),
                     mt_buffer_at(image, 2, x, y));
}

MT_INLINE void mt_buffer_set_rgb(mt_buffer image, int x, int y, mt_rgb pixel)
{
    *mt_buffer_sample(image, 0, x, y) = pixel.r;
    *mt_buffer_sample(image, 1, x, y) = pixel.g;
    *mt_buffer_sample(image, 2, x, y) = pixel.b;
}

/* ---- Blocks ---- */

#define MT_GROUP_ITEMS 256 /* at most */

/* Which one this group has. */
#define MT_BLOCK_COLUMN ((int)get_group_id(0))
#define MT_BLOCK_ROW ((int)get_global_id(1))
#define MT_BLOCK_PLANE ((int)get_global_id(2))

/* This group's block of an area. At the area's end it reaches past that. */
MT_INLINE mt_rect mt_block_of(mt_rect area, int width, int height)
{
    const mt_rect block = {area.x + MT_BLOCK_COLUMN * width, area.y + MT_BLOCK_ROW * height, width,
                           height};
    return block;
}

MT_INLINE mt_rect mt_block_grow(mt_rect rect, int by_x, int by_y)
{
    const mt_rect grown = {rect.x - by_x, rect.y - by_y, rect.width + 2 * by_x,
                           rect.height + 2 * by_y};
    return grown;
}

MT_INLINE bool mt_is_within(mt_rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/* Takes an image from the start of the local memory that is left. */
MT_INLINE mt_image mt_block_image(local float **memory, mt_rect rect, int planes)
{
    const int plane = rect.width * rect.height;
    const mt_image image = {*memory, {rect.x, rect.y, rect.width, plane, planes}, rect};
    *memory += planes * plane;
    return image;
}

/* A single pixel for each work-item, where a function wants an image to write to. */
MT_INLINE mt_image mt_own_pixel(local float **memory, int planes)
{
    const mt_image pixel = {*memory + get_local_id(0), {0, 0, 0, MT_GROUP_ITEMS, planes}};
    *memory += planes * MT_GROUP_ITEMS;
    return pixel;
}

/* That pixel, in any row of a column. */
MT_INLINE mt_image mt_pixel_at(mt_image pixel, int x)
{
    pixel.layout.x = x;
    return pixel;
}

/* A loop over this work-item's share of a rectangle. */
#define MT_FOR_OWN_PIXELS(area, column, row)                                           \
    for (int i_ = get_local_id(0), column, row; column = (area).x + i_ % (area).width, \
             row = (area).y + i_ / (area).width, i_ < (area).width * (area).height;    \
         i_ += get_local_size(0))

/* What one work-item has written, the others may read after this. */
#define MT_GROUP_WAIT() barrier(CLK_LOCAL_MEM_FENCE)

/* The group's counterpart of MT_RUN_STEP. */
#define MT_GROUP_STEP(step, area, io, args) \
    do {                                    \
        const mt_rect area_ = (area);       \
        MT_FOR_OWN_PIXELS (area_, x_, y_)   \
            step(io, args, x_, y_);         \
        MT_GROUP_WAIT();                    \
    } while (0)

/* Fills a block's only plane from one of a buffer's. */
MT_INLINE void mt_block_load(mt_image block, mt_buffer from, int plane)
{
    MT_FOR_OWN_PIXELS (block.rect, x, y)
        mt_set(block, 0, x, y, mt_buffer_at(from, plane, x, y));
    MT_GROUP_WAIT();
}

/* The other way, as far as the block lies within `area`. */
MT_INLINE void mt_block_store(mt_image block, mt_buffer to, int first_plane, mt_rect area)
{
    MT_FOR_OWN_PIXELS (block.rect, x, y)
        for (int plane = 0; plane < block.layout.planes && mt_is_within(area, x, y); plane++)
            *mt_buffer_sample(to, first_plane + plane, x, y) = mt_at(block, plane, x, y);
}

/* The kernel for a function(mt_buffers io, const args_type *a, mt_rect area, local float *memory).
 * Every device has 32 kB of local memory. */
#define MT_GROUP_KERNEL(function, args_type, floats)                           \
    kernel void function##_kernel(MT_KERNEL_PARAMETERS(args_type))             \
    {                                                                          \
        local float memory[(floats) * sizeof(float) <= 32768 ? (floats) : -1]; \
        const mt_buffers io = MT_KERNEL_IO;                                    \
        function(io, &args, area, memory);                                     \
    }
