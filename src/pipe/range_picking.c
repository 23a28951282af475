/* A range of a parametric mask that takes in an area's colours. */
#include <string.h>

#include "kernels/angle.h"
#include "kernels/hsl.h"
#include "kernels/jzazbz.h"
#include "metol/error.h"
#include "pipe/picking.h"

#define OUTPUT_PREFIX "output."
#define FEATHER 0.01f

enum {
    OUTPUT = 4,   /* from a channel of the input to the output's */
    CYLINDER = 8, /* the first of those that go with a hue */
    CHANNELS = 11,
};

static const char *const names[][CHANNELS] = {
    [MT_BLEND_LAB] = {"L", "a", "b", [CYLINDER] = "C", "h"},
    [MT_BLEND_DISPLAY] = {"grey", "R", "G", "B", [CYLINDER] = "H", "S", "L"},
    [MT_BLEND_SCENE] = {"grey", "R", "G", "B", [CYLINDER] = "Jz", "Cz", "hz"},
};

static int find_channel(mt_blend_space space, const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (int channel = 0; space <= MT_BLEND_SCENE && channel < CHANNELS; channel++) {
        if (g_strcmp0(names[space][channel], name) == 0)
            return channel;
        if (names[space][channel])
            g_string_append_printf(known, "%s%s", known->len ? ", " : "; it has ",
                                   names[space][channel]);
    }
    mt_set_error(error, MT_ERROR_USAGE, "this mask has no channel '%s'%s", name, known->str);
    return -1;
}

static mt_rgb cylinder_of(mt_blend_space space, mt_rgb colour, const mt_mat3 *to_d65)
{
    if (space == MT_BLEND_DISPLAY)
        return mt_rgb_to_hsl(colour);
    if (space == MT_BLEND_LAB)
        return mt_rgb_of(mt_hypot(colour.g, colour.b) / (128 * (float)G_SQRT2),
                         mt_angle(colour.g, colour.b), 0);
    const mt_rgb jab = mt_xyz_to_jzazbz(mt_apply(to_d65, colour));
    return mt_rgb_of(jab.r, mt_hypot(jab.g, jab.b), mt_angle(jab.g, jab.b));
}

static void widen(mt_range *range, double value)
{
    *range = (mt_range){fmin(range->min, value), fmax(range->max, value)};
}

/* Hues on both sides of red are taken in by inverting the range of the others, and `wraps` says so.
 */
static mt_range cylinder_range(mt_blend_space space, int channel, const mt_reading *reading,
                               gboolean *wraps)
{
    const mt_mat3 to_d65 = mt_matrix_to_float(
        mt_matrix_product(mt_adaptation(mt_bradford, MT_D50_XYZ, MT_D65_XYZ), reading->to_xyz));
    mt_range range = {INFINITY, -INFINITY}, opposite = range;
    for (gsize i = 0; i < reading->count; i++) {
        const float value =
            mt_channel(cylinder_of(space, reading->pixels[i], &to_d65), channel - CYLINDER);
        widen(&range, value);
        widen(&opposite, value < 0.5 ? value + 0.5 : value - 0.5);
    }
    const gboolean is_hue = g_ascii_tolower(*names[space][channel]) == 'h';
    *wraps = is_hue && opposite.max - opposite.min < range.max - range.min && opposite.min < 0.5 &&
             opposite.max > 0.5;
    return *wraps ? (mt_range){opposite.max - 0.5, opposite.min + 0.5} : range;
}

static double plain_value(mt_blend_space space, int channel, const mt_reading *reading,
                          mt_rgb colour)
{
    if (space == MT_BLEND_LAB)
        return mt_channel(colour, channel) / (channel == 0 ? 100.0 : 256.0);
    return channel == 0 ? mt_reading_luminance(reading, colour) : mt_channel(colour, channel - 1);
}

static void put_range(mt_blend_params *blend, int channel, mt_range range, gboolean wraps)
{
    const gboolean is_signed =
        blend->blend_cst == MT_BLEND_LAB && channel < CYLINDER && channel % OUTPUT != 0;
    if (blend->blend_cst != MT_BLEND_SCENE && channel >= CYLINDER) /* Jz's may be left over */
        blend->blendif_boost_factors[channel] = MAX(blend->blendif_boost_factors[channel], 0);
    const double boost = exp2((double)blend->blendif_boost_factors[channel]);
    const float low = (float)(range.min / boost + is_signed * 0.5);
    const float high = (float)(range.max / boost + is_signed * 0.5);
    const gboolean is_narrow = mt_clamp(low + FEATHER, 0, 1) > mt_clamp(high - FEATHER, 0, 1);
    const float inset = is_narrow ? 0 : FEATHER;
    const float corners[] = {low - FEATHER, low + inset, high - inset, high + FEATHER};
    float *stored = blend->blendif_parameters + (gsize)4 * channel;
    for (int i = 0; i < 4; i++)
        stored[i] = mt_clamp(corners[i], 0, 1);
    const int bit = 1 << channel;
    const gboolean is_inverted = wraps != ((blend->mask_combine & MT_COMBINE_INVERTED) != 0);
    const gboolean is_used = is_inverted || stored[1] > 0 || stored[2] < 1;
    blend->blendif = (blend->blendif & ~bit) | (is_used ? bit : 0);
    blend->blendif_inverted = (blend->blendif_inverted & ~bit) | (is_inverted ? bit : 0);
    blend->mask_mode = (blend->mask_mode & MT_MASK_DRAWN) | MT_MASK_UNIFORM | MT_MASK_PARAMETRIC;
}

gboolean mt_sampler_pick_range(mt_sampler *sampler, mt_edit *edit, const char *module,
                               const char *name, mt_edges area, GError **error)
{
    const gboolean is_output = g_str_has_prefix(name, OUTPUT_PREFIX);
    mt_blend_params blend;
    if (!mt_edit_get_blend(edit, module, &blend, error))
        return FALSE;
    const mt_blend_space space = blend.blend_cst;
    const int channel = find_channel(space, name + (is_output ? strlen(OUTPUT_PREFIX) : 0), error);
    const mt_view_kind kind = is_output ? MT_VIEW_OUTPUT : MT_VIEW_INPUT;
    g_autoptr(GArray) pixels = channel >= 0 && mt_sampler_tap(sampler, edit, module, kind, error)
                                   ? mt_sampler_gather(sampler, area, FALSE, error)
                                   : NULL;
    if (!pixels)
        return FALSE;
    const mt_reading reading = mt_sampler_read(sampler, pixels, space == MT_BLEND_LAB);
    gboolean wraps = FALSE;
    const mt_range range = channel >= CYLINDER
                               ? cylinder_range(space, channel, &reading, &wraps)
                               : (mt_range){plain_value(space, channel, &reading, reading.least),
                                            plain_value(space, channel, &reading, reading.most)};
    put_range(&blend, channel + (is_output ? OUTPUT : 0), range, wraps);
    return mt_edit_set_blend(edit, module, &blend, error);
}
