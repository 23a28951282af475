/* The block of a work-group for a wavelet scale. Its taps lie far apart, so the group takes pixels
 * that are as far apart as they are: the teeth of a comb. In local memory those are neighbours. A
 * tooth is a few pixels wide, so that it is read in one piece. */
#pragma once

#include "wavelets.h"

enum {
    COMB_WIDTH = 64, /* pixels, in all teeth */
    COMB_HEIGHT = 16,
    COMB_WIDEST_TOOTH = 8,
    COMB_FLOATS = (COMB_WIDTH + 4 * COMB_WIDEST_TOOTH) * (COMB_HEIGHT + 4), /* of a plane */
};

/* The combs that cover an area. Those of one span are shifted against each other. */
typedef struct {
    int tooth;          /* a power of two */
    int span_x, span_y; /* in pixels */
    int shifts_x, shifts_y;
} mt_combs;

MT_INLINE mt_combs mt_combs_for(mt_rect area, const mt_taps *taps)
{
    const int x = taps->spacing_x, y = taps->spacing_y;
    const int tooth = x >= COMB_WIDEST_TOOTH ? COMB_WIDEST_TOOTH : x >= 4 ? 4 : x >= 2 ? 2 : 1;
    const mt_combs combs = {tooth, COMB_WIDTH / tooth * x, COMB_HEIGHT * y,
                            (mt_imin(x, area.width) + tooth - 1) / tooth, mt_imin(y, area.height)};
    return combs;
}

#ifdef MT_GROUP_KERNEL

typedef struct {
    mt_rect area;
    mt_taps taps, local_taps;
    int tooth, shift;
    int x, y;     /* of its first pixel */
    mt_rect rect; /* its pixels in local memory, from 0, 0 */
} mt_comb;

MT_INLINE mt_comb mt_comb_of(mt_rect area, const mt_taps *taps)
{
    const mt_combs all = mt_combs_for(area, taps);
    const int shift = MT_BLOCK_COLUMN % all.shifts_x * all.tooth;
    const int x = MT_BLOCK_COLUMN / all.shifts_x * all.span_x + shift;
    const int y = MT_BLOCK_ROW / all.shifts_y * all.span_y + MT_BLOCK_ROW % all.shifts_y;
    const int teeth = (area.width - x + taps->spacing_x - 1) / taps->spacing_x;
    const int rows = (area.height - y + taps->spacing_y - 1) / taps->spacing_y;
    const mt_comb comb = {
        area,
        *taps,
        {all.tooth, 1, -2, COMB_HEIGHT + 1, COMB_HEIGHT + 4},
        all.tooth,
        shift,
        area.x + x,
        area.y + y,
        {0, 0, mt_iclamp(teeth * all.tooth, 1, COMB_WIDTH), mt_iclamp(rows, 1, COMB_HEIGHT)},
    };
    return comb;
}

MT_INLINE int mt_comb_x(const mt_comb *comb, int column)
{
    const int teeth = column >> (31 - clz(comb->tooth));
    return comb->x + teeth * comb->taps.spacing_x + (column & (comb->tooth - 1));
}

MT_INLINE int mt_comb_y(const mt_comb *comb, int row)
{
    return comb->y + row * comb->taps.spacing_y;
}

/* A tooth may reach into the next one, whose pixels are another group's. */
MT_INLINE bool mt_comb_owns(const mt_comb *comb, int column, int row)
{
    return comb->shift + (column & (comb->tooth - 1)) < comb->taps.spacing_x &&
           mt_is_within(comb->area, mt_comb_x(comb, column), mt_comb_y(comb, row));
}

/* Its pixels and all their taps. */
MT_INLINE mt_image mt_comb_load(const mt_comb *comb, local float **memory, mt_buffer from,
                                int first_plane, int planes)
{
    const mt_image block =
        mt_block_image(memory, mt_block_grow(comb->rect, 2 * comb->tooth, 2), planes);
    MT_FOR_OWN_PIXELS (block.rect, column, row) {
        const int x = mt_comb_x(comb, column), y = mt_tap_row(&comb->taps, comb->y, row);
        for (int plane = 0; plane < planes; plane++)
            mt_set(block, plane, column, row, mt_buffer_at(from, first_plane + plane, x, y));
    }
    MT_GROUP_WAIT();
    return block;
}

/* The kernel STEP_blocks for a cascade's scale, whose arguments have the member `taps`. */
#define MT_CASCADE_KERNEL(step, args_type)                                                   \
    MT_INLINE void step##_blocks(mt_buffers io, const args_type *a, mt_rect area,            \
                                 local float *memory)                                        \
    {                                                                                        \
        const mt_comb comb = mt_comb_of(area, &a->taps);                                     \
        const mt_image in = mt_comb_load(&comb, &memory, io.in, 0, 3);                       \
        const mt_image out = mt_own_pixel(&memory, 3), result = mt_own_pixel(&memory, 3);    \
        args_type args = *a;                                                                 \
        args.taps = comb.local_taps;                                                         \
        MT_FOR_OWN_PIXELS (comb.rect, column, row) {                                         \
            if (!mt_comb_owns(&comb, column, row))                                           \
                continue;                                                                    \
            const int x = mt_comb_x(&comb, column), y = mt_comb_y(&comb, row);               \
            const mt_io pixel = {in, mt_pixel_at(out, column), mt_pixel_at(result, column)}; \
            mt_rgb_set(pixel.aux, column, row, mt_buffer_rgb(io.aux, x, y));                 \
            step(pixel, &args, column, row);                                                 \
            mt_buffer_set_rgb(io.out, x, y, mt_rgb_at(pixel.out, column, row));              \
            mt_buffer_set_rgb(io.aux, x, y, mt_rgb_at(pixel.aux, column, row));              \
        }                                                                                    \
    }                                                                                        \
    MT_GROUP_KERNEL(step##_blocks, args_type, 3 * COMB_FLOATS + 6 * MT_GROUP_ITEMS)

#endif
