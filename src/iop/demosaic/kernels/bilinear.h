/* Bilinear interpolation, which VNG starts from. On a Bayer sensor the two greens count as
 * different colours, and are averaged at the end. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/pass.h"

typedef struct {
    mt_image mosaic;
    int x, y;
    bool is_xtrans; /* Bayer's gradients are the same at every site */
#ifdef __OPENCL_VERSION__
    uint64_t colours; /* of the 5 x 5 sites around, in two bits each */
#else
    const mt_cfa *cfa;
#endif
} vng_site;

MT_INLINE vng_site vng_xtrans_site(mt_image mosaic, const mt_cfa *cfa, int x, int y)
{
    vng_site s = {mosaic, x, y, true};
#ifdef __OPENCL_VERSION__
    MT_UNROLL
    for (int row = 0; row < 5; row++) {
        const int colours = mt_cfa_row(cfa, mt_cfa_phase(y + row - 2)) >> (2 * mt_cfa_phase(x - 2));
        s.colours |= (uint64_t)(colours & 0x3ff) << (10 * row);
    }
#else
    s.cfa = cfa;
#endif
    return s;
}

MT_INLINE float vng_raw(vng_site s, int dx, int dy)
{
    return mt_max(mt_at(s.mosaic, 0, s.x + dx, s.y + dy), 0.0f);
}

/* Bayer's four colours go by their place: 0 here, 1 beside, 2 below and 3 diagonal. */
MT_INLINE int vng_colour(vng_site s, int dx, int dy)
{
    if (!s.is_xtrans)
        return (dx & 1) + 2 * (dy & 1);
#ifdef __OPENCL_VERSION__
    return (int)(s.colours >> (10 * (dy + 2) + 2 * (dx + 2))) & 3;
#else
    return mt_cfa_near(s.cfa, s.x, s.y, dx, dy);
#endif
}

/* One of the site's four colours, interpolated at (dx, dy). */
MT_INLINE float vng4_linear_at(vng_site s, int colour, int dx, int dy)
{
    const int across = (colour ^ dx) & 1, down = ((colour >> 1) ^ dy) & 1;
    const float falling = vng_raw(s, dx - across, dy - down) + vng_raw(s, dx + across, dy + down);
    const float rising = vng_raw(s, dx - across, dy + down) + vng_raw(s, dx + across, dy - down);
    return across && down ? 0.25f * (falling + rising) : 0.5f * falling;
}

MT_INLINE mt_rgb vng4_to_rgb(const mt_cfa *cfa, int x, int y, const float c[4])
{
    const int row = y & 1 ? cfa->rows[1] : cfa->rows[0], colour = (row >> (2 * (x & 1))) & 3;
    const bool is_green = colour == 1, row_is_red = (row & 10) == 0;
    const float along = is_green ? c[1] : c[0], across = is_green ? c[2] : c[3];
    const float greens = is_green ? c[0] + c[3] : c[1] + c[2];
    const float red_share = row_is_red ? 1.0f : 0.0f, blue_share = 1.0f - red_share;
    return mt_rgb_of(red_share * along + blue_share * across, 0.5f * greens,
                     blue_share * along + red_share * across);
}

MT_INLINE void vng4_linear(mt_io io, const mt_cfa *cfa, int x, int y)
{
    const vng_site s = {io.in, x, y};
    float colours[4];
    MT_UNROLL
    for (int c = 0; c < 4; c++)
        colours[c] = vng4_linear_at(s, c, 0, 0);
    mt_rgb_set(io.out, x, y, vng4_to_rgb(cfa, x, y, colours));
}
MT_PASS(vng4_linear, mt_cfa)

MT_INLINE void vng_linear(mt_io io, const mt_cfa *cfa, int x, int y)
{
    const vng_site s = vng_xtrans_site(io.in, cfa, x, y);
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        float sum = 0.0f, weights = 0.0f;
        MT_UNROLL
        for (int i = 0; i < 9; i++) {
            const int dx = i % 3 - 1, dy = i / 3 - 1;
            const float weight = dx && dy ? 1.0f : 2.0f, term = weight * vng_raw(s, dx, dy);
            sum += vng_colour(s, dx, dy) == c ? term : 0.0f;
            weights += vng_colour(s, dx, dy) == c ? weight : 0.0f;
        }
        const float own = vng_raw(s, 0, 0), mean = sum / weights;
        mt_set(io.out, c, x, y, vng_colour(s, 0, 0) == c ? own : mean);
    }
}
MT_PASS(vng_linear, mt_cfa)
