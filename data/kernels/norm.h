/* Norms: one brightness for a colour. A curve that scales a pixel by its effect on the norm keeps
 * the ratios of the channels. */
#pragma once

#include "rgb.h"

/* A weighted sum of all the kinds, which is cheaper in a vector loop than a choice among them. */
typedef struct {
    mt_rgb channels;
    float greatest, least, length;
    float power; /* the sum of cubes over the sum of squares */
    float fold;  /* -1 to take the cubes' magnitudes, and 1 to keep their signs */
} mt_norm;

MT_INLINE float mt_norm_of(const mt_norm *norm, mt_rgb p)
{
    const mt_rgb squares = mt_rgb_of(p.r * p.r, p.g * p.g, p.b * p.b);
    const mt_rgb folded = mt_rgb_of(mt_max(p.r, norm->fold * p.r), mt_max(p.g, norm->fold * p.g),
                                    mt_max(p.b, norm->fold * p.b));
    return (mt_dot(norm->channels, p) + norm->greatest * mt_greatest(p)) +
           (norm->least * mt_least(p) + norm->length * mt_sqrt(mt_sum(squares))) +
           norm->power * mt_dot(folded, squares) / mt_max(mt_sum(squares), MT_SMALLEST);
}
