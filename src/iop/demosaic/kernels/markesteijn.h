/* Frank Markesteijn's method for X-Trans. The picture is interpolated four times, along each axis
 * and each diagonal, and a pixel takes the mean of those versions that are most homogeneous around
 * it. Two further passes refine green, and give four more versions to choose from.
 *
 * Until the choice, steps run over cells and rows of cells. io.aux is the mosaic, and io.out a set
 * of four versions, each holding colour a - green and colour b - green. */
#pragma once

#include "kernels/pass.h"

#include "xtrans.h"

/* The quantities of a version. Its first two become colour differences of YPbPr. */
enum {
    MARK_PB,
    MARK_PR,
    MARK_Y,
    MARK_BEND, /* the squared second difference along its direction */
    MARK_QUANTITIES,
    MARK_VERSION_PLANES = 3 * MARK_QUANTITIES,
    MARK_SET_PLANES = 4 * MARK_VERSION_PLANES,
};

typedef struct {
    int x, y;
} mark_offset;

typedef struct {
    int cell, centre_row;
    mark_offset place; /* from the centre */
} mark_site;

MT_INLINE mark_offset mark_times(mark_offset o, int factor)
{
    const mark_offset product = {o.x * factor, o.y * factor};
    return product;
}

/* Across, down, falling and rising. */
MT_INLINE mark_offset mark_direction(int version)
{
    const mark_offset o = {version == 1 ? 0 : 1, version == 0 ? 0 : version == 3 ? -1 : 1};
    return o;
}

/* The version's direction or its reverse, whichever does not oppose `towards`. */
MT_INLINE mark_offset mark_facing(int version, mark_offset towards)
{
    const mark_offset o = mark_direction(version);
    return mark_times(o, o.x * towards.x + o.y * towards.y < 0 ? -1 : 1);
}

MT_INLINE bool mark_is_square_to(mark_offset a, mark_offset b)
{
    return a.x * b.x + a.y * b.y == 0;
}

MT_INLINE mark_site mark_site_of(const xtrans_args *a, int cell, int row, int x, int y)
{
    const mark_site s = {cell, a->y + 3 * row, {x, y}};
    return s;
}

/* The first two have colour a, and the others colour b. */
MT_INLINE mark_site mark_chroma_site(const xtrans_args *a, int cell, int row, int number)
{
    const int side = number & 1 ? 1 : -1;
    return mark_site_of(a, cell, row, number < 2 ? side : 0, number < 2 ? 0 : side);
}

MT_INLINE MT_GLOBAL float *mark_sample(mt_image planes, int quantity, mark_site s, mark_offset o,
                                       int steps)
{
    return xtrans_sample(planes, quantity, s.cell, s.place.x + steps * o.x,
                         s.centre_row + s.place.y + steps * o.y);
}

MT_INLINE float mark_raw(mt_io io, mark_site s, mark_offset o, int steps)
{
    return *mark_sample(io.aux, 0, s, o, steps);
}

/* Colour - green, some steps away; `colour` is 0 for the site's own cell's a, and 1 for its b. */
MT_INLINE MT_GLOBAL float *mark_excess(mt_image set, int version, int colour, mark_site s,
                                       mark_offset o, int steps)
{
    const int cells = xtrans_cell(s.place.x + steps * o.x) + xtrans_cell(s.place.y + steps * o.y);
    return mark_sample(set, MARK_QUANTITIES * version + ((colour + cells) & 1), s, o, steps);
}

MT_INLINE float mark_green(mt_io io, int version, mark_site s, mark_offset o, int steps)
{
    const int x = s.place.x + steps * o.x, y = s.place.y + steps * o.y;
    if (xtrans_is_green(x, y))
        return mark_raw(io, s, o, steps);
    const int own = y != 3 * xtrans_cell(y);
    return mark_raw(io, s, o, steps) -
           *mark_sample(io.out, MARK_QUANTITIES * version + own, s, o, steps);
}

MT_INLINE void mark_split(mt_io io, const xtrans_args *a, int cell, int y)
{
    const MT_GLOBAL float *centre = mt_sample(io.in, 0, a->x + 3 * cell, y);
    MT_UNROLL
    for (int dx = -1; dx <= 1; dx++)
        *xtrans_sample(io.aux, 0, cell, dx, y) = centre[dx];
}
MT_PASS(mark_split, xtrans_args)

