/* Filmic RGB: its pickers, and the fields that follow others. */
#include "metol/reading.h"

#include "params.h"

enum {
    BLACK = 1,
    WHITE = 2,
    GREY = 4, /* only while the edit has its own */
};

/* The hardness that puts middle grey on the diagonal. */
static void fit_hardness(params *p)
{
    const double power =
        log(p->grey_point_target / 100.0) / log(-p->black_point_source / scene_stops(p));
    p->output_power = mt_clamp((float)power, 1, 10);
}

static void put_range(params *p, float black, float white)
{
    p->black_point_source = mt_clamp(black, -16, -0.1f);
    p->white_point_source = mt_clamp(white, 0, 16);
}

/* A darker grey widens the range at both ends. */
static void follow_grey(params *p, float grey_before)
{
    const float stops = log2f(grey_before / p->grey_point_source);
    if (isfinite(stops))
        put_range(p, p->black_point_source - stops, p->white_point_source + stops);
}

void follow_up(void *block, const void *old)
{
    params *p = block;
    const params *before = old;
    const float growth = (100 + p->security_factor) / (100 + before->security_factor);
    if (growth != 1)
        put_range(p, p->black_point_source * growth, p->white_point_source * growth);
    if (p->grey_point_source != before->grey_point_source)
        follow_grey(p, before->grey_point_source);
    if (p->auto_hardness && (!before->auto_hardness || scene_stops(p) != scene_stops(before)))
        fit_hardness(p);
}

static float grey_of(const params *p, const mt_reading *reading)
{
    const mt_norm norm = norm_of(p->preserve_color, reading->to_xyz);
    return mt_clamp(100 * mt_norm_of(&norm, reading->mean) / 2, 0.001f, 100);
}

static void pick_grey(void *block, const mt_reading *reading)
{
    params *p = block;
    const float before = p->grey_point_source;
    p->custom_grey = TRUE;
    p->grey_point_source = grey_of(p, reading);
    follow_grey(p, before);
    fit_hardness(p);
}

static void pick_range(void *block, const mt_reading *reading)
{
    params *p = block;
    if ((reading->variant & GREY) && p->custom_grey)
        p->grey_point_source = grey_of(p, reading);
    const float grey = p->grey_point_source / 100, margin = 1 + p->security_factor / 100;
    const float black = mt_clamp(log2f(mt_greatest(reading->least) / grey), -16, -1);
    const float white = mt_clamp(log2f(mt_greatest(reading->most) / grey), 1, 16);
    put_range(p, reading->variant & BLACK ? margin * black : p->black_point_source,
              reading->variant & WHITE ? margin * white : p->white_point_source);
    fit_hardness(p);
}

#define OF_EXTREMES .flags = (MT_PICKER_OF_WHOLE | MT_PICKER_SMOOTHS)

const mt_picker pickers[] = {
    {"levels", "auto tune levels", "Sets black and white to the darkest and the brightest light",
     pick_range, BLACK | WHITE | GREY, OF_EXTREMES},
    {"white", NULL, "Sets white to the brightest light", pick_range, WHITE, OF_EXTREMES,
     .beside = "white_point_source"},
    {"black", NULL, "Sets black to the darkest light", pick_range, BLACK, OF_EXTREMES,
     .beside = "black_point_source"},
    {"grey", NULL, "Sets middle grey by the subject", pick_grey, .flags = MT_PICKER_SMOOTHS,
     .beside = "grey_point_source"},
    {0},
};
