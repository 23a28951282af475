/* A pass whose function takes plane 0 of `in` to plane 0 of `out`, and which does the same to all
 * further planes of `out`. On a device they are one launch. */
#pragma once

#include "pass.h"

#ifdef __OPENCL_VERSION__

#ifndef MT_PLANE_PASS
#define MT_PLANE_PASS(function, args_type)                           \
    kernel void function##_kernel(MT_KERNEL_PARAMETERS(args_type))   \
    {                                                                \
        mt_io io = MT_KERNEL_IO;                                     \
        io.in.layout.x -= (int)get_global_id(2) * in_layout.plane;   \
        io.out.layout.x -= (int)get_global_id(2) * out_layout.plane; \
        int x, y;                                                    \
        if (mt_work_item(area, &x, &y))                              \
            function(io, &args, x, y);                               \
    }
#endif

#else

#ifdef __cplusplus
extern "C" {
#endif
/* As mt_tile_launch(), with a work-item for each pixel in each plane of io.out. */
void mt_tile_launch_planes(mt_tile *tile, const char *name, mt_rect area, mt_io io,
                           const void *args, size_t args_size);
#ifdef __cplusplus
}
#endif

#define MT_PLANE_STEP_ON(target, tile, step, area, io, args)                    \
    do {                                                                        \
        mt_io planes_ = (io);                                                   \
        if ((target) == MT_ON_DEVICE) {                                         \
            mt_tile_launch_planes(tile, #step, area, io, args, sizeof *(args)); \
            break;                                                              \
        }                                                                       \
        for (int plane_ = 0; plane_ < planes_.out.layout.planes; plane_++) {    \
            MT_RUN_STEP(step, area, planes_, args);                             \
            planes_.in.layout.x -= planes_.in.layout.plane;                     \
            planes_.out.layout.x -= planes_.out.layout.plane;                   \
        }                                                                       \
    } while (0)

#define MT_PLANE_PASS(function, args_type) \
    MT_DEFINE_AREA_PASS(MT_PLANE_STEP_ON, function, args_type)

#endif
