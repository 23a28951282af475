/* Filmic: its pickers. */
#include "metol/reading.h"

#include "params.h"

enum {
    BLACK = 1,
    WHITE = 2,
    GREY = 4,
};

static float stops_of(const params *p, float lightness)
{
    const float ratio = mt_luminance_of_lightness(lightness) / (p->grey_point_source / 100);
    return log2f(MAX(ratio, 0x1p-16f)) * (1 + p->security_factor / 100);
}

static void pick(void *block, const mt_reading *reading)
{
    params *p = block;
    if (reading->variant & GREY) {
        const float grey = 100 * mt_luminance_of_lightness(reading->mean.r);
        p->black_point_source -= log2f(p->grey_point_source / grey);
        p->white_point_source += log2f(p->grey_point_source / grey);
        p->grey_point_source = grey;
    }
    if (reading->variant & BLACK)
        p->black_point_source = stops_of(p, reading->least.r);
    if (reading->variant & WHITE)
        p->white_point_source = stops_of(p, reading->most.r);
    p->latitude_stops =
        MIN(p->latitude_stops, 0.99f * (p->white_point_source - p->black_point_source));
}

const mt_picker pickers[] = {
    {"levels", "auto tune levels", "Sets black, grey and white from the picture's range", pick,
     BLACK | WHITE | GREY, MT_PICKER_OF_WHOLE},
    {"grey", NULL, "Sets middle grey by the subject", pick, GREY, .beside = "grey_point_source"},
    {"white", NULL, "Sets white to the brightest light", pick, WHITE, MT_PICKER_OF_WHOLE,
     "white_point_source"},
    {"black", NULL, "Sets black to the darkest light", pick, BLACK, MT_PICKER_OF_WHOLE,
     "black_point_source"},
    {0},
};