/* ---- Green at chroma sites ---- */

/* Two chroma sites lie in a hexagon of greens, and stay within their range. */
MT_INLINE float mark_within_hexagon(mt_io io, mark_site s, float green)
{
    const mark_offset out = s.place, aside = {out.y, out.x};
    const mark_offset left = {out.x + aside.x, out.y + aside.y};
    const mark_offset right = {out.x - aside.x, out.y - aside.y};
    const float ring[6] = {mark_raw(io, s, out, -1),   mark_raw(io, s, out, 2),
                           mark_raw(io, s, aside, -1), mark_raw(io, s, aside, 1),
                           mark_raw(io, s, left, 1),   mark_raw(io, s, right, 1)};
    float least = ring[0], greatest = mt_max(ring[0], 0.0f);
    MT_UNROLL
    for (int i = 1; i < 6; i++) {
        least = mt_min(ring[i], least);
        greatest = mt_max(ring[i], greatest);
    }
    return mt_clamp(green, least, greatest);
}

MT_INLINE float mark_first_green(mt_io io, mark_site s, int version)
{
    const mark_offset o = mark_facing(version, s.place);
    const float own = mark_raw(io, s, o, 0);
    if (version >= 2)
        return 0.640625f * mark_raw(io, s, o, 1) + 0.359375f * mark_raw(io, s, o, -2) +
               0.12890625f * (2.0f * own - mark_raw(io, s, o, 3) - mark_raw(io, s, o, -3));
    if (mark_is_square_to(o, s.place))
        return 0.6796875f * (mark_raw(io, s, o, -1) + mark_raw(io, s, o, 1)) -
               0.1796875f * (mark_raw(io, s, o, -2) + mark_raw(io, s, o, 2));
    return 0.87109375f * mark_raw(io, s, o, -1) + 0.13f * mark_raw(io, s, o, 2) +
           0.359375f * (own - mark_raw(io, s, o, -2));
}

MT_INLINE void mark_greens(mt_io io, const xtrans_args *a, int cell, int row)
{
    MT_UNROLL
    for (int i = 0; i < 16; i++) {
        const int version = i & 3, colour = i >> 3;
        const mark_site s = mark_chroma_site(a, cell, row, i >> 2);
        const float green = mark_within_hexagon(io, s, mark_first_green(io, s, version));
        *mark_excess(io.out, version, colour, s, s.place, 0) = mark_raw(io, s, s.place, 0) - green;
    }
}
MT_PASS(mark_greens, xtrans_args)

/* From the differences that the set io.in has at the nearest green site on either side. */
MT_INLINE void mark_refine_greens(mt_io io, const xtrans_args *a, int cell, int row)
{
    MT_UNROLL
    for (int i = 0; i < 16; i++) {
        const int version = i & 3, colour = i >> 3;
        const mark_site s = mark_chroma_site(a, cell, row, i >> 2);
        const mark_offset o = mark_times(mark_facing(version, s.place), version < 2 ? -1 : 1);
        const float own = mark_raw(io, s, o, 0);
        float excess = *mark_excess(io.in, version, colour, s, o, 0);
        if (!mark_is_square_to(o, s.place)) {
            const float thrice = 2.0f * *mark_excess(io.in, version, colour, s, o, 1) +
                                 *mark_excess(io.in, version, colour, s, o, -2);
            excess = own - mark_within_hexagon(io, s, own - thrice * (1.0f / 3.0f));
        }
        *mark_excess(io.out, version, colour, s, o, 0) = excess;
    }
}
MT_PASS(mark_refine_greens, xtrans_args)

/* ---- Red and blue ---- */

typedef struct {
    float excess[2], unrest;
} mark_guess;

/* Along an axis, a solitary green has one colour next to it and the other beyond. */
MT_INLINE mark_guess mark_solitary_guess(mt_io io, int version, mark_site s, int axis)
{
    const mark_offset o = mark_direction(axis);
    mark_guess guess = {{0.0f, 0.0f}, 0.0f};
    MT_UNROLL
    for (int steps = 1; steps <= 2; steps++) {
        const int colour = axis ^ (steps - 1);
        const float behind = *mark_excess(io.out, version, colour, s, o, -steps);
        const float ahead = *mark_excess(io.out, version, colour, s, o, steps);
        const float bend = 2.0f * mark_raw(io, s, o, 0) - mark_green(io, version, s, o, -steps) -
                           mark_green(io, version, s, o, steps);
        guess.excess[colour] = 0.5f * (behind + ahead);
        guess.unrest += mt_square(ahead - behind) + mt_square(bend);
    }
    return guess;
}

