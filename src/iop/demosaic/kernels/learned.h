/* Demosaicing by a small convolutional network in whole numbers; docs/demosaic.md describes it,
 * and tools/demosaic_training trains it.
 *
 * It works on cells: Bayer's 2 x 2 sites from red on, or the 3 x 3 of xtrans.h. Each cell sees its
 * patch in units of that patch's own contrast, so 16 bits serve the shadows as well as the sun. A
 * sample of a plane holds two activations, each a signed number of 16 bits. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/maths.h"
#include "kernels/pass.h"

enum {
    LEARNED_CHANNELS = 32,
    LEARNED_FRACTION_BITS = 9,
    LEARNED_MARGIN = 2, /* of a patch, in sites */
    LEARNED_REACH = 2,  /* of the layers, in cells */
    LEARNED_GROUP = 4,  /* a layer has a multiple of so many outputs */
};

/* The planes after those of a cell's mean colour. */
enum {
    LEARNED_CONTRAST = 3,
    LEARNED_STRENGTH, /* of the outputs: the contrast, but 0 in a flat patch, which so stays flat */
    LEARNED_MEASURES,
};

#define LEARNED_UNIT ((float)(1 << LEARNED_FRACTION_BITS))

typedef struct {
    int x, y; /* the corner of cell (0, 0) */
    int side;
} learned_cells;

/* At an offset from a cell's corner, from -3 up. On X-Trans, 0 is colour a. */
MT_INLINE int learned_colour(int side, int dx, int dy)
{
    if (side == 2)
        return (dx & 1) + (dy & 1);
    const bool in_middle_row = (dy + 3) % 3 == 1, is_odd = ((dx + 3) / 3 + (dy + 3) / 3) & 1;
    return in_middle_row == ((dx + 3) % 3 == 1) ? 1 : in_middle_row == is_odd ? 2 : 0;
}

MT_INLINE int learned_feature_count(int side)
{
    return ((side + 2 * LEARNED_MARGIN) * (side + 2 * LEARNED_MARGIN) + 5) / 2 * 2;
}

/* ---- Pairs of activations ---- */

MT_INLINE MT_GLOBAL int *learned_pair(mt_image planes, int plane, int x, int y)
{
    return (MT_GLOBAL int *)mt_sample(planes, plane, x, y);
}

MT_INLINE int learned_first(int pair)
{
    return (int)((uint32_t)pair << 16) >> 16;
}

MT_INLINE int learned_second(int pair)
{
    return pair >> 16;
}

MT_INLINE int learned_pack(int first, int second, int least)
{
    return (int)(((uint32_t)mt_iclamp(first, least, 32767) & 0xffffu) |
                 (uint32_t)mt_iclamp(second, least, 32767) << 16);
}

MT_INLINE int learned_round(float value)
{
    return (int)(mt_clamp(value, -32767.0f, 32767.0f) + 32768.5f) - 32768;
}

/* ---- From the mosaic to features ---- */

/* A plane for each column of a cell, so that later loads are contiguous. */
MT_INLINE void learned_split(mt_io io, const learned_cells *a, int side, int cell, int y)
{
    MT_UNROLL
    for (int dx = 0; dx < side; dx++)
        mt_set(io.out, dx, cell, y, mt_at(io.in, 0, a->x + side * cell + dx, a->y + y));
}

typedef struct {
    float value, weight; /* in a tent whose weights add up to 1 */
    int colour;
} learned_site;

/* The sites of a cell's patch are counted in rows. */
MT_INLINE learned_site learned_site_of(mt_image split, int side, int x, int y, int index)
{
    const int size = side + 2 * LEARNED_MARGIN, column = index % size, row = index / size;
    const int dx = column - LEARNED_MARGIN, dy = row - LEARNED_MARGIN;
    const int height = mt_imin(column + 1, size - column) * mt_imin(row + 1, size - row);
    const learned_site site = {
        mt_at(split, (dx + side) % side, x + (dx + side) / side - 1, side * y + dy),
        (float)height / (side == 2 ? 12.0f * 12.0f : 16.0f * 16.0f), learned_colour(side, dx, dy)};
    return site;
}

