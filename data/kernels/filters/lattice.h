/* Linear interpolation between two grids whose first samples coincide. */
#pragma once

#include "../plane_pass.h"

typedef struct {
    int from, count; /* the first sample that is read, and their number */
    int to;          /* the first that is written */
    float step;
} lattice_axis;

typedef struct {
    int before, after;
    float share;
} lattice_place;

MT_INLINE lattice_place lattice_locate(const lattice_axis *a, int position)
{
    const float at = mt_clamp((float)(position - a->to) * a->step, 0.0f, (float)(a->count - 1));
    const int index = (int)at;
    const lattice_place place = {a->from + index, a->from + mt_imin(index + 1, a->count - 1),
                                 at - (float)index};
    return place;
}

MT_INLINE void lattice_mix_rows(mt_io io, lattice_place at, int x, int y)
{
    mt_set(io.out, 0, x, y,
           mt_mix(mt_at(io.in, 0, x, at.before), mt_at(io.in, 0, x, at.after), at.share));
}

MT_INLINE void lattice_down(mt_io io, const lattice_axis *a, int x, int y)
{
    lattice_mix_rows(io, lattice_locate(a, y), x, y);
}
MT_PLANE_PASS(lattice_down, lattice_axis)

MT_INLINE void lattice_across(mt_io io, const lattice_axis *a, int x, int y)
{
    const lattice_place at = lattice_locate(a, x);
    MT_GLOBAL const float *row = mt_sample(io.in, 0, 0, y);
    mt_set(io.out, 0, x, y, mt_mix(row[at.before], row[at.after], at.share));
}
MT_PLANE_PASS(lattice_across, lattice_axis)
