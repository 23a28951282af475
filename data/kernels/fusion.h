/* The start of a kernel that the host writes for a run of point modules; see pipe/fusion.h. The
 * modules' programs follow, and each of their kernels becomes a function NAME_link. */
#pragma once

#include "image.h"

/* What a link's launch would have passed, but for the buffers. Its arguments follow it. */
typedef struct {
    mt_layout in_layout, aux_layout;
    mt_rect in_rect, aux_rect;
} mt_link;

#ifdef __OPENCL_VERSION__

/* A pixel on its way. From one formula to the next it stays out of memory. */
typedef struct {
    mt_image image;
    int x, y;
    mt_rgb pixel;
    bool is_held;
} mt_passage;

MT_INLINE void mt_put_back(mt_passage *p)
{
    if (p->is_held)
        mt_rgb_set(p->image, p->x, p->y, p->pixel);
    p->is_held = false;
}

MT_INLINE mt_image mt_link_input(global float *in, global const mt_link *link)
{
    const mt_image image = {in, link->in_layout, link->in_rect};
    return image;
}

#define MT_LINK_PARAMETERS mt_passage *p, mt_image in, global float *aux, global const mt_link *link

#define MT_PLANE_PASS(step, args_type) /* which is never a link */

#undef MT_STEP_KERNEL
#define MT_STEP_KERNEL(step, args_type)                                           \
    MT_INLINE void step##_link(MT_LINK_PARAMETERS)                                \
    {                                                                             \
        const args_type args = *(global const args_type *)(link + 1);             \
        const mt_io io = {in, p->image, {aux, link->aux_layout, link->aux_rect}}; \
        mt_put_back(p);                                                           \
        step(io, &args, p->x, p->y);                                              \
    }

#undef MT_FORMULA_KERNEL
#define MT_FORMULA_KERNEL(formula, args_type)                                         \
    MT_INLINE void formula##_link(MT_LINK_PARAMETERS)                                 \
    {                                                                                 \
        const args_type args = *(global const args_type *)(link + 1);                 \
        p->pixel = formula(p->is_held ? p->pixel : mt_rgb_at(in, p->x, p->y), &args); \
        p->is_held = true;                                                            \
    }

#endif
