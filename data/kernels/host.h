/* The host's own pixel work: quantising, continuing a picture past its edges, and tallies. */
#pragma once

#include "image.h"

MT_INLINE int mt_quantise(float value, float top)
{
    return (int)(mt_clamp(value, 0.0f, 1.0f) * top + 0.5f);
}

/* Devices differ in the bits of their NaNs and in the sign of a zero, so neither leaves the pipe,
 * and nor does infinity. */
MT_INLINE float mt_finite(float value)
{
    const float bounded = mt_clamp(value, -0x1.fffffep127f, 0x1.fffffep127f);
    return mt_abs(value) > 0.0f ? bounded : 0.0f;
}

typedef struct {
    int width, height; /* of the picture */
    int period;        /* 1 repeats the edge, 2 mirrors, and more repeats that many pixels */
} mt_edge_args;

MT_INLINE int mt_edge_source(int position, int size, int period)
{
    if (position >= 0 && position < size)
        return position;
    if (period == 2) {
        const int folded = mt_wrap(position, mt_imax(2 * size - 2, 1));
        return folded < size ? folded : 2 * size - 2 - folded;
    }
    const int last_period = size - period + mt_wrap(position - size, period);
    return mt_iclamp(position < 0 ? mt_wrap(position, period) : last_period, 0, size - 1);
}

MT_INLINE void mt_continue_edge(mt_io io, const mt_edge_args *a, int x, int y)
{
    const int from_x = mt_edge_source(x, a->width, a->period);
    const int from_y = mt_edge_source(y, a->height, a->period);
    for (int plane = 0; plane < io.out.layout.planes; plane++)
        mt_set(io.out, plane, x, y, mt_at(io.out, plane, from_x, from_y));
}

typedef struct {
    int type; /* as mt_sample_type */
    mt_edge_args rule;
} mt_transfer_args;

enum {
    MT_RIM_ROW = 256,     /* work-items in a row of the launch that continues a picture */
    MT_TALLY_BLOCK = 64,  /* the side of a work-group's share of the votes */
    MT_LOCAL_BINS = 1024, /* that it can count in local memory */
};

/* With 24 bits of fraction, 2^30 votes of at most 2^8 fit into 63 bits. */
MT_INLINE int64_t mt_tally_units(float value)
{
    return (int64_t)(mt_clamp(mt_finite(value), -256.0f, 256.0f) * 0x1p24f);
}
