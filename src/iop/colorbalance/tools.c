/* Colour balance: its pickers. They solve (gain x + lift - 1)^(2 - gamma) = y for one of the three,
 * where x and y are luminances, or a channel of ProPhoto RGB and its luminance. */
#include "metol/reading.h"

#include "params.h"

enum {
    LIFT,
    GAMMA,
    GAIN,
};
#define TINY 1e-6f

static float luminance_of(mt_rgb prophoto)
{
    const mt_matrix to_xyz = mt_space_to_xyz(MT_PROFILE_PROPHOTO_RGB);
    return mt_dot(mt_matrix_to_float(to_xyz).g, prophoto);
}

static float graded(float x, float gain, float lift, float gamma)
{
    return powf(MAX(gain * x + lift - 1, 0), 2 - gamma);
}

/* Element 0 is the common factor, and the channels follow. */
static float solve(const params *p, int unknown, int i, float x, float y)
{
    if (unknown == GAMMA)
        return 2 - logf(MAX(y, TINY)) / logf(MAX(p->gain[i] * x + p->lift[i] - 1, TINY));
    const float sum = powf(y, 1 / (2 - p->gamma[i])) + 1;
    return unknown == LIFT ? sum - p->gain[i] * x : (sum - p->lift[i]) / MAX(x, TINY);
}

static float *field_of(params *p, int which)
{
    return which == LIFT ? p->lift : which == GAMMA ? p->gamma : p->gain;
}

/* Black goes to 0, the mean to middle grey, or white to 1. */
static void put_factor(params *p, int which, const mt_reading *reading)
{
    const float value =
        which == LIFT    ? solve(p, LIFT, 0, mt_luminance_of_lightness(reading->least.r), 0)
        : which == GAMMA ? solve(p, GAMMA, 0, mt_luminance_of_lightness(reading->mean.r), 0.1842f)
                         : p->lift[0] / mt_luminance_of_lightness(reading->most.r);
    field_of(p, which)[0] = mt_clamp(value, 0, 2);
}

static void pick_factor(void *block, const mt_reading *reading)
{
    put_factor(block, reading->variant, reading);
}

static void pick_factors(void *block, const mt_reading *reading)
{
    for (int round = 0; round < 100; round++) {
        put_factor(block, GAIN, reading);
        put_factor(block, LIFT, reading);
        put_factor(block, GAMMA, reading);
    }
}

static void pick_cast(void *block, const mt_reading *reading)
{
    params *p = block;
    const mt_rgb colour = mt_lab_in_space(reading->mean, MT_PROFILE_PROPHOTO_RGB);
    const float grey = mt_luminance_of_lightness(reading->mean.r);
    for (int c = 0; c < 3; c++)
        field_of(p, reading->variant)[c + 1] =
            solve(p, reading->variant, c + 1, mt_channel(colour, c), grey);
}

/* All three share the work, each within narrow limits. */
static void pick_casts(void *block, const mt_reading *reading)
{
    params *p = block;
    const mt_rgb colour = mt_lab_in_space(reading->mean, MT_PROFILE_PROPHOTO_RGB);
    float x[3];
    for (int c = 0; c < 3; c++)
        x[c] = graded(mt_channel(colour, c), p->gain[0], p->lift[0], p->gamma[0]);
    const float grey = luminance_of(mt_rgb_from(x));
    for (int i = 1; i <= 3; i++)
        for (int round = 0; round < 1000; round++) {
            p->gain[i] = mt_clamp(solve(p, GAIN, i, x[i - 1], grey), 0.75f, 1.25f);
            p->lift[i] = mt_clamp(solve(p, LIFT, i, x[i - 1], grey), 0.975f, 1.025f);
            p->gamma[i] = mt_clamp(solve(p, GAMMA, i, x[i - 1], grey), 0.75f, 1.25f);
        }
}

static void pick_fulcrum(void *block, const mt_reading *reading)
{
    params *p = block;
    const mt_rgb colour = mt_lab_in_space(reading->mean, MT_PROFILE_PROPHOTO_RGB);
    float x[3];
    for (int i = 1; i <= 3; i++)
        x[i - 1] = MIN(graded(mt_channel(colour, i - 1), p->gain[i] * p->gain[0],
                              p->lift[i] + p->lift[0] - 1, p->gamma[i] * p->gamma[0]),
                       1);
    p->grey = 100 * luminance_of(mt_rgb_from(x));
}

const mt_picker pickers[] = {
    {"luma", "optimise luma", "Spreads the tones from black to white, around middle grey",
     pick_factors, .flags = MT_PICKER_OF_WHOLE},
    {"colours", "neutralise colours", "Makes the picture's mean colour neutral", pick_casts,
     .flags = MT_PICKER_OF_WHOLE},
    {"black", NULL, "Makes the darkest part black", pick_factor, LIFT, .beside = "lift[0]"},
    {"grey", NULL, "Makes an area middle grey", pick_factor, GAMMA, .beside = "gamma[0]"},
    {"white", NULL, "Makes the brightest part white", pick_factor, GAIN, .beside = "gain[0]"},
    {"shadows", NULL, "Makes a dark area neutral", pick_cast, LIFT, .beside = "lift[1]"},
    {"midtones", NULL, "Makes a mid-tone neutral", pick_cast, GAMMA, .beside = "gamma[1]"},
    {"highlights", NULL, "Makes a bright area neutral", pick_cast, GAIN, .beside = "gain[1]"},
    {"fulcrum", NULL, "Turns the contrast about an area", pick_fulcrum, .beside = "grey"},
    {0},
};
