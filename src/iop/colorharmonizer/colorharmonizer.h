/* Hues are those of kernels/ucs.h, in turns, but counted from the opposite direction. */
#pragma once

#include "kernels/pass.h"
#include "kernels/ucs.h"

enum {
    COLORHARMONIZER_NODES = 4
};

typedef struct {
    mt_mat3 to_xyz, from_xyz;
    float white;                         /* its lightness */
    float hues[COLORHARMONIZER_NODES];   /* fewer nodes are repeated */
    float boosts[COLORHARMONIZER_NODES]; /* the share of chroma that each adds */
    float falloff;                       /* of the bell around a node, by squared turns */
    float strength;
    float half_chroma; /* a colour with this chroma gets half of the effect */
} colorharmonizer_args;

MT_INLINE mt_rgb colorharmonizer_xyz(mt_io io, const colorharmonizer_args *a, int x, int y)
{
    return mt_apply(&a->to_xyz, mt_rgb_max(mt_rgb_at(io.in, x, y), 0.0f));
}

/* The two planes of `out` get the turn towards the nearest node, and its boost. */
MT_INLINE void colorharmonizer_pull(mt_io io, const colorharmonizer_args *a, int x, int y)
{
    const mt_vec2 uv = mt_ucs_uv(colorharmonizer_xyz(io, a, x, y));
    const float hue = mt_angle(-uv.x, -uv.y);
    float turn = 1.0f, boost = 0.0f;
    MT_UNROLL
    for (int k = 0; k < COLORHARMONIZER_NODES; k++) {
        const float difference = a->hues[k] - hue, shortest = difference - mt_round(difference);
        const bool is_nearer = mt_abs(shortest) < mt_abs(turn);
        const float own_boost = a->boosts[k];
        turn = is_nearer ? shortest : turn;
        boost = is_nearer ? own_boost : boost;
    }
    const float bell = mt_exp(-mt_min(a->falloff * turn * turn, 32.0f));
    mt_set(io.out, 0, x, y, bell * turn);
    mt_set(io.out, 1, x, y, bell * boost);
}
MT_PASS(colorharmonizer_pull, colorharmonizer_args)

/* `aux` has those planes. The luminance stays, so a gain of chroma is a power of one of uv. */
MT_INLINE void colorharmonizer_apply(mt_io io, const colorharmonizer_args *a, int x, int y)
{
    const mt_rgb xyz = colorharmonizer_xyz(io, a, x, y);
    const mt_vec2 uv = mt_ucs_uv(xyz);
    const float chroma =
        mt_ucs_chroma(mt_ucs_lightness(xyz.g), uv.x * uv.x + uv.y * uv.y, a->white);
    const float share = chroma / (chroma + a->half_chroma);
    const float gain = mt_pow(1.0f + share * mt_at(io.aux, 1, x, y), 0.832285068f);
    const mt_vec2 turn = mt_unit_vector(a->strength * share * mt_at(io.aux, 0, x, y));
    const mt_vec2 moved = mt_turned(mt_vec2_of(gain * uv.x, gain * uv.y), turn);
    mt_rgb_set(io.out, x, y, mt_apply(&a->from_xyz, mt_ucs_uv_to_xyz(moved, mt_max(xyz.g, 0.0f))));
}
MT_PASS(colorharmonizer_apply, colorharmonizer_args)
