/* Sums and minima over a run of samples. Unlike a running sum, both ways of taking them give each
 * pixel the same operations wherever its tile starts. */
#pragma once

#include "../pass.h"
#include "planes.h"

typedef struct {
    mt_rect known; /* the samples that count */
    int radius;
    float gain; /* of each sample; -1 turns the least into the greatest */
} box_window;

MT_INLINE float box_nothing(bool adds)
{
    return adds ? 0.0f : 0x1.fffffep127f;
}

MT_INLINE float box_join(bool adds, float so_far, float value)
{
    return adds ? so_far + value : mt_min(value, so_far);
}

/* ---- Downwards, after van Herk (1992) and Gil and Werman (1993). The picture's rows lie in blocks
 * as high as the window, which is thus the end of one block and the start of the next. ---- */

MT_INLINE int box_height(const box_window *a)
{
    return 2 * a->radius + 1;
}

MT_INLINE bool box_knows_row(const box_window *a, int y)
{
    return y >= a->known.y && y < a->known.y + a->known.height;
}

typedef enum {
    BOX_LEAST,
    BOX_SUM,
    BOX_SUM_OF_PRODUCTS, /* of `in` and `aux` */
} box_way;

MT_INLINE float box_take(mt_io io, const box_window *a, box_way way, float so_far, int x, int y)
{
    const float sample = a->gain * mt_at(io.in, 0, x, y);
    return box_join(way != BOX_LEAST, so_far,
                    way == BOX_SUM_OF_PRODUCTS ? sample * mt_at(io.aux, 0, x, y) : sample);
}

/* One column of the block's rows, as far as they lie in out.rect. */
MT_INLINE void box_down(mt_io io, const box_window *a, box_way way, int x, int block)
{
    const bool adds = way != BOX_LEAST;
    const int top = block * box_height(a), bottom = top + box_height(a);
    const int first = mt_imax(top, io.out.rect.y),
              end = mt_imin(bottom, io.out.rect.y + io.out.rect.height);
    float upper = box_nothing(adds), lower = upper;
    for (int y = bottom - 1; y >= first; y--) {
        if (box_knows_row(a, y - a->radius))
            upper = box_take(io, a, way, upper, x, y - a->radius);
        if (y < end)
            mt_set(io.out, 0, x, y, upper);
    }
    for (int y = top + 1; y < end; y++) {
        if (box_knows_row(a, y + a->radius))
            lower = box_take(io, a, way, lower, x, y + a->radius);
        if (y >= first)
            mt_set(io.out, 0, x, y, box_join(adds, mt_at(io.out, 0, x, y), lower));
    }
}

MT_INLINE void box_add_down(mt_io io, const box_window *a, int x, int block)
{
    box_down(io, a, BOX_SUM, x, block);
}
MT_PASS(box_add_down, box_window)

MT_INLINE void box_add_products_down(mt_io io, const box_window *a, int x, int block)
{
    box_down(io, a, BOX_SUM_OF_PRODUCTS, x, block);
}
MT_PASS(box_add_products_down, box_window)

MT_INLINE void box_least_down(mt_io io, const box_window *a, int x, int block)
{
    box_down(io, a, BOX_LEAST, x, block);
}
MT_PASS(box_least_down, box_window)

/* ---- Across, from shorter runs ---- */

enum {
    BOX_RADIX = 4
};

/* `in` holds the result for shorter runs, and `aux` the samples. A term that is not needed is a
 * repeat that does not count. */
typedef struct {
    int runs[BOX_RADIX], run_count;
    int singles[BOX_RADIX - 1], single_count;
} box_args;

MT_INLINE float box_counted(float term, bool counts)
{
    return mt_bits_float(mt_float_bits(term) & -(int)counts);
}

MT_INLINE float box_sum_of_runs(mt_io io, const box_args *a, int x, int y)
{
    float sum = mt_at(io.in, 0, x, y);
    MT_UNROLL
    for (int i = 1; i < BOX_RADIX; i++)
        sum += box_counted(mt_at(io.in, 0, x + a->runs[i], y), i < a->run_count);
    return sum;
}

MT_INLINE void box_add_runs(mt_io io, const box_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, box_sum_of_runs(io, a, x, y));
}
MT_PASS(box_add_runs, box_args)

MT_INLINE void box_add_with_singles(mt_io io, const box_args *a, int x, int y)
{
    float sum = box_sum_of_runs(io, a, x, y);
    MT_UNROLL
    for (int i = 0; i < BOX_RADIX - 1; i++)
        sum += box_counted(mt_at(io.aux, 0, x + a->singles[i], y), i < a->single_count);
    mt_set(io.out, 0, x, y, sum);
}
MT_PASS(box_add_with_singles, box_args)

MT_INLINE void box_least(mt_io io, const box_args *a, int x, int y)
{
    float least = box_nothing(false);
    MT_UNROLL
    for (int i = 0; i < BOX_RADIX; i++)
        least = mt_min(mt_at(io.in, 0, x + a->runs[i], y), least);
    mt_set(io.out, 0, x, y, least);
}
MT_PASS(box_least, box_args)

MT_INLINE float box_overlap(int position, int radius, int start, int length)
{
    return (float)(mt_imin(position + radius + 1, start + length) -
                   mt_imax(position - radius, start));
}

MT_INLINE void box_divide(mt_io io, const box_window *a, int x, int y)
{
    const float count = box_overlap(x, a->radius, a->known.x, a->known.width) *
                        box_overlap(y, a->radius, a->known.y, a->known.height);
    mt_set(io.out, 0, x, y, mt_at(io.in, 0, x, y) / count);
}
MT_PASS(box_divide, box_window)
