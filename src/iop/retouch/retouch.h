/* Retouching: wavelet layers, healing, and patches. All steps work on one plane. */
#pragma once

#include "kernels/filters/planes.h"
#include "kernels/pass.h"

MT_INLINE void retouch_add(mt_io io, const float *gain, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_at(io.out, 0, x, y) + *gain * mt_at(io.in, 0, x, y));
}
MT_PASS(retouch_add, float)

/* Turns the goal in `out` into the change that takes `in` there, under the mask `aux`. */
MT_INLINE void retouch_change(mt_io io, const float *opacity, int x, int y)
{
    const float share = *opacity * mt_at(io.aux, 0, x, y);
    mt_set(io.out, 0, x, y, share * (mt_at(io.out, 0, x, y) - mt_at(io.in, 0, x, y)));
}
MT_PASS(retouch_change, float)

/* ---- Layers: the filter 1 2 1 with holes, mirrored at the edges of `in` ---- */

MT_INLINE int retouch_mirror(int position, int start, int length)
{
    const int inside = position < start ? start - position : position - start;
    return start + mt_imax(mt_imin(inside, 2 * (length - 1) - inside), 0);
}

MT_INLINE float retouch_hat(float before, float middle, float after)
{
    return 0.25f * (before + after) + 0.5f * middle;
}

MT_INLINE void retouch_hat_down(mt_io io, const int *step, int x, int y)
{
    const mt_rect r = io.in.rect;
    mt_set(io.out, 0, x, y,
           retouch_hat(mt_at(io.in, 0, x, retouch_mirror(y - *step, r.y, r.height)),
                       mt_at(io.in, 0, x, y),
                       mt_at(io.in, 0, x, retouch_mirror(y + *step, r.y, r.height))));
}
MT_PASS(retouch_hat_down, int)

MT_INLINE void retouch_hat_across(mt_io io, const int *step, int x, int y)
{
    mt_set(io.out, 0, x, y,
           retouch_hat(mt_at(io.in, 0, x - *step, y), mt_at(io.in, 0, x, y),
                       mt_at(io.in, 0, x + *step, y)));
}
MT_PASS(retouch_hat_across, int)

MT_INLINE void retouch_hat_at_sides(mt_io io, const int *step, int x, int y)
{
    const mt_rect r = io.in.rect;
    mt_set(io.out, 0, x, y,
           retouch_hat(mt_at(io.in, 0, retouch_mirror(x - *step, r.x, r.width), y),
                       mt_at(io.in, 0, x, y),
                       mt_at(io.in, 0, retouch_mirror(x + *step, r.x, r.width), y)));
}
MT_PASS(retouch_hat_at_sides, int)

/* ---- Healing: a membrane through the values on the mask's rim ---- */

/* The rim is the unmasked pixels beside masked ones, each weighted by how many those are. */
MT_INLINE void retouch_rim(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    const int masked = (mt_at(io.in, 0, plane_clamp_x(io.in, x - 1), y) > 0.0f) +
                       (mt_at(io.in, 0, plane_clamp_x(io.in, x + 1), y) > 0.0f) +
                       (mt_at(io.in, 0, x, plane_clamp_y(io.in, y - 1)) > 0.0f) +
                       (mt_at(io.in, 0, x, plane_clamp_y(io.in, y + 1)) > 0.0f);
    mt_set(io.out, 0, x, y, mt_at(io.in, 0, x, y) > 0.0f ? 0.0f : (float)masked);
}
MT_PASS(retouch_rim, int)

MT_INLINE void retouch_weigh(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_at(io.in, 0, x, y) * mt_at(io.aux, 0, x, y));
}
MT_PASS(retouch_weigh, int)

/* Sets the rim to the weighted values in `in` over the weights in `aux`. */
MT_INLINE void retouch_pin(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    const float weight = mt_at(io.aux, 0, x, y), guess = mt_at(io.out, 0, x, y);
    const float value = mt_at(io.in, 0, x, y) / weight;
    mt_set(io.out, 0, x, y, weight > 0.0f ? value : guess);
}
MT_PASS(retouch_pin, int)

typedef struct {
    int colour;
    float factor;
} retouch_sweep;

/* Half a sweep of red-black over-relaxation. `in` has zeros around its rectangle. */
MT_INLINE void retouch_relax(mt_io io, const retouch_sweep *a, int x, int y)
{
    const mt_rect r = io.in.rect;
    const float own = mt_at(io.in, 0, x, y);
    const float sum = (mt_at(io.in, 0, x - 1, y) + mt_at(io.in, 0, x + 1, y)) +
                      (mt_at(io.in, 0, x, y - 1) + mt_at(io.in, 0, x, y + 1));
    const int across = mt_imin(x - r.x, 1) + mt_imin(r.x + r.width - 1 - x, 1);
    const int down = mt_imin(y - r.y, 1) + mt_imin(r.y + r.height - 1 - y, 1);
    const float step =
        (sum - (float)(across + down) * own) * 0.25f * a->factor * (float)((x + y + a->colour) & 1);
    mt_set(io.out, 0, x, y, own + (mt_at(io.aux, 0, x, y) > 0.0f ? 0.0f : step));
}
MT_PASS(retouch_relax, retouch_sweep)
