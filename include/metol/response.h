/* Fills the tables that kernels/response.h reads. A table belongs to its piece. */
#pragma once

#include "kernels/response.h"
#include "metol/piece.h"

static inline mt_image mt_response_table(mt_piece *piece, int planes)
{
    return mt_piece_table(piece, (mt_rect){0, 0, MT_RESPONSE_NODES, 1}, planes);
}

/* darktable's curves read a level below 1 in 65536 steps, which shows where they are steep. */
static inline double mt_sixteen_bits(double level)
{
    return level < 1 ? floor(fmax(level, 0) * 65536) / 65536 : level;
}

static inline void mt_response_fill(mt_image table, int plane,
                                    double (*function)(const void *data, double input),
                                    const void *data)
{
    for (int node = 0; node < MT_RESPONSE_NODES; node++) {
        const int bits = mt_float_bits(MT_RESPONSE_LEAST) + (node << MT_RESPONSE_SHIFT);
        const double value = function(data, mt_bits_float(bits));
        mt_set(table, plane, node, 0, (float)fmin(fmax(value, -1e30), 1e30));
    }
}