/* The patch's mean of each colour, and the mean departure from that. The floor keeps the contrast
 * of a flat patch from vanishing. `aux` gets the last four features. */
MT_INLINE void learned_measure(mt_io io, int side, int x, int y)
{
    const int count = (side + 2 * LEARNED_MARGIN) * (side + 2 * LEARNED_MARGIN);
    float means[3] = {0.0f}, weights[3] = {0.0f}, level = 0.0f, departure = 0.0f;
    MT_UNROLL
    for (int i = 0; i < count; i++) {
        const learned_site s = learned_site_of(io.in, side, x, y, i);
        means[s.colour] += s.weight * s.value;
        weights[s.colour] += s.weight;
        level += mt_abs(s.weight * s.value);
    }
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        means[c] *= 1.0f / weights[c];
        mt_set(io.out, c, x, y, means[c]);
    }
    MT_UNROLL
    for (int i = 0; i < count; i++) {
        const learned_site s = learned_site_of(io.in, side, x, y, i);
        departure += s.weight * mt_abs(s.value - means[s.colour]);
    }
    const float contrast = mt_max(departure + level / 32.0f, 1e-30f);
    const float grey = (means[0] + means[1] + means[2]) * (1.0f / 3.0f);
    const float gain = 2.0f * LEARNED_UNIT / (level + contrast);
    mt_set(io.out, LEARNED_CONTRAST, x, y, contrast);
    mt_set(io.out, LEARNED_STRENGTH, x, y, mt_min(contrast, 32.0f * departure));
    *learned_pair(io.aux, 0, x, y) = learned_pack(learned_round(gain * (means[0] - grey)),
                                                  learned_round(gain * (means[1] - grey)), -32768);
    *learned_pair(io.aux, 1, x, y) = learned_pack(learned_round(gain * (means[2] - grey)),
                                                  learned_round(gain * 2.0f * contrast), -32768);
}

/* The other features: each site's departure from its colour's mean, which `aux` has. */
MT_INLINE void learned_details(mt_io io, int side, int x, int y)
{
    const int count = (side + 2 * LEARNED_MARGIN) * (side + 2 * LEARNED_MARGIN);
    const mt_rgb means = mt_rgb_at(io.aux, x, y);
    const float gain = LEARNED_UNIT / mt_at(io.aux, LEARNED_CONTRAST, x, y);
    MT_UNROLL
    for (int i = 0; i < count; i += 2) {
        const learned_site a = learned_site_of(io.in, side, x, y, i);
        const learned_site b = learned_site_of(io.in, side, x, y, mt_imin(i + 1, count - 1));
        const int first = learned_round(gain * (a.value - mt_channel(means, a.colour)));
        const int second = learned_round(gain * (b.value - mt_channel(means, b.colour)));
        *learned_pair(io.out, i / 2, x, y) =
            learned_pack(first, i + 1 < count ? second : 0, -32768);
    }
}

/* ---- Layers. `aux` holds the network's words. ---- */

typedef struct {
    int inputs, outputs;
    int dx, dy; /* from one of three taps to the next; both 0 for a single tap */
    int least;  /* of an output: 0 rectifies it */
    /* Then a word for each output, which its sum starts from, and a pair of weights for each tap,
     * pair of inputs and output. */
    int first_word;
    int shift; /* from a sum to an activation */
} learned_layer_args;

MT_INLINE int learned_taps(const learned_layer_args *a)
{
    return a->dx || a->dy ? 3 : 1;
}

