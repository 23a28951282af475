/* Printing a negative, after Kodak's Cineon densitometry, by Aurélien Pierre. */
#pragma once

#include "kernels/pass.h"

typedef struct {
    /* The negative's corrected transmission is 2^(slope * log2(x) + offset). */
    mt_rgb slope, offset;
    float exposure, black, grade, gloss;
} negadoctor_args;

MT_INLINE float negadoctor_print(float x, float slope, float offset, const negadoctor_args *a)
{
    const float transmission = mt_exp2(slope * mt_log2(mt_max(x, 0x1p-32f)) + offset);
    const float print = mt_pow(a->exposure * (1.0f + a->black - transmission), a->grade);
    const float room = 1.0f - a->gloss;
    const float bent = 1.0f - room * mt_rough_exp((a->gloss - print) * (1.0f / room));
    return print > a->gloss ? bent : print;
}

MT_INLINE mt_rgb negadoctor(mt_rgb p, const negadoctor_args *a)
{
    return mt_rgb_of(negadoctor_print(p.r, a->slope.r, a->offset.r, a),
                     negadoctor_print(p.g, a->slope.g, a->offset.g, a),
                     negadoctor_print(p.b, a->slope.b, a->offset.b, a));
}
MT_FORMULA_PASS(negadoctor, negadoctor_args)
