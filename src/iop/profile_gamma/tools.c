/* The pickers of the logarithmic curve. */
#include "metol/reading.h"

#include "params.h"

enum {
    SETS_GREY = 1,
    SETS_BLACK = 2,
    SETS_RANGE = 4,
};

static float stops_of(const params *p, mt_rgb colour)
{
    return log2f(MAX(100 * mt_greatest(colour) / p->grey_point, 0x1p-16f)) *
           (1 + p->security_factor / 100);
}

static void pick(void *block, const mt_reading *reading)
{
    params *p = block;
    p->mode = LOGARITHM;
    if (reading->variant & SETS_GREY)
        p->grey_point = 100 * mt_greatest(reading->mean);
    if (reading->variant & SETS_BLACK)
        p->shadows_range = stops_of(p, reading->least);
    if (reading->variant & SETS_RANGE)
        p->dynamic_range = stops_of(p, reading->most) - p->shadows_range;
}

const mt_picker pickers[] = {
    {"levels", "auto tune levels", "Fits the logarithm to the picture's range", pick,
     SETS_GREY | SETS_BLACK | SETS_RANGE, MT_PICKER_OF_WHOLE},
    {"grey", NULL, "Takes the subject for middle grey", pick, SETS_GREY, .beside = "grey_point"},
    {"black", NULL, "Starts at the darkest light", pick, SETS_BLACK, MT_PICKER_OF_WHOLE,
     "shadows_range"},
    {"range", NULL, "Ends at the brightest light", pick, SETS_RANGE, MT_PICKER_OF_WHOLE,
     "dynamic_range"},
    {0},
};
