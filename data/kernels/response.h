/* Any function of light as a table, which metol/response.h fills. The nodes are floats with few
 * digits, so each stop has as many as the next, and an input's own bits are its index. */
#pragma once

#include "image.h"
#include "pair.h"

#define MT_RESPONSE_LEAST 0x1p-24f /* inputs count as at least this, */
#define MT_RESPONSE_MOST 0x1p16f   /* and as at most this */

enum {
    MT_RESPONSE_SHIFT = 15, /* the bits between two nodes: 256 nodes to a stop */
    MT_RESPONSE_NODES = (40 << (23 - MT_RESPONSE_SHIFT)) + 2,
};

MT_INLINE float mt_response(mt_image table, int plane, float input)
{
    /* A mask and integer bounds, because GCC turns a clamp to constants into a choice of
     * addresses, and that does not vectorise. */
    const int least = mt_float_bits(MT_RESPONSE_LEAST), most = mt_float_bits(MT_RESPONSE_MOST);
    const int bits = mt_float_bits(input), is_number = ((bits & 0x7fffffff) - 0x7f800001) >> 31;
    const int place = mt_iclamp(bits & is_number, least, most) - least;
    const int node = place >> MT_RESPONSE_SHIFT, rest = place & ((1 << MT_RESPONSE_SHIFT) - 1);
    return mt_between(mt_sample(table, plane, 0, 0), node,
                      (float)rest * (1.0f / (1 << MT_RESPONSE_SHIFT)));
}

/* One function for all channels. */
MT_INLINE mt_rgb mt_response_rgb(mt_image table, int plane, mt_rgb p)
{
    return mt_rgb_of(mt_response(table, plane, p.r), mt_response(table, plane, p.g),
                     mt_response(table, plane, p.b));
}

/* A table of evenly spaced nodes from 0 to 1, both included. */
MT_INLINE float mt_even_lookup(mt_image table, int plane, float input)
{
    const int steps = table.rect.width - 1;
    const float place = mt_clamp(input, 0.0f, 1.0f) * (float)steps;
    const int node = mt_imin((int)place, steps - 1);
    return mt_between(mt_sample(table, plane, 0, 0), node, place - (float)node);
}