MT_INLINE void mark_at_solitary_green(mt_io io, const xtrans_args *a, int cell, int row)
{
    const mark_site s = mark_site_of(a, cell, row, 0, 0);
    MT_UNROLL
    for (int version = 0; version < 4; version++) {
        const mark_guess across = mark_solitary_guess(io, version, s, 0);
        const mark_guess down = mark_solitary_guess(io, version, s, 1);
        const bool goes_across = version < 2 ? version == 0 : across.unrest < down.unrest;
        MT_UNROLL
        for (int colour = 0; colour < 2; colour++)
            *mark_excess(io.out, version, colour, s, s.place, 0) =
                goes_across ? across.excess[colour] : down.excess[colour];
    }
}
MT_PASS(mark_at_solitary_green, xtrans_args)

MT_INLINE float mark_green_change(mt_io io, int version, mark_site s, mark_offset o, int steps)
{
    const float green = mark_green(io, version, s, o, 0);
    return mt_abs(green - mark_green(io, version, s, o, -steps)) +
           mt_abs(green - mark_green(io, version, s, o, steps));
}

MT_INLINE float mark_midway(mt_io io, int version, int colour, mark_site s, mark_offset o,
                            int steps)
{
    return 0.5f * (*mark_excess(io.out, version, colour, s, o, -steps) +
                   *mark_excess(io.out, version, colour, s, o, steps));
}

/* The opposite colour lies next to a chroma site on its own axis, and three away on the other. */
MT_INLINE void mark_opposites(mt_io io, const xtrans_args *a, int cell, int row)
{
    MT_UNROLL
    for (int i = 0; i < 16; i++) {
        const int version = i & 3, colour = 1 - (i >> 3);
        const mark_site s = mark_chroma_site(a, cell, row, i >> 2);
        const mark_offset o = mark_direction(version);
        float excess = mark_midway(io, version, colour, s, s.place, 1);
        if (mark_is_square_to(o, s.place)) {
            const float far = mark_midway(io, version, colour, s, o, 3);
            const bool near_is_smooth = mark_green_change(io, version, s, s.place, 1) <
                                        2.0f * mark_green_change(io, version, s, o, 3);
            excess = near_is_smooth ? excess : far;
        }
        *mark_excess(io.out, version, colour, s, o, 0) = excess;
    }
}
MT_PASS(mark_opposites, xtrans_args)

/* A single pass leaves the diagonal versions without red and blue here, as darktable's does. */
MT_INLINE void mark_corners(mt_io io, const xtrans_args *a, int cell, int row, int versions)
{
    MT_UNROLL
    for (int i = 0; i < 32; i++) {
        const int colour = i & 1, version = (i >> 1) & 3;
        const mark_site s = mark_site_of(a, cell, row, i & 8 ? 1 : -1, i & 16 ? 1 : -1);
        const mark_offset o = mark_facing(version, s.place);
        float excess = -mark_raw(io, s, o, 0);
        if (version < versions && mark_is_square_to(o, s.place))
            excess = mark_midway(io, version, colour, s, o, 1);
        else if (version < versions)
            excess = (2.0f * *mark_excess(io.out, version, colour, s, o, -1) +
                      *mark_excess(io.out, version, colour, s, o, 2)) *
                     (1.0f / 3.0f);
        *mark_excess(io.out, version, colour, s, o, 0) = excess;
    }
}

MT_INLINE void mark_all_corners(mt_io io, const xtrans_args *a, int cell, int row)
{
    mark_corners(io, a, cell, row, 4);
}
MT_PASS(mark_all_corners, xtrans_args)

MT_INLINE void mark_straight_corners(mt_io io, const xtrans_args *a, int cell, int row)
{
    mark_corners(io, a, cell, row, 2);
}
MT_PASS(mark_straight_corners, xtrans_args)

