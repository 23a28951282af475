/* Planar float images, addressed by the picture's own coordinates, and the loops over them. */
#pragma once

#include "rgb.h"

typedef struct {
    int x, y, width, height;
} mt_rect;

typedef struct {
    int x, y;          /* the coordinates of the first sample in memory */
    int stride, plane; /* samples from one row, and from one plane, to the next */
    int planes;
} mt_layout;

/* A view, passed by value; it owns nothing. In process_cl(), `data` is the handle of a device
 * buffer and means nothing to the host. */
typedef struct {
    MT_GLOBAL float *data;
    mt_layout layout;
    mt_rect rect; /* the samples that may be touched */
} mt_image;

/* What a pass works on. `aux` is a table or scratch planes, or unused. */
typedef struct {
    mt_image in, out, aux;
} mt_io;

MT_INLINE MT_GLOBAL float *mt_sample(mt_image image, int plane, int x, int y)
{
    return image.data +
           ((mt_index)plane * image.layout.plane +
            (mt_index)(y - image.layout.y) * image.layout.stride + ((mt_index)x - image.layout.x));
}

MT_INLINE float mt_at(mt_image image, int plane, int x, int y)
{
    return *mt_sample(image, plane, x, y);
}

MT_INLINE void mt_set(mt_image image, int plane, int x, int y, float value)
{
    *mt_sample(image, plane, x, y) = value;
}

MT_INLINE mt_rgb mt_rgb_at(mt_image image, int x, int y)
{
    return mt_rgb_of(mt_at(image, 0, x, y), mt_at(image, 1, x, y), mt_at(image, 2, x, y));
}

MT_INLINE void mt_rgb_set(mt_image image, int x, int y, mt_rgb pixel)
{
    mt_set(image, 0, x, y, pixel.r);
    mt_set(image, 1, x, y, pixel.g);
    mt_set(image, 2, x, y, pixel.b);
}

/* Pixel maths comes in two shapes, and each has a CPU loop and a kernel:
 *
 *     mt_rgb formula(mt_rgb pixel, const args *a)        MT_RUN_FORMULA   MT_FORMULA_KERNEL
 *     void step(mt_io io, const args *a, int x, int y)   MT_RUN_STEP      MT_STEP_KERNEL
 *
 * pass.h ties the two sides together, and checks their types. */
#ifdef __OPENCL_VERSION__

/* The parameters that mt_tile_launch() passes, and the images made from them. */
#define MT_KERNEL_PARAMETERS(args_type)                                                      \
    mt_rect area, global float *in, mt_layout in_layout, mt_rect in_rect, global float *out, \
        mt_layout out_layout, mt_rect out_rect, global float *aux, mt_layout aux_layout,     \
        mt_rect aux_rect, args_type args
#define MT_KERNEL_IO                                           \
    {                                                          \
        {in, in_layout, in_rect}, {out, out_layout, out_rect}, \
        {                                                      \
            aux, aux_layout, aux_rect                          \
        }                                                      \
    }

/* Finds this work-item's pixel; false for those that only round the launch up. */
MT_INLINE bool mt_work_item(mt_rect area, int *x, int *y)
{
    *x = area.x + (int)get_global_id(0);
    *y = area.y + (int)get_global_id(1);
    return *x < area.x + area.width && *y < area.y + area.height;
}

#define MT_STEP_KERNEL(step, args_type)                        \
    kernel void step##_kernel(MT_KERNEL_PARAMETERS(args_type)) \
    {                                                          \
        const mt_io io = MT_KERNEL_IO;                         \
        int x, y;                                              \
        if (mt_work_item(area, &x, &y))                        \
            step(io, &args, x, y);                             \
    }

#define MT_FORMULA_KERNEL(formula, args_type)                                 \
    kernel void formula##_kernel(MT_KERNEL_PARAMETERS(args_type))             \
    {                                                                         \
        const mt_io io = MT_KERNEL_IO;                                        \
        int x, y;                                                             \
        if (mt_work_item(area, &x, &y))                                       \
            mt_rgb_set(io.out, x, y, formula(mt_rgb_at(io.in, x, y), &args)); \
    }

#else

/* GCC's `omp simd` turns each struct in the loop's body into an array that it cannot vectorise,
 * so GCC gets the same promise, independent iterations, in its own words. */
#ifdef __clang__
#define MT_SIMD _Pragma("omp simd")
#else
#define MT_SIMD _Pragma("GCC ivdep")
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): these declare their counters
#define MT_FOR_EACH_ROW(area, row) for (int row = (area).y; row < (area).y + (area).height; row++)
#define MT_FOR_EACH_COLUMN(area, column) \
    MT_SIMD for (int column = (area).x; column < (area).x + (area).width; column++)
#define MT_FOR_EACH_PIXEL(area, column, row) \
    MT_FOR_EACH_ROW (area, row)              \
        MT_FOR_EACH_COLUMN (area, column)
// NOLINTEND(bugprone-macro-parentheses)

/* A statement for a loop of taps around a loop of columns. Without it, GCC merges two turns of the
 * outer loop, and then fails to vectorise the inner one. */
#define MT_ONE_TAP_AT_A_TIME __asm__ volatile("")

/* Both loops work on local copies, which tells the compiler that no store changes them. */
#define MT_RUN_STEP(step, area, io, args)          \
    do {                                           \
        const mt_rect area_ = (area);              \
        const mt_io io_ = (io);                    \
        const __typeof__(*(args)) args_ = *(args); \
        MT_FOR_EACH_PIXEL (area_, x_, y_)          \
            step(io_, &args_, x_, y_);             \
    } while (0)

/* A formula is mostly one chain, in which each operation waits for the last. So two of the widest
 * vectors go through it side by side, as far as the row has such pairs. */
#define MT_PAIR_WIDTH 32
#define MT_RUN_FORMULA(formula, in, out, args)                                            \
    do {                                                                                  \
        const mt_image in_ = (in), out_ = (out);                                          \
        const __typeof__(*(args)) args_ = *(args);                                        \
        const int half_ = MT_PAIR_WIDTH / 2, unpaired_ = out_.rect.width % MT_PAIR_WIDTH; \
        const mt_rect rest_ = {.x = out_.rect.x + out_.rect.width - unpaired_,            \
                               .width = unpaired_};                                       \
        MT_FOR_EACH_ROW (out_.rect, y_) {                                                 \
            for (int left_ = out_.rect.x; left_ < rest_.x; left_ += MT_PAIR_WIDTH)        \
                MT_FOR_EACH_COLUMN (((mt_rect){.x = left_, .width = half_}), x_) {        \
                    const mt_rgb p_ = formula(mt_rgb_at(in_, x_, y_), &args_);            \
                    const mt_rgb q_ = formula(mt_rgb_at(in_, x_ + half_, y_), &args_);    \
                    mt_rgb_set(out_, x_, y_, p_);                                         \
                    mt_rgb_set(out_, x_ + half_, y_, q_);                                 \
                }                                                                         \
            MT_FOR_EACH_COLUMN (rest_, x_)                                                \
                mt_rgb_set(out_, x_, y_, formula(mt_rgb_at(in_, x_, y_), &args_));        \
        }                                                                                 \
    } while (0)

#endif
