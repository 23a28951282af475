/* The two ways to apply tone curves from response tables to a colour. */
#pragma once

#include "norm.h"
#include "response.h"

/* The table has a plane for each channel. */
MT_INLINE mt_rgb mt_curve_each(mt_image curves, mt_rgb p)
{
    return mt_rgb_of(mt_response(curves, 0, p.r), mt_response(curves, 1, p.g),
                     mt_response(curves, 2, p.b));
}

/* A colour without a positive norm stays as it is. */
MT_INLINE mt_rgb mt_curve_by_norm(mt_image curve, const mt_norm *norm, mt_rgb p)
{
    const float level = mt_norm_of(norm, p), gain = mt_response(curve, 0, level) / level;
    return mt_scale(p, level > MT_RESPONSE_LEAST ? gain : 1.0f);
}
