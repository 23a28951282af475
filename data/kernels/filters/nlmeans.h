/* Non-local means (Buades, Coll and Morel, 2005), one offset at a time (Darbon et al., 2008).
 *
 * The weight that p gives to p + o is the one that p + o gives to p, so a plane of weights serves
 * an offset and its opposite. */
#pragma once

#include "../pass.h"
#include "rough_exp.h"

enum {
    NLM_BATCH = 4, /* planes of weights that are added up together */
    /* A work-group's block, and the largest patch with which it fits into local memory. */
    NLM_BLOCK_WIDTH = 32,
    NLM_BLOCK_HEIGHT = 16,
    NLM_BLOCK_PATCH = 21,
};

typedef struct {
    int x, y;
    float backward; /* 1 if the opposite offset counts too, else 0 */
} nlm_offset;

/* From a table with a plane for each member. */
MT_INLINE nlm_offset nlm_offset_of(mt_rgb listed)
{
    const nlm_offset offset = {(int)listed.r, (int)listed.g, listed.b};
    return offset;
}

/* A patch at the distance d has the weight 2^-max(sharpness * d - slack, 0). */
typedef struct {
    int size;     /* the side of a patch */
    float centre; /* how often its central pixel is counted again */
    float sharpness, slack;
} nlm_patch;

typedef struct {
    nlm_patch patch;
    nlm_offset offset;
    mt_rect valid; /* distances and weights outside it are 0 */
} nlm_pair_args;

typedef struct {
    nlm_offset offsets[NLM_BATCH];
} nlm_batch_args;

typedef struct {
    nlm_patch patch;
    mt_rect frame;
    int is_rough;
} nlm_blocks_args;

typedef struct {
    mt_rgb scale;  /* of each channel's differences */
    mt_rgb amount; /* each channel's share of the filtered value */
    float low, high;
} nlm_channel_args;

/* The clamp keeps a NaN or an infinity from spreading. */
MT_INLINE mt_rgb nlm_scaled(mt_rgb p, const nlm_channel_args *a)
{
    return mt_rgb_clamp(mt_rgb_of(p.r * a->scale.r, p.g * a->scale.g, p.b * a->scale.b), -1e9f,
                        1e9f);
}
MT_FORMULA_PASS(nlm_scaled, nlm_channel_args)

MT_INLINE void nlm_prepare(mt_io io, const nlm_channel_args *a, int x, int y)
{
    const mt_rgb p = nlm_scaled(mt_rgb_at(io.in, x, y), a);
    mt_rgb_set(io.out, x, y, p);
    mt_rgb_set(io.aux, x, y, p); /* the sums start with the pixel itself */
    mt_set(io.aux, 3, x, y, 1.0f);
}
MT_PASS(nlm_prepare, nlm_channel_args)

/* The pixels of a frame that have their candidate in it too. */
MT_INLINE mt_rect nlm_pairs_in(mt_rect frame, nlm_offset o)
{
    const mt_rect pairs = {frame.x + mt_imax(-o.x, 0), frame.y + mt_imax(-o.y, 0),
                           mt_imax(frame.width - mt_imax(o.x, -o.x), 0),
                           mt_imax(frame.height - mt_imax(o.y, -o.y), 0)};
    return pairs;
}

MT_INLINE float nlm_if_valid(const nlm_pair_args *a, int x, int y, float value)
{
    const int is_valid = ((uint32_t)(x - a->valid.x) < (uint32_t)a->valid.width) &
                         ((uint32_t)(y - a->valid.y) < (uint32_t)a->valid.height);
    return mt_bits_float(mt_float_bits(value) & -is_valid);
}

MT_INLINE void nlm_set_if_valid(mt_io io, const nlm_pair_args *a, int x, int y, float value)
{
    mt_set(io.out, 0, x, y, nlm_if_valid(a, x, y, value));
}

MT_INLINE float nlm_difference(mt_rgb p, mt_rgb q)
{
    const mt_rgb difference = mt_rgb_of(p.r - q.r, p.g - q.g, p.b - q.b);
    return mt_dot(difference, difference);
}

MT_INLINE void nlm_distance(mt_io io, const nlm_pair_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y), q = mt_rgb_at(io.in, x + a->offset.x, y + a->offset.y);
    nlm_set_if_valid(io, a, x, y, nlm_difference(p, q));
}
MT_PASS(nlm_distance, nlm_pair_args)

