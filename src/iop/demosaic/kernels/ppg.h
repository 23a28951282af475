/* Patterned Pixel Grouping, by Chuan-kai Lin, with an optional median of the greens before it. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/pass.h"

#include "bayer.h"

enum {
    PPG_FILTERED = BAYER_ALONG
}; /* spent before the plane is needed for its result */

/* The lower median of those of the nine nearest greens that are within `threshold` of the centre.
 * A centre that stands alone is an outlier, and takes the lower median of the other eight. */
MT_INLINE void ppg_median(mt_io io, const bayer_args *a, int pair, int row)
{
    const int dx[9] = {0, 0, -1, 1, -2, 2, -1, 1, 0}, dy[9] = {0, -2, -1, -1, 0, 0, 1, 1, 2};
    const float aside = 64.0f; /* added to unlike values, which sorts them last */
    const bayer_site s = bayer_site_of(a, BAYER_GREEN, pair, row);
    float values[9];
    int alike = 0;
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const float value = bayer_raw(io.aux, s, dx[i], dy[i]);
        const bool is_alike = mt_abs(value - bayer_raw(io.aux, s, 0, 0)) < a->threshold;
        values[i] = value + (is_alike ? 0.0f : aside);
        alike += is_alike;
    }
    const int rank = alike == 1 ? 4 : (alike - 1) / 2;
    float median = 0.0f;
    MT_UNROLL
    for (int i = 0; i <= 4; i++) {
        MT_UNROLL
        for (int k = i + 1; k < 9; k++) {
            const float lesser = mt_min(values[i], values[k]);
            values[k] = mt_max(values[i], values[k]);
            values[i] = lesser;
        }
        median = i == rank ? values[i] : median;
    }
    bayer_set(io.aux, PPG_FILTERED, s, mt_max(median - (alike == 1 ? aside : 0.0f), 0.0f));
}
MT_PASS(ppg_median, bayer_args)

typedef struct {
    float estimate, gradient;
} ppg_guess;

MT_INLINE ppg_guess ppg_green_axis(mt_image w, bayer_site s, int dx, int dy)
{
    const float centre = bayer_raw(w, s, 0, 0);
    const float back = bayer_raw(w, s, -dx, -dy), ahead = bayer_raw(w, s, dx, dy);
    const float back2 = bayer_raw(w, s, -2 * dx, -2 * dy), ahead2 = bayer_raw(w, s, 2 * dx, 2 * dy);
    const float back3 = bayer_raw(w, s, -3 * dx, -3 * dy), ahead3 = bayer_raw(w, s, 3 * dx, 3 * dy);
    const ppg_guess guess = {
        mt_clamp(0.25f * (2.0f * (back + centre + ahead) - back2 - ahead2), mt_min(back, ahead),
                 mt_max(back, ahead)),
        3.0f * (mt_abs(back2 - centre) + mt_abs(ahead2 - centre) + mt_abs(back - ahead)) +
            2.0f * (mt_abs(ahead3 - ahead) + mt_abs(back3 - back)),
    };
    return guess;
}

MT_INLINE void ppg_green(mt_io io, const bayer_args *a, int pair, int row)
{
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const ppg_guess across = ppg_green_axis(io.aux, s, 1, 0),
                    down = ppg_green_axis(io.aux, s, 0, 1);
    bayer_set(io.aux, BAYER_NEW_GREEN, s,
              across.gradient > down.gradient ? down.estimate : across.estimate);
}
MT_PASS(ppg_green, bayer_args)

/* The colour of the two neighbours along (dx, dy), by its mean difference from green. */
MT_INLINE ppg_guess ppg_colour_axis(mt_image w, bayer_site s, int dx, int dy)
{
    const float green = mt_max(bayer_green(w, s, 0, 0), 0.0f);
    const float back = mt_max(bayer_raw(w, s, -dx, -dy), 0.0f);
    const float ahead = mt_max(bayer_raw(w, s, dx, dy), 0.0f);
    const float back_green = mt_max(bayer_green(w, s, -dx, -dy), 0.0f);
    const float ahead_green = mt_max(bayer_green(w, s, dx, dy), 0.0f);
    const ppg_guess guess = {
        0.5f * (back + ahead + 2.0f * green - back_green - ahead_green),
        mt_abs(back - ahead) + mt_abs(back_green - green) + mt_abs(ahead_green - green),
    };
    return guess;
}

