/* darktable models the variance as a x^p, where p is near `shadows`, and the transform is the
 * integral of one over its root. Old edits use Anscombe's transform, for which p is 1. */
#include "stabilise.h"

#include "metol/colour.h"

static mt_rgb rgb_of(mt_vector v)
{
    return mt_rgb_of((float)v.v[0], (float)v.v[1], (float)v.v[2]);
}

/* By how much white balance has amplified each channel's noise. */
static mt_vector amplification(const params *p, const mt_signal *signal, gboolean for_wavelets)
{
    mt_vector gains;
    for (int c = 0; c < 3; c++) {
        if (!p->fix_anscombe_and_nlmeans_norm)
            gains.v[c] = (double)signal->white[c] * (for_wavelets && c != 1 ? 2 : 1);
        else
            gains.v[c] = p->wb_adaptive_anscombe ? signal->balance[c]
                                                 : mt_mean(mt_rgb_from(signal->balance));
        gains.v[c] = MAX(gains.v[c], 1e-3);
    }
    return gains;
}

/* A luma that trusts the quieter channels more, and two differences with a deviation of 1. */
static mt_matrix to_opponents(mt_vector gains)
{
    const double r = gains.v[0], g = gains.v[1], b = gains.v[2];
    const double luma = sqrt(3) * (1 / r + 1 / g + 1 / b);
    const double u = 1 / hypot(r, b), v = 1 / sqrt(r * r + 4 * g * g + b * b);
    return (mt_matrix){{{luma / r, luma / g, luma / b}, {u, 0, -u}, {v, -2 * v, v}}};
}

static stabiliser anscombe(const params *p, mt_vector gains)
{
    const float dark = mt_square(p->b[1] / p->a[1]);
    const mt_rgb unit = mt_scale(rgb_of(gains), p->a[1]);
    return (stabiliser){
        {{1 / unit.r, 1 / unit.g, 1 / unit.b},
         mt_grey(dark + 0.375f),
         mt_grey(0.5f),
         {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}},
        {.offset = mt_grey(dark + 0.125f), .gain = unit},
        TRUE,
    };
}

stabiliser stabiliser_for(const params *p, const mt_signal *signal, gboolean for_wavelets)
{
    const double zoom = MIN(signal->scale, 1);
    const gboolean in_yuv = for_wavelets && p->wavelet_color_mode == IN_YUV;
    const double strength = p->strength * zoom * (in_yuv ? 2.5 : 1);
    const mt_vector balance = amplification(p, signal, for_wavelets);
    const mt_vector gains =
        mt_matrix_apply(mt_matrix_diagonal(balance), (mt_vector){{strength, strength, strength}});
    if (!p->use_new_vst)
        return anscombe(p, gains);

    /* `shadows` turns the noise curve about the level 0.05. */
    const double deviation = sqrt(p->a[1] * pow(0.05, 1 - p->shadows));
    const double bias = p->bias - 0.5 * log(zoom);
    mt_vector power, inverse_power, scale, half_inverse_scale;
    for (int c = 0; c < 3; c++) {
        power.v[c] = 1 - CLAMP(p->shadows + 0.1 * log(zoom / balance.v[c]), 0, 1.98) / 2;
        inverse_power.v[c] = 1 / power.v[c];
        scale.v[c] = 1 / (power.v[c] * deviation);
        half_inverse_scale.v[c] = 0.5 / scale.v[c];
    }

    /* In RGB the strength divides the levels, and in YUV their roots. */
    const mt_rgb unit = in_yuv ? mt_grey(1) : rgb_of(gains);
    const mt_matrix weaken =
        mt_matrix_diagonal((mt_vector){{1 / strength, 1 / strength, 1 / strength}});
    const mt_matrix strengthen = mt_matrix_diagonal((mt_vector){{strength, strength, strength}});
    const mt_matrix mix = in_yuv ? mt_matrix_product(weaken, to_opponents(balance)) : MT_IDENTITY;
    const mt_matrix unmix =
        in_yuv ? mt_matrix_product(mt_matrix_inverse(to_opponents(balance)), strengthen)
               : MT_IDENTITY;
    return (stabiliser){
        {{1 / unit.r, 1 / unit.g, 1 / unit.b},
         mt_grey(p->b[1]),
         rgb_of(power),
         mt_matrix_to_float(mt_matrix_product(mix, mt_matrix_diagonal(scale)))},
        {mt_matrix_to_float(unmix), mt_scale(in_yuv ? rgb_of(gains) : mt_grey(1), (float)bias),
         rgb_of(half_inverse_scale), rgb_of(inverse_power), mt_grey(p->b[1]), unit},
    };
}

void stabilise(mt_tile *tile, mt_target target, const stabiliser *s, mt_image in, mt_image out)
{
    MT_RUN(target, tile, denoise_stabilise, &s->forward, out.rect, (mt_io){in, out});
}

void restore(mt_tile *tile, mt_target target, const stabiliser *s, mt_image in, mt_image out)
{
    if (target == MT_ON_DEVICE && s->is_anscombe)
        MT_RUN(MT_ON_DEVICE, tile, denoise_restore_anscombe, &s->inverse, in, out);
    else if (target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, tile, denoise_restore, &s->inverse, in, out);
    else if (s->is_anscombe)
        MT_RUN(MT_ON_CPU, tile, denoise_restore_anscombe, &s->inverse, in, out);
    else
        MT_RUN(MT_ON_CPU, tile, denoise_restore, &s->inverse, in, out);
}
