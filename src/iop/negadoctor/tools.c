/* Negadoctor: its pickers. The negative's brightest part is the print's darkest. */
#include "metol/reading.h"

#include "params.h"

static float density_of(const params *p, mt_rgb scan, int c)
{
    return log10f(p->Dmin[c] / MAX(mt_channel(scan, c), 0x1p-32f));
}

static mt_rgb densities(const params *p, mt_rgb scan)
{
    return mt_rgb_of(density_of(p, scan, 0), density_of(p, scan, 1), density_of(p, scan, 2));
}

static mt_rgb shares_of_range(const params *p, mt_rgb scan)
{
    return mt_scale(densities(p, scan), 1 / p->D_max);
}

static void put_colour(float colour[4], mt_rgb value)
{
    for (int c = 0; c < 3; c++)
        colour[c] = mt_channel(value, c);
}

static mt_rgb quotients(float dividend, mt_rgb divisors)
{
    return mt_rgb_of(dividend / divisors.r, dividend / divisors.g, dividend / divisors.b);
}

static void pick_base(void *block, const mt_reading *reading)
{
    put_colour(((params *)block)->Dmin, reading->mean);
}

static void pick_density(void *block, const mt_reading *reading)
{
    params *p = block;
    p->D_max = mt_clamp(mt_greatest(densities(p, reading->least)), 0.1f, 6);
}

static void pick_bias(void *block, const mt_reading *reading)
{
    params *p = block;
    p->offset = mt_clamp(mt_least(shares_of_range(p, reading->most)), -1, 1);
}

static void pick_shadows(void *block, const mt_reading *reading)
{
    params *p = block;
    const mt_rgb shares = shares_of_range(p, reading->mean);
    put_colour(p->wb_low, quotients(mt_least(shares), shares));
}

static void pick_highlights(void *block, const mt_reading *reading)
{
    params *p = block;
    mt_rgb levels =
        mt_rgb_sub(shares_of_range(p, reading->mean), mt_scale(mt_rgb_from(p->wb_low), p->offset));
    levels = mt_rgb_of(fabsf(levels.r), fabsf(levels.g), fabsf(levels.b));
    put_colour(p->wb_high, quotients(mt_greatest(levels), levels));
}

/* The darkest channel of the print comes to lie at a tenth. */
static void pick_black(void *block, const mt_reading *reading)
{
    params *p = block;
    const mt_rgb lifted =
        mt_rgb_sub(mt_scale(mt_rgb_from(p->wb_low), p->offset), shares_of_range(p, reading->most));
    const float exponent = mt_greatest(mt_rgb_times(lifted, mt_rgb_from(p->wb_high)));
    p->black = mt_clamp(powf(10, exponent) - 0.9f, -0.5f, 0.5f);
}

/* And the brightest at 0.96. */
static void pick_exposure(void *block, const mt_reading *reading)
{
    params *p = block;
    const mt_rgb exponents =
        mt_rgb_sub(mt_scale(mt_rgb_from(p->wb_low), p->offset),
                   mt_rgb_times(shares_of_range(p, reading->least), mt_rgb_from(p->wb_high)));
    p->exposure = 0.96f / (1 - powf(10, mt_least(exponents)) + p->black);
}

static void pick_print(void *block, const mt_reading *reading)
{
    pick_density(block, reading);
    pick_bias(block, reading);
    pick_black(block, reading);
    pick_exposure(block, reading);
}

const mt_picker pickers[] = {
    {"print", "fit the print to the frame",
     "Sets the film's range, the paper's black and the exposure. Pick the film base first",
     pick_print, .flags = MT_PICKER_OF_WHOLE},
    {"base", NULL, "Takes the colour of unexposed film", pick_base, .beside = "Dmin"},
    {"density", NULL, "Measures the densest part of the frame", pick_density,
     .flags = MT_PICKER_OF_WHOLE, .beside = "D_max"},
    {"bias", NULL, "Measures the clearest part of the frame", pick_bias,
     .flags = MT_PICKER_OF_WHOLE, .beside = "offset"},
    {"shadows", NULL, "Makes a dark area neutral", pick_shadows, .beside = "wb_low[0]"},
    {"highlights", NULL, "Makes a bright area neutral", pick_highlights, .beside = "wb_high[0]"},
    {"black", NULL, "Keeps the print's blacks from clipping", pick_black,
     .flags = MT_PICKER_OF_WHOLE, .beside = "black"},
    {"exposure", NULL, "Keeps the print's whites from clipping", pick_exposure,
     .flags = MT_PICKER_OF_WHOLE, .beside = "exposure"},
    {0},
};