MT_INLINE void ppg_red_and_blue(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site green = bayer_site_of(a, BAYER_GREEN, pair, row);
    bayer_set(w, BAYER_ALONG, green, ppg_colour_axis(w, green, 1, 0).estimate);
    bayer_set(w, BAYER_ACROSS, green, ppg_colour_axis(w, green, 0, 1).estimate);

    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const ppg_guess falling = ppg_colour_axis(w, s, 1, 1), rising = ppg_colour_axis(w, s, -1, 1);
    const float smoother = falling.gradient < rising.gradient ? falling.estimate : rising.estimate;
    const float both = 0.5f * (falling.estimate + rising.estimate);
    bayer_set(w, BAYER_OPPOSITE, s, falling.gradient == rising.gradient ? both : smoother);
}
MT_PASS(ppg_red_and_blue, bayer_args)

/* ---- Where taps would leave the export, darktable takes the mean of the nearest samples ---- */

enum {
    PPG_GREEN_REACH = 3,
    PPG_COLOUR_REACH = 1
};

typedef struct {
    bayer_args sites;
    mt_cfa cfa;
    mt_rect frame;
} ppg_rim_args;

/* 0 for the frame's outermost pixels, and less outside it. */
MT_INLINE int ppg_depth(mt_rect frame, int x, int y)
{
    return mt_imin(mt_imin(x - frame.x, frame.x + frame.width - 1 - x),
                   mt_imin(y - frame.y, frame.y + frame.height - 1 - y));
}

MT_INLINE float ppg_rim_mean(mt_image mosaic, const ppg_rim_args *a, int colour, int x, int y)
{
    float sum = 0.0f, count = 0.0f;
    for (int v = y - 1; v <= y + 1; v++)
        for (int u = x - 1; u <= x + 1; u++)
            if (ppg_depth(a->frame, u, v) >= 0 && mt_cfa_colour(&a->cfa, u, v) == colour) {
                sum += mt_max(mt_at(mosaic, 0, u, v), 0.0f);
                count += 1.0f;
            }
    return count > 0.0f ? sum / count : mt_max(mt_at(mosaic, 0, x, y), 0.0f);
}

/* The rim's greens stay as they are. */
MT_INLINE void ppg_take_median(mt_io io, const ppg_rim_args *a, int pair, int row)
{
    const bayer_site s = bayer_site_of(&a->sites, BAYER_GREEN, pair, row);
    const float plain = bayer_raw(io.aux, s, 0, 0),
                median = bayer_at(io.aux, PPG_FILTERED, s, 0, 0);
    const bool is_inner = ppg_depth(a->frame, 2 * pair + s.column, row) >= PPG_GREEN_REACH;
    bayer_set(io.aux, BAYER_GREEN, s, is_inner ? median : plain);
}
MT_PASS(ppg_take_median, ppg_rim_args)

/* Follows ppg_green(). */
MT_INLINE void ppg_rim_green(mt_io io, const ppg_rim_args *a, int pair, int row)
{
    const bayer_site s = bayer_site_of(&a->sites, BAYER_CHROMA, pair, row);
    const int x = 2 * pair + s.column, depth = ppg_depth(a->frame, x, row);
    if (depth >= 0 && depth < PPG_GREEN_REACH)
        bayer_set(io.aux, BAYER_NEW_GREEN, s, ppg_rim_mean(io.in, a, 1, x, row));
}
MT_PASS(ppg_rim_green, ppg_rim_args)

/* Follows the merge, and works on pixels. */
MT_INLINE void ppg_rim_colours(mt_io io, const ppg_rim_args *a, int x, int y)
{
    const int depth = ppg_depth(a->frame, x, y);
    for (int colour = 0; colour < 3 && depth >= 0 && depth < PPG_COLOUR_REACH; colour += 2)
        mt_set(io.out, colour, x, y, ppg_rim_mean(io.in, a, colour, x, y));
}
MT_PASS(ppg_rim_colours, ppg_rim_args)
