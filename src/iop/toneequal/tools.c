/* Tone equaliser: fitting its mask, the axis of its graph, and its quick sliders. */
#include <string.h>

#include "metol/reading.h"

#include "params.h"

enum {
    ZONES = STOPS + 1, /* the block's first floats, from -8 EV up */
    BINS = 512,        /* from -10 to +6 EV */
    EXPOSURE = 1,
    CONTRAST = 2,
};
#define FULCRUM (1 / 16.0f) /* of the mask's contrast */

/* Adds `stops` times a weight to each zone. */
static void raise_zones(void *block, const float weights[ZONES], double stops)
{
    float zones[ZONES];
    memcpy(zones, block, sizeof zones);
    for (int i = 0; i < ZONES; i++)
        zones[i] = mt_clamp(zones[i] + (float)stops * weights[i], -2, 2);
    memcpy(block, zones, sizeof zones);
}

/* ---- The fit ---- */

/* The mask's value, before its boosts, with a twentieth of the pixels between it and one end. */
static float twentieth(const params *p, const gsize counts[BINS], gsize total, gboolean from_top)
{
    int bin = from_top ? BINS - 1 : 0;
    for (gsize seen = counts[bin]; seen < total / 20; seen += counts[bin])
        bin += from_top ? -1 : 1;
    const float boosted = exp2f(16 * (float)bin / (BINS - 1) - 10);
    const gboolean has_contrast = p->details == GUIDED || p->details == EIGF;
    return ((boosted - FULCRUM) / exp2f(has_contrast ? p->contrast_boost : 0) + FULCRUM) /
           exp2f(p->exposure_boost);
}

/* The filters weaken or strengthen a rise in contrast. These corrections are darktable's. */
static float corrected_rise(const params *p, float rise)
{
    if (rise <= 0)
        return rise;
    if (p->details == GUIDED)
        return 0.0235f + 1.1225f * rise;
    const float share = p->details == EIGF ? mt_clamp(2 - p->feathering / 5, 0, 1) : 0;
    return rise + share * (0.01823f * p->feathering - 0.0276f - 0.2434f * rise);
}

/* Nine tenths of the mask come to lie between -7 and -1 EV. */
static void fit_mask(void *block, const mt_reading *reading)
{
    params *p = block;
    gsize counts[BINS] = {0};
    for (gsize i = 0; i < reading->count; i++)
        counts[(int)mt_clamp((log2f(reading->pixels[i].r) + 10) / 16 * BINS, 0, BINS - 1)]++;
    const float dark = twentieth(p, counts, reading->count, FALSE);
    const float bright = twentieth(p, counts, reading->count, TRUE);
    const float below = FULCRUM - 1 / 128.0f, above = 0.5f - FULCRUM;
    const float pivot = (dark * above + bright * below) / (below + above);
    if (reading->variant & EXPOSURE)
        p->exposure_boost = log2f(FULCRUM / pivot);
    const float contrast = log2f(pivot * (below + above) / (FULCRUM * (bright - dark)));
    if ((reading->variant & CONTRAST) && bright > dark)
        p->contrast_boost += corrected_rise(p, contrast - p->contrast_boost);
}

#define OF_MASK .flags = (MT_PICKER_OF_WHOLE | MT_PICKER_OF_GUIDE)

const mt_picker pickers[] = {
    {"mask", "fit the mask", "Spreads the mask over the graph", fit_mask, EXPOSURE | CONTRAST,
     OF_MASK},
    {"exposure", NULL, "Centres the mask on the graph", fit_mask, EXPOSURE, OF_MASK,
     .beside = "exposure_boost"},
    {"contrast", NULL, "Fits the mask's width to the graph", fit_mask, CONTRAST, OF_MASK,
     .beside = "contrast_boost"},
    {0},
};

/* ---- The graph ---- */

static void place(const void *block G_GNUC_UNUSED, const mt_reading *reading, float *places)
{
    for (gsize i = 0; i < reading->count; i++)
        places[i] = 1 + log2f(MAX(reading->pixels[i].r, 1e-9f)) / STOPS;
}

static void show_guide(void *block)
{
    ((params *)block)->iterations *= -1;
}

/* A quarter of a stop for each step, under a bell. */
static void raise_around(void *block, double at, double steps)
{
    const float width = mt_square(((const params *)block)->smoothing) / 2;
    float weights[ZONES];
    for (int i = 0; i < ZONES; i++)
        weights[i] = expf(-mt_square(((float)i - (float)CLAMP(at, 0, 1) * STOPS) / width) / 2);
    raise_zones(block, weights, steps / 4);
}

const mt_graph_role graph = {.place = place,
                             .show_guide = show_guide,
                             .raise = raise_around,
                             .axis = {-STOPS, 0},
                             .unit = "EV"};

/* ---- Quick sliders. Each leaves the middle zone alone, and reads its own end. ---- */

static double get_shadows(const void *block)
{
    return ((const params *)block)->noise;
}

static double get_highlights(const void *block)
{
    return ((const params *)block)->speculars;
}

static void set_shadows(void *block, double stops)
{
    raise_zones(block, (const float[ZONES]){1, 0.95f, 0.75f, 0.35f}, stops - get_shadows(block));
}

static void set_highlights(void *block, double stops)
{
    raise_zones(block, (const float[ZONES]){[5] = 0.35f, 0.75f, 0.95f, 1},
                stops - get_highlights(block));
}

/* Middle grey then lies in the middle zone. */
static const mt_field_value centred[] = {{"exposure_boost", "-2.3"}, {0}};

const mt_quick_slider quick_sliders[] = {
    {"highlights",
     "EV",
     MT_GROUP_TONE,
     30,
     {-2, 2},
     .get = get_highlights,
     .set = set_highlights,
     .start = centred},
    {"shadows",
     "EV",
     MT_GROUP_TONE,
     40,
     {-2, 2},
     .get = get_shadows,
     .set = set_shadows,
     .start = centred},
    {0},
};
