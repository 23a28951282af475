/* Colour zones: the axis of its graph, and its picker. */
#include <string.h>

#include "kernels/angle.h"
#include "metol/reading.h"

#include "params.h"

#define FEATHER 0.02f

static void place(const void *block, const mt_reading *reading, float *places)
{
    const params *p = block;
    const float most_chroma = p->mode == SMOOTH ? 128 : 128 * (float)G_SQRT2;
    for (gsize i = 0; i < reading->count; i++) {
        const mt_rgb lab = reading->pixels[i];
        places[i] = p->channel == LIGHTNESS ? lab.r / 100
                    : p->channel == CHROMA  ? mt_hypot(lab.g, lab.b) / most_chroma
                                            : mt_angle(lab.g, lab.b);
    }
}

const mt_graph_role graph = {.place = place};

static void pick_nodes(void *block, const mt_reading *reading)
{
    params *p = block;
    g_autofree float *places = g_new(float, reading->count);
    place(p, reading, places);
    float least = 1, most = 0;
    double mean = 0;
    for (gsize i = 0; i < reading->count; i++) {
        least = MIN(least, places[i]);
        most = MAX(most, places[i]);
        mean += places[i] / (double)reading->count;
    }
    float *nodes = &p->curve[(gsize)reading->curve * MT_CURVE_SIZE];
    int *count = &p->curve_num_nodes[reading->curve];
    const float wanted[] = {(float)mean,    least, most, least - FEATHER,
                            most + FEATHER, 0.25f, 0.75f};
    memset(nodes, 0, MT_CURVE_SIZE * sizeof *nodes);
    *count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++)
        if (wanted[i] > 0 && wanted[i] < 1)
            mt_curve_insert(nodes, count, wanted[i], 0.5f);
}

const mt_picker pickers[] = {
    {"nodes", "nodes from an area", "Starts a curve with nodes around an area's colours",
     pick_nodes},
    {0},
};
