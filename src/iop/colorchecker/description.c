/* Colour look-up table: its fields, defaults and panel. */
#include <string.h>

#include "metol/reading.h"

#include "params.h"

enum {
    CHART_PATCHES = 24
};

/* Patches that are not in use may hold anything. */
#define LIGHTNESSES .range = {-1000, 1000}, .slider = {0, 100}, .flags = MT_PARAM_UNCHECKED
#define OPPONENTS .range = {-1000, 1000}, .slider = {-128, 128}, .flags = MT_PARAM_UNCHECKED

static const mt_param fields[] = {
    {MT_FIELD(params, source_L), .label = "source lightness", LIGHTNESSES},
    {MT_FIELD(params, source_a), .label = "source green to magenta", OPPONENTS},
    {MT_FIELD(params, source_b), .label = "source blue to yellow", OPPONENTS},
    {MT_FIELD(params, target_L), .label = "target lightness", LIGHTNESSES},
    {MT_FIELD(params, target_a), .label = "target green to magenta", OPPONENTS},
    {MT_FIELD(params, target_b), .label = "target blue to yellow", OPPONENTS},
    {MT_FIELD(params, num_patches), .label = "patches in use", .initial = {CHART_PATCHES},
     .range = {0, MOST_PATCHES}},
    {0},
};

static void set_sources(params *p, const float chart[CHART_PATCHES][3])
{
    for (int i = 0; i < CHART_PATCHES; i++) {
        p->source_L[i] = chart[i][0];
        p->source_a[i] = chart[i][1];
        p->source_b[i] = chart[i][2];
    }
    p->num_patches = CHART_PATCHES;
}

/* X-Rite's published values for the ColorChecker chart. */
static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    static const float chart[CHART_PATCHES][3] = {
        {37.99f, 13.56f, 14.06f},  {65.71f, 18.13f, 17.81f},  {49.93f, -4.88f, -21.93f},
        {43.14f, -13.10f, 21.91f}, {55.11f, 8.84f, -25.40f},  {70.72f, -33.40f, -0.20f},
        {62.66f, 36.07f, 57.10f},  {40.02f, 10.41f, -45.96f}, {51.12f, 48.24f, 16.25f},
        {30.33f, 22.98f, -21.59f}, {72.53f, -23.71f, 57.26f}, {71.94f, 19.36f, 67.86f},
        {28.78f, 14.18f, -50.30f}, {55.26f, -38.34f, 31.37f}, {42.10f, 53.38f, 28.19f},
        {81.73f, 4.04f, 79.82f},   {51.94f, 49.99f, -14.57f}, {51.04f, -28.63f, -28.64f},
        {96.54f, -0.43f, 1.19f},   {81.26f, -0.64f, -0.34f},  {66.77f, -0.73f, -0.50f},
        {50.87f, -0.15f, -0.27f},  {35.66f, -0.42f, -1.23f},  {20.46f, -0.08f, -0.97f},
    };
    params *p = block;
    set_sources(p, chart);
    memcpy(p->target_L, p->source_L, sizeof p->target_L);
    memcpy(p->target_a, p->source_a, sizeof p->target_a);
    memcpy(p->target_b, p->source_b, sizeof p->target_b);
    return TRUE;
}

/* With the names that they have on the default chart. */
static const char *const patches[] = {"1 dark skin",
                                      "2 light skin",
                                      "3 blue sky",
                                      "4 foliage",
                                      "5 blue flower",
                                      "6 bluish green",
                                      "7 orange",
                                      "8 purplish blue",
                                      "9 moderate red",
                                      "10 purple",
                                      "11 yellow green",
                                      "12 orange yellow",
                                      "13 blue",
                                      "14 green",
                                      "15 red",
                                      "16 yellow",
                                      "17 magenta",
                                      "18 cyan",
                                      "19 white",
                                      "20 pale grey",
                                      "21 light grey",
                                      "22 middle grey",
                                      "23 dark grey",
                                      "24 black",
                                      "25",
                                      "26",
                                      "27",
                                      "28",
                                      "29",
                                      "30",
                                      "31",
                                      "32",
                                      "33",
                                      "34",
                                      "35",
                                      "36",
                                      "37",
                                      "38",
                                      "39",
                                      "40",
                                      "41",
                                      "42",
                                      "43",
                                      "44",
                                      "45",
                                      "46",
                                      "47",
                                      "48",
                                      "49",
                                      NULL};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_ELEMENT,
     .title = "patch",
     .field = "num_patches",
     .names = patches,
     .fields = MT_LIST("target_L", "target_a", "target_b", "source_L", "source_a", "source_b")},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("patch")},
    {.field = "num_patches"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "deeper sky", .values = MT_VALUES({"target_L[2]", "44"}, {"target_b[2]", "-28"})},
    {.name = "fresher foliage",
     .values = MT_VALUES({"target_L[3]", "46"}, {"target_a[3]", "-20"}, {"target_b[3]", "25"})},
    {0},
};

/* In place of the last, if there is no room. */
static void pick_patch(void *block, const mt_reading *reading)
{
    params *p = block;
    const int patch = MIN(p->num_patches, MOST_PATCHES - 1);
    p->source_L[patch] = p->target_L[patch] = reading->mean.r;
    p->source_a[patch] = p->target_a[patch] = reading->mean.g;
    p->source_b[patch] = p->target_b[patch] = reading->mean.b;
    p->num_patches = patch + 1;
}

static const mt_picker pickers[] = {
    {"patch", "add a patch from the picture", "Adds a patch with an area's colour", pick_patch},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float target_L[CHART_PATCHES], target_a[CHART_PATCHES], target_b[CHART_PATCHES];
} params_v1;

/* Its sources were fixed, and from another measurement of the chart. */
static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    static const float chart[CHART_PATCHES][3] = {
        {39.19f, 13.76f, 14.29f},  {65.18f, 19.00f, 17.32f},  {49.46f, -4.23f, -22.95f},
        {42.85f, -13.33f, 22.12f}, {55.18f, 9.44f, -24.94f},  {70.36f, -32.77f, -0.04f},
        {62.92f, 35.49f, 57.10f},  {40.75f, 11.41f, -46.03f}, {52.10f, 48.11f, 16.89f},
        {30.67f, 21.19f, -20.81f}, {73.08f, -23.55f, 56.97f}, {72.43f, 17.48f, 68.20f},
        {30.97f, 12.67f, -46.30f}, {56.43f, -40.66f, 31.94f}, {43.40f, 50.68f, 28.84f},
        {82.45f, 2.41f, 80.25f},   {51.98f, 50.68f, -14.84f}, {51.02f, -27.63f, -28.03f},
        {95.97f, -0.40f, 1.24f},   {81.10f, -0.83f, -0.43f},  {66.81f, -1.08f, -0.70f},
        {50.98f, -0.19f, -0.30f},  {35.72f, -0.69f, -1.11f},  {21.46f, 0.06f, -0.95f},
    };
    const params_v1 *o = old;
    params *p = next;
    set_sources(p, chart);
    memcpy(p->target_L, o->target_L, sizeof o->target_L);
    memcpy(p->target_a, o->target_a, sizeof o->target_a);
    memcpy(p->target_b, o->target_b, sizeof o->target_b);
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "colorchecker",
    .info.label = "colour look-up table",
    .info.purpose = "Moves up to 49 chosen colours, the patches, to new ones. All other colours "
                    "follow smoothly.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.layout = layout,
    .info.presets = presets,
    .info.pickers = pickers,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
