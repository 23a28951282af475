/* Filmic's generations of colour science, by Aurélien Pierre. All share one curve, over stops. They
 * differ in how a colour follows it, and how it loses saturation at the ends. */
#pragma once

#include "kernels/norm.h"
#include "kernels/pass.h"
#include "kernels/response.h"
#include "kernels/yrg.h"

#define FILMIC_LEAST 0x1p-16f /* of a norm */

/* The response tables in `aux`. A place is a light's share of the way from black to white. */
enum {
    FILMIC_CHANNEL,   /* a channel's display light; before v6 by 1 + place, and then by light */
    FILMIC_NORM,      /* a norm's display light, by light */
    FILMIC_SATURATION /* before v6: by place for channels, and by light for norms */
};

typedef struct {
    mt_norm norm;
    mt_rgb luminance;
    float black, white;      /* the scene's, as light */
    float black_stop, stops; /* the same, as a logarithm and a range */
    float renormalise;       /* 1 if the norm is kept through the desaturation */
    float saturation, norm_share;
    float display_black, display_white;
    mt_mat3 to_grading, grading_to_output, output_to_work;
} filmic_args;

/* ---- v3 to v5 ---- */

MT_INLINE float filmic_place(float light, const filmic_args *a)
{
    return mt_clamp((mt_log2(mt_max(light, FILMIC_LEAST)) - a->black_stop) * (1.0f / a->stops),
                    0.0f, 1.0f);
}

MT_INLINE void filmic_old_channels(mt_io io, const filmic_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const mt_rgb places =
        mt_rgb_of(filmic_place(p.r, a), filmic_place(p.g, a), filmic_place(p.b, a));
    const float grey = mt_dot(a->luminance, places);
    const mt_rgb pale =
        mt_rgb_mix(mt_grey(grey), places, mt_response(io.aux, FILMIC_SATURATION, grey));
    mt_rgb_set(io.out, x, y,
               mt_response_rgb(io.aux, FILMIC_CHANNEL, mt_rgb_add(pale, mt_grey(1.0f))));
}
MT_PASS(filmic_old_channels, filmic_args)

/* Raised until none is negative. */
MT_INLINE mt_rgb filmic_ratios(mt_rgb p, float norm)
{
    return mt_scale(mt_rgb_add(p, mt_grey(mt_max(-mt_least(p), 0.0f))), 1.0f / norm);
}

MT_INLINE void filmic_v3_norm(mt_io io, const filmic_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float norm = mt_max(mt_norm_of(&a->norm, p), FILMIC_LEAST);
    const mt_rgb ratios = filmic_ratios(p, norm);
    const mt_rgb pale = mt_rgb_mix(mt_grey(mt_dot(a->luminance, ratios)), ratios,
                                   mt_response(io.aux, FILMIC_SATURATION, norm));
    mt_rgb_set(io.out, x, y, mt_scale(pale, mt_response(io.aux, FILMIC_NORM, norm)));
}
MT_PASS(filmic_v3_norm, filmic_args)

/* Also v5. A colour that ends above white has the excess taken off its ratios. */
MT_INLINE void filmic_v4_norm(mt_io io, const filmic_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float norm = mt_max(mt_norm_of(&a->norm, p), FILMIC_LEAST);
    const mt_rgb ratios = mt_rgb_max(mt_rgb_mix(mt_grey(1.0f), filmic_ratios(p, norm),
                                                mt_response(io.aux, FILMIC_SATURATION, norm)),
                                     0.0f);
    const float level =
        mt_response(io.aux, FILMIC_NORM, norm) /
        mt_mix(1.0f, mt_max(mt_norm_of(&a->norm, ratios), FILMIC_LEAST), a->renormalise);
    const float excess = mt_max(level * mt_greatest(ratios) / a->display_white - 1.0f, 0.0f);
    mt_rgb_set(io.out, x, y,
               mt_rgb_clamp(mt_scale(mt_rgb_add(ratios, mt_grey(-excess)), level), 0.0f,
                            a->display_white));
}
MT_PASS(filmic_v4_norm, filmic_args)

/* ---- v6 and v7 keep the hue in Yrg. These steps give grading RGB, for filmic_fit_output(). ----
 */

MT_INLINE mt_rgb filmic_by_norm(mt_image curves, mt_rgb p, float norm, const filmic_args *a)
{
    const float level = mt_clamp(norm, a->black, a->white);
    return mt_scale(p, mt_response(curves, FILMIC_NORM, level) / level);
}

/* The user's saturation moves a colour's purity, chroma times luminance, towards or away from what
 * it was. Where the curve has raised both, half of the purity's rise is taken back instead. */
MT_INLINE mt_rgb filmic_keep_hue(mt_rgb scene, mt_rgb mapped, bool may_gain, const filmic_args *a)
{
    const mt_ych before = mt_grading_to_ych(mt_apply(&a->to_grading, scene));
    const mt_ych after = mt_grading_to_ych(mt_apply(&a->to_grading, mapped));
    const float y =
        mt_clamp(after.y, MT_YRG_WHITE_Y * a->display_black, MT_YRG_WHITE_Y * a->display_white);
    const float purity = y * (may_gain ? after.chroma : mt_min(after.chroma, before.chroma));
    const float loss = before.y * before.chroma - purity;
    const float if_gained = y > before.y ? 0.5f : mt_min(a->saturation, 0.0f);
    const float restored = purity + loss * (loss < 0.0f ? if_gained : a->saturation);
    const mt_ych colour = {y, mt_max(restored / y, 0.0f), before.hue};
    return mt_ych_to_grading(mt_ych_fit_grading(colour));
}

MT_INLINE void filmic_v6_channels(mt_io io, const filmic_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    mt_rgb_set(io.out, x, y,
               filmic_keep_hue(p, mt_response_rgb(io.aux, FILMIC_CHANNEL, p), false, a));
}
MT_PASS(filmic_v6_channels, filmic_args)

MT_INLINE void filmic_v6_norm(mt_io io, const filmic_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    mt_rgb_set(io.out, x, y,
               filmic_keep_hue(p, filmic_by_norm(io.aux, p, mt_norm_of(&a->norm, p), a), true, a));
}
MT_PASS(filmic_v6_norm, filmic_args)

MT_INLINE void filmic_v7(mt_io io, const filmic_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const mt_rgb mapped = mt_rgb_mix(mt_response_rgb(io.aux, FILMIC_CHANNEL, p),
                                     filmic_by_norm(io.aux, p, mt_greatest(p), a), a->norm_share);
    mt_rgb_set(io.out, x, y, filmic_keep_hue(p, mapped, false, a));
}
MT_PASS(filmic_v7, filmic_args)

/* A colour outside the output's gamut gets half the white light that would bring it in, and gives
 * up chroma for the rest. */
MT_INLINE mt_rgb filmic_fit_output(mt_rgb grading, const filmic_args *a)
{
    const float lack = mt_max(-mt_least(mt_apply(&a->grading_to_output, grading)), 0.0f);
    mt_ych colour = mt_grading_to_ych(grading);
    colour.y = mt_clamp(colour.y + 0.5f * MT_YRG_WHITE_Y * lack, MT_YRG_WHITE_Y * a->display_black,
                        MT_YRG_WHITE_Y * a->display_white);
    const mt_rgb output =
        mt_apply(&a->grading_to_output,
                 mt_ych_to_grading(mt_ych_fit(colour, &a->grading_to_output, a->display_white)));
    return mt_apply(&a->output_to_work, mt_rgb_clamp(output, 0.0f, a->display_white));
}
MT_FORMULA_PASS(filmic_fit_output, filmic_args)