/* The sum of a patch's side, centred on `middle`. */
MT_INLINE float nlm_sum(MT_GLOBAL const float *middle, mt_index step, int size)
{
    MT_GLOBAL const float *first = middle - size / 2 * step;
    float sum = 0.0f;
    for (int i = 0; i < size; i++)
        sum += first[i * step];
    return sum;
}

MT_INLINE void nlm_sum_down(mt_io io, const nlm_pair_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, nlm_sum(mt_sample(io.in, 0, x, y), io.in.layout.stride, a->patch.size));
}
MT_PASS(nlm_sum_down, nlm_pair_args)

/* `in` has the sums of columns, and `aux` the distances of single pixels. */
MT_INLINE float nlm_exponent(mt_io io, const nlm_pair_args *a, int x, int y)
{
    const float distance = nlm_sum(mt_sample(io.in, 0, x, y), 1, a->patch.size) +
                           a->patch.centre * mt_at(io.aux, 0, x, y);
    return mt_max(distance * a->patch.sharpness - a->patch.slack, 0.0f);
}

MT_INLINE void nlm_weigh(mt_io io, const nlm_pair_args *a, int x, int y)
{
    nlm_set_if_valid(io, a, x, y, mt_decay2(nlm_exponent(io, a, x, y)));
}
MT_PASS(nlm_weigh, nlm_pair_args)

MT_INLINE void nlm_weigh_roughly(mt_io io, const nlm_pair_args *a, int x, int y)
{
    nlm_set_if_valid(io, a, x, y, mt_rough_decay2(nlm_exponent(io, a, x, y)));
}
MT_PASS(nlm_weigh_roughly, nlm_pair_args)

/* In an image, the total weight is a fourth plane. */
typedef struct {
    mt_rgb colour;
    float total;
} nlm_sums;

MT_INLINE nlm_sums nlm_sums_at(mt_image image, int x, int y)
{
    const nlm_sums sums = {mt_rgb_at(image, x, y), mt_at(image, 3, x, y)};
    return sums;
}

MT_INLINE void nlm_sums_set(mt_image image, int x, int y, nlm_sums sums)
{
    mt_rgb_set(image, x, y, sums.colour);
    mt_set(image, 3, x, y, sums.total);
}

/* The candidates along an offset and against it, by their weights. */
MT_INLINE void nlm_add(nlm_sums *sums, float forth, mt_rgb p, float back, mt_rgb q)
{
    sums->colour.r += forth * p.r + back * q.r;
    sums->colour.g += forth * p.g + back * q.g;
    sums->colour.b += forth * p.b + back * q.b;
    sums->total += forth + back;
}

/* Adds pixels of `in` to the sums, by the weights in `aux`. */
MT_INLINE void nlm_accumulate(mt_io io, const nlm_batch_args *a, int x, int y)
{
    nlm_sums sums = nlm_sums_at(io.out, x, y);
    MT_UNROLL
    for (int i = 0; i < NLM_BATCH; i++) {
        const nlm_offset o = a->offsets[i];
        nlm_add(&sums, mt_at(io.aux, i, x, y), mt_rgb_at(io.in, x + o.x, y + o.y),
                mt_at(io.aux, i, x - o.x, y - o.y) * o.backward,
                mt_rgb_at(io.in, x - o.x, y - o.y));
    }
    nlm_sums_set(io.out, x, y, sums);
}
MT_PASS(nlm_accumulate, nlm_batch_args)

MT_INLINE void nlm_finish(mt_io io, const nlm_channel_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const mt_rgb mean = mt_scale(mt_rgb_at(io.aux, x, y), 1.0f / mt_at(io.aux, 3, x, y));
    const mt_rgb result = mt_rgb_of(mt_mix(p.r, mean.r, a->amount.r) / a->scale.r,
                                    mt_mix(p.g, mean.g, a->amount.g) / a->scale.g,
                                    mt_mix(p.b, mean.b, a->amount.b) / a->scale.b);
    mt_rgb_set(io.out, x, y, mt_rgb_clamp(result, a->low, a->high));
}
MT_PASS(nlm_finish, nlm_channel_args)
