/* Colour balance RGB: its pickers. */
#include "kernels/angle.h"
#include "kernels/yrg.h"
#include "metol/gamut.h"
#include "metol/reading.h"

#include "params.h"

enum {
    OFFSET,
    LIFT,
    POWER,
    GAIN,
};

static mt_ych ych_of(const mt_reading *reading, mt_rgb colour)
{
    const mt_mat3 to_grading = mt_matrix_to_float(mt_matrix_for_grading(reading->to_xyz));
    return mt_grading_to_ych(mt_apply(&to_grading, colour));
}

/* Tints with the opposite hue. The fields count from red, which Yrg has at -30°. */
static void pick_cast(void *block, const mt_reading *reading)
{
    params *p = block;
    float *const tints[][2] = {[OFFSET] = {&p->global_H, &p->global_C},
                               [LIFT] = {&p->shadows_H, &p->shadows_C},
                               [POWER] = {&p->midtones_H, &p->midtones_C},
                               [GAIN] = {&p->highlights_H, &p->highlights_C}};
    const mt_ych cast = ych_of(reading, reading->mean);
    *tints[reading->variant][0] = fmodf(360 * mt_angle(cast.hue.x, cast.hue.y) + 30 + 180, 360);
    *tints[reading->variant][1] = cast.chroma * cast.y;
}

static void pick_white(void *block, const mt_reading *reading)
{
    ((params *)block)->white_fulcrum = log2f(ych_of(reading, reading->most).y);
}

static void pick_grey(void *block, const mt_reading *reading)
{
    ((params *)block)->grey_fulcrum = ych_of(reading, reading->mean).y;
}

const mt_picker pickers[] = {
    {"white", NULL, "Takes the brightest light for white", pick_white, .flags = MT_PICKER_OF_WHOLE,
     .beside = "white_fulcrum"},
    {"grey", NULL, "Turns the contrast about an area", pick_grey, .beside = "grey_fulcrum"},
    {"offset", NULL, "Counters the cast of a black area", pick_cast, OFFSET, .beside = "global_H"},
    {"shadows", NULL, "Counters the cast of a dark area", pick_cast, LIFT, .beside = "shadows_H"},
    {"midtones", NULL, "Counters the cast of a mid-tone", pick_cast, POWER, .beside = "midtones_H"},
    {"highlights", NULL, "Counters the cast of a bright area", pick_cast, GAIN,
     .beside = "highlights_H"},
    {0},
};