/* Gives the diagonal versions the mean of the other two there. */
MT_INLINE void mark_diagonal_corners(mt_io io, const xtrans_args *a, int cell, int row)
{
    MT_UNROLL
    for (int i = 0; i < 8; i++) {
        const mark_site s = mark_site_of(a, cell, row, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        const float mean = 0.5f * (*mark_excess(io.out, 0, i & 1, s, s.place, 0) +
                                   *mark_excess(io.out, 1, i & 1, s, s.place, 0));
        *mark_excess(io.out, 2, i & 1, s, s.place, 0) = mean;
        *mark_excess(io.out, 3, i & 1, s, s.place, 0) = mean;
    }
}
MT_PASS(mark_diagonal_corners, xtrans_args)

/* ---- The choice. YPbPr is that of Rec. 2020. ---- */

#define MARK_RED_SHARE 0.2627f
#define MARK_BLUE_SHARE 0.0593f
#define MARK_PB_SCALE 0.56433f
#define MARK_PR_SCALE 0.67815f

/* For one version, io.out. */
MT_INLINE void mark_to_ypbpr(mt_io io, const xtrans_args *a, int cell, int row)
{
    const bool is_odd = (cell + row) & 1;
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const mark_site s = mark_site_of(a, cell, row, i % 3 - 1, i / 3 - 1);
        const float green = mark_green(io, 0, s, s.place, 0);
        const float first = *mark_sample(io.out, 0, s, s.place, 0);
        const float second = *mark_sample(io.out, 1, s, s.place, 0);
        const float red = is_odd ? second : first, blue = is_odd ? first : second;
        const float luma = MARK_RED_SHARE * red + MARK_BLUE_SHARE * blue;
        *mark_sample(io.out, MARK_Y, s, s.place, 0) = green + luma;
        *mark_sample(io.out, MARK_PB, s, s.place, 0) = MARK_PB_SCALE * (blue - luma);
        *mark_sample(io.out, MARK_PR, s, s.place, 0) = MARK_PR_SCALE * (red - luma);
    }
}
MT_PASS(mark_to_ypbpr, xtrans_args)

/* From here on, steps run over cells and rows of pixels. For one version, io.out. */
MT_INLINE void mark_bend(mt_io io, const xtrans_args *a, int cell, int y)
{
    MT_UNROLL
    for (int dx = -1; dx <= 1; dx++) {
        float sum = 0.0f;
        MT_UNROLL
        for (int quantity = MARK_PB; quantity <= MARK_Y; quantity++)
            sum += mt_square(2.0f * *xtrans_sample(io.out, quantity, cell, dx, y) -
                             *xtrans_sample(io.out, quantity, cell, dx - a->dx, y - a->dy) -
                             *xtrans_sample(io.out, quantity, cell, dx + a->dx, y + a->dy));
        *xtrans_sample(io.out, MARK_BEND, cell, dx, y) = sum;
    }
}
MT_PASS(mark_bend, xtrans_args)

/* Lowers io.aux to the least bend in the set io.in. */
MT_INLINE void mark_least_bend(mt_io io, const float *ceiling, int x, int y)
{
    MT_UNROLL
    for (int dx = -1; dx <= 1; dx++) {
        float least = mt_max(*xtrans_sample(io.aux, 0, x, dx, y), *ceiling);
        MT_UNROLL
        for (int version = 0; version < 4; version++)
            least = mt_min(*xtrans_sample(io.in, MARK_QUANTITIES * version + MARK_BEND, x, dx, y),
                           least);
        *xtrans_sample(io.aux, 0, x, dx, y) = least;
    }
}
MT_PASS(mark_least_bend, float)

/* For each version of the set io.in, how many of 3 x 3 pixels bend at most 8 times the least.
 * The four counts are the bytes of one word, which sums of 25 do not overflow. */
MT_INLINE void mark_count_smooth(mt_io io, const xtrans_args *a MT_UNUSED, int cell, int y)
{
    MT_UNROLL
    for (int dx = -1; dx <= 1; dx++) {
        const float limit = 8.0f * *xtrans_sample(io.aux, 0, cell, dx, y);
        int counts = 0;
        MT_UNROLL
        for (int i = 0; i < 36; i++) {
            const int version = i / 9, bend = MARK_QUANTITIES * version + MARK_BEND;
            const float value =
                *xtrans_sample(io.in, bend, cell, dx + i % 3 - 1, y + i % 9 / 3 - 1);
            counts += value <= limit ? 1 << (8 * version) : 0;
        }
        *xtrans_sample(io.out, 0, cell, dx, y) = mt_bits_float(counts);
    }
}
MT_PASS(mark_count_smooth, xtrans_args)

