#include "parametric.h"

enum {
    GREY = 0,
    OUTPUT = 4, /* from a channel of the input to the output's */
    CYLINDER = 8,
    LAB_CHANNELS = 0x3377,
    RGB_CHANNELS = 0x77ff,
};

/* What takes a channel from its planes to the scale of its range. */
static mt_rgb weights_of(mt_blend_space space, int channel)
{
    static const float lab[] = {1 / 100.0f, 1 / 256.0f, 1 / 256.0f};
    static const float chroma_hue[] = {(float)(1 / (128 * G_SQRT2)), 1};
    const gboolean is_cylinder = channel >= CYLINDER;
    const int plane = channel % OUTPUT - (space != MT_BLEND_LAB && !is_cylinder);
    const float weight = space != MT_BLEND_LAB ? 1 : is_cylinder ? chroma_hue[plane] : lab[plane];
    if (plane < 0)
        return mt_rgb_of(0.3f, 0.59f, 0.11f);
    return mt_rgb_of(plane == 0 ? weight : 0, plane == 1 ? weight : 0, plane == 2 ? weight : 0);
}

static mask_range range_of(const mt_blend_params *p, int channel, gboolean inverted)
{
    const float *stored = p->blendif_parameters + (ptrdiff_t)4 * channel;
    const gboolean is_signed =
        p->blend_cst == MT_BLEND_LAB && channel < CYLINDER && channel % OUTPUT != 0;
    mask_range range = {weights_of(p->blend_cst, channel), .offset = inverted ? 1 : 0,
                        .gain = inverted ? -1 : 1};
    float *corners = range.corners;
    for (int i = 0; i < 4; i++)
        corners[i] =
            (stored[i] - (is_signed ? 0.5f : 0)) * exp2f(p->blendif_boost_factors[channel]);
    range.rise = 1 / MAX(corners[1] - corners[0], 0.001f);
    range.fall = 1 / MAX(corners[3] - corners[2], 0.001f);
    /* A side at the slider's end is open. */
    if (stored[0] <= 0 && stored[1] <= 0)
        corners[0] = corners[1] = -G_MAXFLOAT;
    if (stored[2] >= 1 && stored[3] >= 1)
        corners[2] = corners[3] = G_MAXFLOAT;
    return range;
}

parametric parametric_of(const mt_blend_params *p)
{
    parametric self = {p->blend_cst};
    if (!(p->mask_mode & MT_MASK_PARAMETRIC) || p->blend_cst == MT_BLEND_RAW)
        return self;
    const guint all = p->blend_cst == MT_BLEND_LAB ? LAB_CHANNELS : RGB_CHANNELS;
    /* A union is the inverse of the inverses' product. */
    const guint inverted =
        p->mask_combine & MT_COMBINE_INCLUSIVE ? ~(guint)p->blendif_inverted : p->blendif_inverted;
    self.passes_nothing = (all & inverted & ~(guint)p->blendif) != 0;
    self.channels = self.passes_nothing ? 0 : all & p->blendif;
    for (int channel = 0; channel < MT_BLEND_CHANNELS; channel++)
        if (self.channels >> channel & 1)
            self.ranges[channel] = range_of(p, channel, inverted >> channel & 1 ? TRUE : FALSE);
    return self;
}

void parametric_set_colours(parametric *self, const mt_matrix *to_xyz)
{
    if (self->space == MT_BLEND_LAB || !to_xyz)
        return;
    self->ranges[GREY].weights = self->ranges[GREY + OUTPUT].weights =
        mt_matrix_to_float(*to_xyz).g;
    self->to_xyz = mt_matrix_to_float(
        mt_matrix_product(mt_adaptation(mt_bradford, MT_D50_XYZ, MT_D65_XYZ), *to_xyz));
}

static void select_four(const parametric *self, const layers *l, int first, mt_io io)
{
    for (int channel = first; channel < first + OUTPUT; channel++)
        if (self->channels >> channel & 1)
            MT_RUN(l->target, l->tile, mask_select, &self->ranges[channel], io.out.rect, io);
}

static void select_layer(const parametric *self, const layers *l, int first, mt_image layer,
                         mt_image mask)
{
    select_four(self, l, first, (mt_io){layer, mask});
    if (!(self->channels >> (first + CYLINDER) & 0xf))
        return;
    const mt_image cylinder = mt_tile_scratch(l->tile, mask.rect, 3);
    if (self->space == MT_BLEND_LAB)
        MT_RUN(l->target, l->tile, mask_chroma_hue, &self->to_xyz, layer, cylinder);
    else if (self->space == MT_BLEND_DISPLAY)
        MT_RUN(l->target, l->tile, mask_hsl, &self->to_xyz, layer, cylinder);
    else
        MT_RUN(l->target, l->tile, mask_jzczhz, &self->to_xyz, layer, cylinder);
    select_four(self, l, first + CYLINDER, (mt_io){cylinder, mask});
    mt_tile_release(l->tile, cylinder);
}

void parametric_apply(const parametric *self, const layers *l, mt_image mask)
{
    select_layer(self, l, 0, l->in, mask);
    select_layer(self, l, OUTPUT, l->out, mask);
}
