/* Frequency-domain chroma for X-Trans, by Ingo Liebhardt after Rafinazari and Dubois. The mosaic
 * carries colour on a few waves across the sensor. Multiplying by a wave and low-pass filtering
 * recovers it. Brightness, and the direction of detail, come from Markesteijn's method. */
#pragma once

#include "markesteijn.h"

enum {
    FDC_REACH = 6,
    FDC_WAVES = 4,
};

/* Two waves carry red - blue, and two carry red + blue against green. */
MT_INLINE float fdc_wave(int wave, int u, int v)
{
    const int sixths = mt_cfa_phase(wave == 0   ? 3 * u + v + 3
                                    : wave == 1 ? u + 3 * v
                                    : wave == 2 ? 2 * (u + v) + 3
                                                : 2 * (u - v) + 3);
    const float cosine = sixths == 0 ? 1.0f : sixths == 3 ? -1.0f : sixths & 1 ? 0.5f : -0.5f;
    return (wave < 2 ? 3.0f : wave == 2 ? 1.5f : 1.0f) * cosine;
}

MT_INLINE void fdc_demodulate(mt_io io, const xtrans_args *a, int x, int y)
{
    const int u = mt_cfa_phase(x - a->x), v = mt_cfa_phase(y - a->y);
    MT_UNROLL
    for (int wave = 0; wave < FDC_WAVES; wave++)
        mt_set(io.out, wave, x, y, fdc_wave(wave, u, v) * mt_at(io.in, 0, x, y));
}
MT_PASS(fdc_demodulate, xtrans_args)

/* One quadrant of a filter that is symmetric about both axes, by row and column. */
typedef struct {
    float taps[FDC_REACH + 1][FDC_REACH + 1];
} fdc_filter;

MT_INLINE float fdc_mirrored(mt_image in, int x, int dx, int y)
{
    return dx ? mt_at(in, 0, x - dx, y) + mt_at(in, 0, x + dx, y) : mt_at(in, 0, x, y);
}

MT_INLINE void fdc_low_pass(mt_io io, const fdc_filter *a, int x, int y)
{
    float sum = 0.0f;
    MT_UNROLL
    for (int dy = 0; dy <= FDC_REACH; dy++) {
        float row = 0.0f;
        MT_UNROLL
        for (int dx = 0; dx <= FDC_REACH; dx++) {
            const float below = fdc_mirrored(io.in, x, dx, y + dy);
            row += a->taps[dy][dx] * (dy ? fdc_mirrored(io.in, x, dx, y - dy) + below : below);
        }
        sum += row;
    }
    mt_set(io.out, 0, x, y, sum);
}
MT_PASS(fdc_low_pass, fdc_filter)

/* Y, Pb and Pr. */
MT_INLINE mt_rgb fdc_ypbpr(mt_rgb p)
{
    const float luma = p.g + MARK_RED_SHARE * (p.r - p.g) + MARK_BLUE_SHARE * (p.b - p.g);
    return mt_rgb_of(luma, MARK_PB_SCALE * (p.b - luma), MARK_PR_SCALE * (p.r - luma));
}

/* From the filtered waves to Pb and Pr. `aux` says how far detail runs across, and so which of the
 * first two waves it disturbs less. */
MT_INLINE void fdc_chroma(mt_io io, const xtrans_args *a MT_UNUSED, int x, int y)
{
    const float red = mt_mix(mt_at(io.in, 1, x, y), mt_at(io.in, 0, x, y), mt_at(io.aux, 0, x, y));
    const float purple = mt_at(io.in, 2, x, y) + mt_at(io.in, 3, x, y);
    const mt_rgb colour = fdc_ypbpr(mt_rgb_of(purple + red, -0.8f * purple, purple - red));
    mt_set(io.out, 0, x, y, colour.g);
    mt_set(io.out, 1, x, y, colour.b);
}
MT_PASS(fdc_chroma, xtrans_args)

MT_INLINE float fdc_median_of_cross(mt_image in, int plane, int x, int y)
{
    const float left = mt_at(in, plane, x - 1, y), right = mt_at(in, plane, x + 1, y);
    const float above = mt_at(in, plane, x, y - 1), below = mt_at(in, plane, x, y + 1);
    return mt_median3(mt_at(in, plane, x, y), mt_max(mt_min(left, right), mt_min(above, below)),
                      mt_min(mt_max(left, right), mt_max(above, below)));
}

/* `in` is Markesteijn's picture, and `aux` the chroma. Unless that `is_trusted`, it is taken only
 * where it is the weaker. The tests and the matrix are darktable's, which are a little askew. */
MT_INLINE void fdc_combine(mt_io io, const int *is_trusted, int x, int y)
{
    const mt_rgb own = fdc_ypbpr(mt_rgb_at(io.in, x, y));
    const float pb = fdc_median_of_cross(io.aux, 0, x, y),
                pr = fdc_median_of_cross(io.aux, 1, x, y);
    const float margin = 1.02f * mt_abs(own.b);
    const bool takes_pb = *is_trusted | ((mt_abs(pb) < mt_abs(own.g)) & (mt_abs(pr) < margin));
    const bool takes_pr = *is_trusted | ((mt_abs(pr) < mt_abs(own.b)) & (mt_abs(pb) < margin));
    const float blue = takes_pb ? pb : own.g, red = takes_pr ? pr : own.b;
    const mt_rgb p =
        mt_rgb_of(own.r + 1.4746f * red, own.r - 0.15498578f * blue - 0.57135313f * red,
                  own.r + 1.7720128f * blue);
    mt_rgb_set(io.out, x, y, mt_rgb_max(p, 0.0f));
}
MT_PASS(fdc_combine, int)
