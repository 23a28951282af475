/* The rules are shapes on the painter's wheel of red, yellow and blue, whose hues are paired with
 * those of RGB after Gossett and Chen (2004). */
#include "harmony.h"

#include <string.h>

#include "kernels/hsl.h"
#include "kernels/ucs.h"

enum {
    STEPS = 720 /* darktable's table of hues; the nodes depend on its resolution */
};

/* Linear sRGB, at a middle lightness. */
static mt_rgb swatch(float hue, float chroma)
{
    static const mt_mat3 to_srgb = {{3.2404542f, -1.5371385f, -0.4985314f},
                                    {-0.9692660f, 1.8760108f, 0.0415560f},
                                    {0.0556434f, -0.2040259f, 1.0572252f}};
    const mt_hcb colour = {hue + 0.5f, chroma, 0.65f * mt_ucs_glow(chroma)};
    return mt_apply(&to_srgb, mt_hcb_to_xyz(colour, mt_ucs_lightness(1)));
}

static float greatest_chroma(float hue)
{
    float chroma = 0;
    for (int halvings = 0; halvings < 16; halvings++) {
        const float more = chroma + ldexpf(1, -halvings);
        const mt_rgb colour = swatch(hue, more);
        if (mt_least(colour) >= 0 && mt_greatest(colour) <= 1)
            chroma = more;
    }
    return chroma;
}

/* That of a strong colour with this hue. */
static float painters_hue(float hue)
{
    static const float at_sixths[] = {0, 1.0f / 3, 0.472217f, 0.611105f, 0.715271f, 5.0f / 6, 1};
    const mt_rgb colour = mt_rgb_clamp(swatch(hue, 0.85f * greatest_chroma(hue)), 0, 1);
    const float sixths = 6 * mt_rgb_to_hsv(colour).r;
    const int sixth = MIN((int)sixths, 5);
    return mt_mix(at_sixths[sixth], at_sixths[sixth + 1], sixths - (float)sixth);
}

static float shortest_turn(float from, float to)
{
    return remainderf(to - from, 1);
}

static float wheel_at(const float wheel[STEPS], int step)
{
    return wheel[mt_wrap(step, STEPS)];
}

/* The hue of the entry that is nearest to a place on the painter's wheel. */
static float hue_at(const float wheel[STEPS], float place)
{
    int nearest = 0;
    for (int i = 1; i < STEPS; i++)
        if (fabsf(shortest_turn(wheel[i], place)) < fabsf(shortest_turn(wheel[nearest], place)))
            nearest = i;
    return (float)nearest / STEPS;
}

/* A shape is turned by whole degrees. */
static int degrees_of(const float wheel[STEPS], float hue)
{
    const int step = (int)(hue * STEPS);
    const float below = wheel_at(wheel, step),
                rise = shortest_turn(below, wheel_at(wheel, step + 1));
    return (int)roundf(360 * (below + rise * (hue * STEPS - (float)step)));
}

harmony harmony_of(const params *p)
{
    static const struct {
        int count, degrees[MOST_NODES];
    } shapes[] = {
        [MONOCHROMATIC] = {1, {0}},
        [ANALOGOUS] = {3, {-30, 0, 30}},
        [ANALOGOUS_COMPLEMENTARY] = {4, {-30, 0, 30, 180}},
        [COMPLEMENTARY] = {2, {0, 180}},
        [SPLIT_COMPLEMENTARY] = {3, {0, 150, 210}},
        [DYAD] = {2, {-30, 30}},
        [TRIAD] = {3, {0, 120, 240}},
        [TETRAD] = {4, {-30, 30, 150, 210}},
        [SQUARE] = {4, {0, 90, 180, 270}},
    };
    harmony nodes = {p->rule == CUSTOM ? p->num_custom_nodes : shapes[p->rule].count};
    if (p->rule == CUSTOM) {
        memcpy(nodes.hues, p->custom_hue, sizeof nodes.hues);
        return nodes;
    }
    float wheel[STEPS];
    for (int i = 0; i < STEPS; i++)
        wheel[i] = painters_hue((float)i / STEPS);
    const int anchor = degrees_of(wheel, p->anchor_hue);
    for (int k = 0; k < nodes.count; k++)
        nodes.hues[k] = hue_at(wheel, (float)(anchor + shapes[p->rule].degrees[k]) / 360);
    return nodes;
}
