/* Three-channel pixels and the matrices that act on them. */
#pragma once

#include "maths.h"

/* Also holds XYZ, LMS and other triples, in that order. */
typedef struct {
    float r, g, b;
} mt_rgb;

/* Named by the channel that each row produces. */
typedef struct {
    mt_rgb r, g, b;
} mt_mat3;

MT_INLINE mt_rgb mt_rgb_of(float r, float g, float b)
{
    const mt_rgb pixel = {r, g, b};
    return pixel;
}

MT_INLINE mt_rgb mt_grey(float value)
{
    return mt_rgb_of(value, value, value);
}

MT_INLINE mt_rgb mt_scale(mt_rgb p, float factor)
{
    return mt_rgb_of(p.r * factor, p.g * factor, p.b * factor);
}

MT_INLINE mt_rgb mt_rgb_mix(mt_rgb a, mt_rgb b, float share_of_b)
{
    return mt_rgb_of(mt_mix(a.r, b.r, share_of_b), mt_mix(a.g, b.g, share_of_b),
                     mt_mix(a.b, b.b, share_of_b));
}

/* Channel by channel, since a choice between two structs does not vectorise. */
MT_INLINE mt_rgb mt_rgb_select(bool is_first, mt_rgb first, mt_rgb second)
{
    return mt_rgb_of(is_first ? first.r : second.r, is_first ? first.g : second.g,
                     is_first ? first.b : second.b);
}

MT_INLINE mt_rgb mt_rgb_max(mt_rgb p, float bound)
{
    return mt_rgb_of(mt_max(p.r, bound), mt_max(p.g, bound), mt_max(p.b, bound));
}

MT_INLINE mt_rgb mt_rgb_clamp(mt_rgb p, float low, float high)
{
    return mt_rgb_of(mt_clamp(p.r, low, high), mt_clamp(p.g, low, high), mt_clamp(p.b, low, high));
}

MT_INLINE float mt_sum(mt_rgb p)
{
    return p.r + p.g + p.b;
}

MT_INLINE float mt_mean(mt_rgb p)
{
    return mt_sum(p) * (1.0f / 3.0f);
}

MT_INLINE float mt_least(mt_rgb p)
{
    return mt_min(mt_min(p.r, p.g), p.b);
}

MT_INLINE float mt_greatest(mt_rgb p)
{
    return mt_max(mt_max(p.r, p.g), p.b);
}

MT_INLINE float mt_median(mt_rgb p)
{
    return mt_median3(p.r, p.g, p.b);
}

MT_INLINE float mt_dot(mt_rgb a, mt_rgb b)
{
    return a.r * b.r + a.g * b.g + a.b * b.b;
}

MT_INLINE float mt_length(mt_rgb p)
{
    return mt_sqrt(mt_dot(p, p));
}

MT_INLINE mt_rgb mt_apply(const mt_mat3 *matrix, mt_rgb p)
{
    return mt_rgb_of(mt_dot(matrix->r, p), mt_dot(matrix->g, p), mt_dot(matrix->b, p));
}

/* Channel 0, 1 or 2, without the indexed load that vector units lack. */
MT_INLINE float mt_channel(mt_rgb p, int channel)
{
    const float green_or_blue = channel == 1 ? p.g : p.b;
    return channel == 0 ? p.r : green_or_blue;
}

MT_INLINE mt_rgb mt_rgb_add(mt_rgb a, mt_rgb b)
{
    return mt_rgb_of(a.r + b.r, a.g + b.g, a.b + b.b);
}

MT_INLINE mt_rgb mt_rgb_sub(mt_rgb a, mt_rgb b)
{
    return mt_rgb_of(a.r - b.r, a.g - b.g, a.b - b.b);
}

MT_INLINE mt_rgb mt_rgb_times(mt_rgb a, mt_rgb b)
{
    return mt_rgb_of(a.r * b.r, a.g * b.g, a.b * b.b);
}

MT_INLINE mt_rgb mt_rgb_pow(mt_rgb p, mt_rgb powers)
{
    return mt_rgb_of(mt_pow(p.r, powers.r), mt_pow(p.g, powers.g), mt_pow(p.b, powers.b));
}
