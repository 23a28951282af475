/* AgX: its pickers, and the fields that follow others. */
#include "metol/reading.h"

#include "params.h"

enum {
    BLACK = 1,
    WHITE = 2,
    KEEPS_OUTPUT = 1,
};

static float stops_of(float light)
{
    return log2f(MAX(light, 1e-6f) / 0.18f);
}

static float range_of(const params *p)
{
    return p->range_white_relative_ev - p->range_black_relative_ev;
}

static void put_pivot(params *p, float stops)
{
    p->curve_pivot_x = mt_clamp((stops - p->range_black_relative_ev) / range_of(p), 0, 1);
}

/* The pivot stays at its exposure when the range changes. */
static void put_range(params *p, const params *before, float black, float white)
{
    p->range_black_relative_ev = mt_clamp(black, -20, -0.1f);
    p->range_white_relative_ev = mt_clamp(white, 0.1f, 20);
    put_pivot(p, before->range_black_relative_ev + before->curve_pivot_x * range_of(before));
}

void follow_up(void *block, const void *old)
{
    params *p = block;
    const params *before = old;
    const float growth = (1 + p->dynamic_range_scaling) / (1 + before->dynamic_range_scaling);
    if (growth != 1 || range_of(p) != range_of(before))
        put_range(p, before, p->range_black_relative_ev * growth,
                  p->range_white_relative_ev * growth);
}

static void pick_range(void *block, const mt_reading *reading)
{
    params *p = block;
    const params before = *p;
    const float margin = 1 + p->dynamic_range_scaling;
    put_range(p, &before,
              reading->variant & BLACK ? margin * stops_of(mt_least(reading->least))
                                       : p->range_black_relative_ev,
              reading->variant & WHITE ? margin * stops_of(mt_greatest(reading->most))
                                       : p->range_white_relative_ev);
}

static void pick_pivot(void *block, const mt_reading *reading)
{
    params *p = block;
    const params before = *p;
    put_pivot(p, stops_of(mt_reading_luminance(reading, reading->mean)));
    if (reading->variant == KEEPS_OUTPUT)
        p->curve_pivot_y_linear_output =
            (float)pow(curve_at(&before, p->curve_pivot_x), curve_gamma(&before));
}

#define OF_EXTREMES .flags = (MT_PICKER_OF_WHOLE | MT_PICKER_SMOOTHS)

const mt_picker pickers[] = {
    {"levels", "auto tune levels", "Sets black and white to the darkest and the brightest light",
     pick_range, BLACK | WHITE, OF_EXTREMES},
    {"white", NULL, "Sets white to the brightest light", pick_range, WHITE, OF_EXTREMES,
     .beside = "range_white_relative_ev"},
    {"black", NULL, "Sets black to the darkest light", pick_range, BLACK, OF_EXTREMES,
     .beside = "range_black_relative_ev"},
    {"pivot", NULL, "Puts the pivot on the subject", pick_pivot, .flags = MT_PICKER_SMOOTHS,
     .beside = "curve_pivot_x"},
    {"pivot_output", NULL, "Puts the pivot on the subject, and keeps its brightness", pick_pivot,
     KEEPS_OUTPUT, MT_PICKER_SMOOTHS, "curve_pivot_y_linear_output"},
    {0},
};