/* A work-item keeps all the sums of two cells in registers, so each weight is loaded for both. */
MT_INLINE void learned_layer(mt_io io, const learned_layer_args *a, int x, int two_rows)
{
    const int y = io.out.rect.y + 2 * two_rows, taps = learned_taps(a);
    MT_GLOBAL const int *words = learned_pair(io.aux, 0, a->first_word, 0);
    int upper[LEARNED_CHANNELS], lower[LEARNED_CHANNELS];
    MT_UNROLL
    for (int o = 0; o < LEARNED_CHANNELS; o++)
        upper[o] = lower[o] = words[mt_imin(o, a->outputs - 1)];
    for (int tap = -(taps / 2); tap <= taps / 2; tap++)
        for (int plane = 0; plane < a->inputs / 2; plane++) {
            const int above = *learned_pair(io.in, plane, x + tap * a->dx, y + tap * a->dy);
            const int below = *learned_pair(io.in, plane, x + tap * a->dx, y + tap * a->dy + 1);
            words += a->outputs;
            MT_UNROLL
            for (int o = 0; o < LEARNED_CHANNELS; o++) {
                const int pair = o - o % LEARNED_GROUP < a->outputs ? words[o] : 0;
                const int first = learned_first(pair), second = learned_second(pair);
                upper[o] += first * learned_first(above) + second * learned_second(above);
                lower[o] += first * learned_first(below) + second * learned_second(below);
            }
        }
    MT_UNROLL
    for (int o = 0; o < LEARNED_CHANNELS; o += 2)
        if (o < a->outputs) {
            *learned_pair(io.out, o / 2, x, y) =
                learned_pack(upper[o] >> a->shift, upper[o + 1] >> a->shift, a->least);
            *learned_pair(io.out, o / 2, x, y + 1) =
                learned_pack(lower[o] >> a->shift, lower[o + 1] >> a->shift, a->least);
        }
}
MT_PASS(learned_layer, learned_layer_args)

/* The products of the activations in `in` and `aux`. */
MT_INLINE void learned_gate(mt_io io, const int *plane, int x, int y)
{
    const int a = *learned_pair(io.in, *plane, x, y), b = *learned_pair(io.aux, *plane, x, y);
    const int rounding = 1 << (LEARNED_FRACTION_BITS - 1);
    *learned_pair(io.out, *plane, x, y) = learned_pack(
        (learned_first(a) * learned_first(b) + rounding) >> LEARNED_FRACTION_BITS,
        (learned_second(a) * learned_second(b) + rounding) >> LEARNED_FRACTION_BITS, -32768);
}
MT_PASS(learned_gate, int)

/* ---- From outputs to colours ---- */

/* Plane i of `in` has the two colours that site i lacks, and `aux` is the cells' measures. The own
 * colours are left out. */
MT_INLINE void learned_assemble(mt_io io, const learned_cells *a, int side, int x, int y)
{
    const mt_rgb means = mt_rgb_at(io.aux, x, y);
    const float unit = mt_at(io.aux, LEARNED_STRENGTH, x, y) / LEARNED_UNIT;
    const bool is_exchanged = side == 3 && ((x + y) & 1);
    MT_UNROLL
    for (int i = 0; i < side * side; i++) {
        const int own = learned_colour(side, i % side, i / side);
        const int pair = *learned_pair(io.in, i, x, y);
        const float first = (own == 0 ? means.g : means.r) + unit * (float)learned_first(pair);
        const float second = (own == 2 ? means.g : means.b) + unit * (float)learned_second(pair);
        const mt_rgb pixel = {is_exchanged ? second : first, own == 0 ? first : second,
                              is_exchanged ? first : second};
        mt_rgb_set(io.out, a->x + side * x + i % side, a->y + side * y + i / side, pixel);
    }
}

/* What the samples around a site allow of each colour. */
typedef struct {
    float low[3], high[3];
} learned_range;

/* Each colour's nearest samples, widened by how much the picture varies there. The network's errors
 * grow with the contrast of its whole patch, and would speckle a plain ground near a bright light.
 */
