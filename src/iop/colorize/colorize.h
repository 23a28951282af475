/* Middle grey becomes the colour. */
#pragma once

#include "kernels/hsl.h"
#include "kernels/lab.h"

typedef struct {
    mt_rgb colour;
    float contrast;
} colorize_args;

MT_INLINE mt_rgb colorize(mt_rgb p, const colorize_args *a)
{
    return mt_rgb_of(a->colour.r + a->contrast * (p.r - 50.0f), a->colour.g, a->colour.b);
}
MT_FORMULA_PASS(colorize, colorize_args)