MT_INLINE uint32_t mark_homogeneities(mt_image counts, int set, int cell, int dx, int y)
{
    uint32_t sum = 0;
    MT_UNROLL
    for (int column = dx - 2; column <= dx + 2; column++) {
        uint32_t down = 0;
        MT_UNROLL
        for (int dy = -2; dy <= 2; dy++)
            down += (uint32_t)mt_float_bits(*xtrans_sample(counts, set, cell, column, y + dy));
        sum += down;
    }
    return sum;
}

/* Takes the versions in io.in that are within an eighth of the best; of two with one direction,
 * only the better. io.aux has the counts of each set. */
MT_INLINE mt_rgb mark_choice(mt_io io, int sets, int cell, int dx, int y)
{
    int scores[8], best = 0;
    MT_UNROLL
    for (int i = 0; i < 4 * sets; i++) {
        scores[i] = (int)(mark_homogeneities(io.aux, i >> 2, cell, dx, y) >> (8 * (i & 3))) & 255;
        best = mt_imax(scores[i], best);
    }
    float sums[3] = {0.0f}, count = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 4 * sets; i++) {
        const bool counts = scores[i] >= mt_imax(best - (best >> 3), scores[(i + 4) % (4 * sets)]);
        count += counts ? 1.0f : 0.0f;
        MT_UNROLL
        for (int quantity = MARK_PB; quantity <= MARK_Y; quantity++) {
            const float value = *xtrans_sample(io.in, MARK_QUANTITIES * i + quantity, cell, dx, y);
            sums[quantity] += counts ? value : 0.0f;
        }
    }
    const float red = sums[MARK_PR] * (1.0f / MARK_PR_SCALE);
    const float blue = sums[MARK_PB] * (1.0f / MARK_PB_SCALE);
    const float green = (MARK_RED_SHARE * red + MARK_BLUE_SHARE * blue) *
                        (-1.0f / (1.0f - MARK_RED_SHARE - MARK_BLUE_SHARE));
    const float luma = sums[MARK_Y];
    return mt_rgb_max(mt_scale(mt_rgb_of(luma + red, luma + green, luma + blue), 1.0f / count),
                      0.0f);
}

/* io.out has whole pixels again, in whole cells. */
MT_INLINE void mark_choose(mt_io io, const xtrans_args *a, int sets, int cell, int y)
{
    MT_UNROLL
    for (int dx = -1; dx <= 1; dx++) {
        const mt_rgb pixel = mark_choice(io, sets, cell, dx, y);
        MT_UNROLL
        for (int c = 0; c < 3; c++)
            mt_sample(io.out, c, a->x + 3 * cell, y)[dx] = mt_channel(pixel, c);
    }
}

MT_INLINE void mark_choose_of_four(mt_io io, const xtrans_args *a, int cell, int y)
{
    mark_choose(io, a, 1, cell, y);
}
MT_PASS(mark_choose_of_four, xtrans_args)

MT_INLINE void mark_choose_of_eight(mt_io io, const xtrans_args *a, int cell, int y)
{
    mark_choose(io, a, 2, cell, y);
}
MT_PASS(mark_choose_of_eight, xtrans_args)

/* Of the versions that are chosen from one set, the share that runs across; a diagonal counts half.
 */
MT_INLINE void mark_share_across(mt_io io, const xtrans_args *a, int cell, int y)
{
    MT_UNROLL
    for (int dx = -1; dx <= 1; dx++) {
        const uint32_t scores = mark_homogeneities(io.aux, 0, cell, dx, y);
        int best = 0;
        MT_UNROLL
        for (int i = 0; i < 4; i++)
            best = mt_imax((int)(scores >> (8 * i) & 255), best);
        float sum = 0.0f, count = 0.0f;
        MT_UNROLL
        for (int i = 0; i < 4; i++) {
            const float counts = (int)(scores >> (8 * i) & 255) >= best - (best >> 3) ? 1.0f : 0.0f;
            sum += counts * (i == 0 ? 1.0f : i == 1 ? 0.0f : 0.5f);
            count += counts;
        }
        mt_sample(io.out, 0, a->x + 3 * cell, y)[dx] = sum / count;
    }
}
MT_PASS(mark_share_across, xtrans_args)

MT_INLINE void mark_deliver(mt_io io, const xtrans_args *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_rgb_at(io.in, x, y));
}
MT_PASS(mark_deliver, xtrans_args)