MT_INLINE learned_range learned_range_at(mt_image mosaic, const mt_cfa *cfa, int x, int y)
{
    const float none = 0x1p127f, own = mt_at(mosaic, 0, x, y);
    learned_range range = {{none, none, none}, {-none, -none, -none}};
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const int dx = i % 3 - 1, dy = i / 3 - 1, colour = mt_cfa_near(cfa, x, y, dx, dy);
        const float sample = mt_at(mosaic, 0, x + dx, y + dy);
        MT_UNROLL
        for (int c = 0; c < 3; c++) {
            range.low[c] = mt_min(colour == c ? sample : none, range.low[c]);
            range.high[c] = mt_max(colour == c ? sample : -none, range.high[c]);
        }
    }
    /* A point of light may show in no sample but the site's own. */
    float variation = none;
    MT_UNROLL
    for (int i = 1; i < 9; i += 2) {
        const int dx = 2 * (i % 3 - 1), dy = 2 * (i / 3 - 1);
        const float step = mt_abs(own - mt_at(mosaic, 0, x + dx, y + dy));
        variation = mt_min(mt_cfa_near(cfa, x, y, dx, dy) == mt_cfa_colour(cfa, x, y) ? step : none,
                           variation);
    }
    variation = variation < none ? variation : 0.0f;
    MT_UNROLL
    for (int c = 0; c < 3; c++)
        variation = mt_max(range.high[c] - range.low[c], variation);
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        range.low[c] -= 2.0f * variation;
        range.high[c] += 2.0f * variation;
    }
    return range;
}

/* Adds the measured samples, from `aux`. Beside a blown or a pure colour, an error that is small by
 * its measure would leave a speck. So a colour may pass its nearest samples, or their shares of the
 * site's own colour, but not both. Noise around black is left alone, as limits would tint it. */
MT_INLINE void learned_deliver(mt_io io, const mt_cfa *cfa, int x, int y)
{
    const float none = 0x1p127f, own = mt_at(io.aux, 0, x, y);
    const int own_colour = mt_cfa_colour(cfa, x, y);
    float least[3] = {none, none, none}, most[3] = {0.0f, 0.0f, 0.0f};
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const int dx = i % 3 - 1, dy = i / 3 - 1, colour = mt_cfa_near(cfa, x, y, dx, dy);
        if (i == 4)
            continue;
        const float there = mt_channel(mt_rgb_at(io.in, x + dx, y + dy), own_colour);
        const float sample = mt_at(io.aux, 0, x + dx, y + dy);
        const float scaled = sample * (own / mt_max(there, 0.01f * own));
        MT_UNROLL
        for (int c = 0; c < 3; c++) {
            least[c] = mt_min(colour == c ? mt_min(scaled, sample) : none, least[c]);
            most[c] = mt_max(colour == c ? mt_max(scaled, sample) : 0.0f, most[c]);
        }
    }
    const learned_range range = learned_range_at(io.aux, cfa, x, y);
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        const bool is_lit = mt_min(least[c], own) > 0.0f;
        const float likely = mt_clamp(mt_at(io.in, c, x, y), is_lit ? 0.85f * least[c] : -none,
                                      is_lit ? 1.2f * most[c] : none);
        mt_set(io.out, c, x, y,
               c == own_colour ? own : mt_clamp(likely, range.low[c], range.high[c]));
    }
}
MT_PASS(learned_deliver, mt_cfa)

#define LEARNED_PASSES(side)                                                                 \
    MT_INLINE void learned_split_##side(mt_io io, const learned_cells *a, int x, int y)      \
    {                                                                                        \
        learned_split(io, a, side, x, y);                                                    \
    }                                                                                        \
    MT_PASS(learned_split_##side, learned_cells)                                             \
    MT_INLINE void learned_measure_##side(mt_io io, const learned_cells *a MT_UNUSED, int x, \
                                          int y)                                             \
    {                                                                                        \
        learned_measure(io, side, x, y);                                                     \
    }                                                                                        \
    MT_PASS(learned_measure_##side, learned_cells)                                           \
    MT_INLINE void learned_details_##side(mt_io io, const learned_cells *a MT_UNUSED, int x, \
                                          int y)                                             \
    {                                                                                        \
        learned_details(io, side, x, y);                                                     \
    }                                                                                        \
    MT_PASS(learned_details_##side, learned_cells)                                           \
    MT_INLINE void learned_assemble_##side(mt_io io, const learned_cells *a, int x, int y)   \
    {                                                                                        \
        learned_assemble(io, a, side, x, y);                                                 \
    }                                                                                        \
    MT_PASS(learned_assemble_##side, learned_cells)

LEARNED_PASSES(2)
LEARNED_PASSES(3)
