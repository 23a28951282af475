/* Drawn shapes, as functions of a pixel's place on the sensor. That place is in the two planes of
 * `in`, so a shape follows whatever warps lie between. */
#pragma once

#include "../angle.h"
#include "../pass.h"

/* `by` is a unit vector. */
MT_INLINE mt_vec2 drawing_offset(mt_image origins, mt_vec2 from, mt_vec2 by, int x, int y)
{
    return mt_turned(mt_vec2_of(mt_at(origins, 0, x, y) - from.x, mt_at(origins, 1, x, y) - from.y),
                     by);
}

/* Node (0, 0) is the pixel (x, y), which is not to the right of the first pixel or below it. */
typedef struct {
    int x, y, step;
} drawing_lattice;

MT_INLINE void drawing_between_nodes(mt_io io, const drawing_lattice *l, int x, int y)
{
    const float u = (float)(x - l->x) / (float)l->step, v = (float)(y - l->y) / (float)l->step;
    const int i = (int)u, j = (int)v;
    const float left = mt_mix(mt_at(io.in, 0, i, j), mt_at(io.in, 0, i, j + 1), v - (float)j);
    const float right =
        mt_mix(mt_at(io.in, 0, i + 1, j), mt_at(io.in, 0, i + 1, j + 1), v - (float)j);
    mt_set(io.out, 0, x, y, mt_mix(left, right, u - (float)i));
}
MT_PASS(drawing_between_nodes, drawing_lattice)

enum {
    DRAWING_LONGEST_STEP = 4
};

typedef struct {
    drawing_lattice lattice;
    mt_vec2 centre, turn;
    mt_vec2 inner, outer; /* the inverse radii */
} drawing_oval;

/* Along a ray, the root of the opacity falls linearly with the squared distance. `out` is the
 * lattice's nodes. */
MT_INLINE void drawing_ellipse(mt_io io, const drawing_oval *a, int x, int y)
{
    const drawing_lattice l = a->lattice;
    const mt_vec2 v = drawing_offset(io.in, a->centre, a->turn, l.x + x * l.step, l.y + y * l.step);
    const float inner = mt_square(v.x * a->inner.x) + mt_square(v.y * a->inner.y);
    const float outer = mt_square(v.x * a->outer.x) + mt_square(v.y * a->outer.y);
    const float share = mt_clamp(inner * (1.0f - outer) / (inner - outer), 0.0f, 1.0f);
    mt_set(io.out, 0, x, y, inner <= 1.0f ? 1.0f : share * share);
}
MT_PASS(drawing_ellipse, drawing_oval)

typedef struct {
    mt_vec2 anchor, turn; /* the turn also scales to diagonals */
    float curvature, steepness;
    float sigmoid; /* 0 or 1 */
} drawing_ramp;

/* Abramowitz and Stegun, 7.1.27, within 0.0005. */
MT_INLINE float drawing_erf(float x)
{
    const float t = mt_min(mt_abs(x), 100.0f);
    const float base = 1.0f + t * (0.278393f + t * (0.230389f + t * (0.000972f + t * 0.078108f)));
    const float value = 1.0f - 1.0f / mt_square(mt_square(base));
    return x < 0.0f ? -value : value;
}

MT_INLINE void drawing_gradient(mt_io io, const drawing_ramp *a, int x, int y)
{
    const mt_vec2 v = drawing_offset(io.in, a->anchor, a->turn, x, y);
    const float distance = (-v.y - a->curvature * v.x * v.x) * a->steepness;
    const float value = mt_mix(mt_clamp(distance, -1.0f, 1.0f), drawing_erf(distance), a->sigmoid);
    mt_set(io.out, 0, x, y, 0.5f + 0.5f * value);
}
MT_PASS(drawing_gradient, drawing_ramp)

/* Curves are flattened into lines, and drawn a few lines at a time. */
enum {
    DRAWING_LINES = 8
};

typedef struct {
    float x, y;
    float reach, fade; /* the opacity falls to 0 at `reach`, over the last `fade` of it */
    float opacity;
} drawing_vertex;

typedef struct {
    drawing_vertex vertices[DRAWING_LINES + 1];
    float inverse_squares[DRAWING_LINES]; /* of the lines' lengths */
} drawing_lines;

MT_INLINE void drawing_stroke(mt_io io, const drawing_lines *a, int x, int y)
{
    float most = mt_at(io.out, 0, x, y);
    MT_UNROLL
    for (int i = 0; i < DRAWING_LINES; i++) {
        const drawing_vertex p = a->vertices[i], q = a->vertices[i + 1];
        const float u = mt_at(io.in, 0, x, y) - p.x, v = mt_at(io.in, 1, x, y) - p.y;
        const float t =
            mt_clamp((u * (q.x - p.x) + v * (q.y - p.y)) * a->inverse_squares[i], 0.0f, 1.0f);
        const float distance = mt_hypot(u - t * (q.x - p.x), v - t * (q.y - p.y));
        const float share = (mt_mix(p.reach, q.reach, t) - distance) / mt_mix(p.fade, q.fade, t);
        most = mt_max(mt_clamp(share, 0.0f, 1.0f) * mt_mix(p.opacity, q.opacity, t), most);
    }
    mt_set(io.out, 0, x, y, most);
}
MT_PASS(drawing_stroke, drawing_lines)

/* The even-odd rule: each line that passes to a pixel's left turns 0 into 1 and 1 into 0. */
MT_INLINE void drawing_fill(mt_io io, const drawing_lines *a, int x, int y)
{
    const float u = mt_at(io.in, 0, x, y), v = mt_at(io.in, 1, x, y);
    int inside = mt_at(io.out, 0, x, y) > 0.0f;
    MT_UNROLL
    for (int i = 0; i < DRAWING_LINES; i++) {
        const drawing_vertex p = a->vertices[i], q = a->vertices[i + 1];
        const int rises = (p.y <= v) & (q.y > v), falls = (q.y <= v) & (p.y > v);
        const int side = (u - p.x) * (q.y - p.y) > (v - p.y) * (q.x - p.x);
        inside ^= (rises & side) | (falls & !side);
    }
    mt_set(io.out, 0, x, y, (float)inside);
}
MT_PASS(drawing_fill, drawing_lines)

enum {
    DRAWING_UNION,
    DRAWING_INTERSECTION,
    DRAWING_DIFFERENCE,
    DRAWING_SUM,
    DRAWING_EXCLUSION,
    DRAWING_REPLACEMENT,
    DRAWING_OPERATIONS
};

typedef struct {
    float offset, gain;                /* the member's inversion and opacity */
    float weights[DRAWING_OPERATIONS]; /* 1 for its operation */
} drawing_member;

MT_INLINE void drawing_join(mt_io io, const drawing_member *a, int x, int y)
{
    const float old = mt_at(io.out, 0, x, y), own = a->offset + a->gain * mt_at(io.in, 0, x, y);
    mt_set(io.out, 0, x, y,
           a->weights[DRAWING_UNION] * mt_max(old, own) +
               a->weights[DRAWING_INTERSECTION] * mt_min(old, own) +
               a->weights[DRAWING_DIFFERENCE] * (old * (1.0f - own)) +
               a->weights[DRAWING_SUM] * mt_min(old + own, 1.0f) +
               a->weights[DRAWING_EXCLUSION] * mt_max(old * (1.0f - own), (1.0f - old) * own) +
               a->weights[DRAWING_REPLACEMENT] * own);
}
MT_PASS(drawing_join, drawing_member)
