/* RGB curve: the axis of its graph, and its picker. */
#include <string.h>

#include "metol/reading.h"

#include "params.h"

static float place_of(const params *p, const mt_reading *reading, mt_rgb colour)
{
    const float value = p->curve_autoscale == LINKED ? mt_reading_luminance(reading, colour)
                                                     : mt_channel(colour, reading->curve);
    return p->compensate_middle_grey ? 1.16f * mt_lab_root(value) - 0.16f : value;
}

static void place(const void *block, const mt_reading *reading, float *places)
{
    for (gsize i = 0; i < reading->count; i++)
        places[i] = place_of(block, reading, reading->pixels[i]);
}

const mt_graph_role graph = {.place = place};

static void pick_nodes(void *block, const mt_reading *reading)
{
    params *p = block;
    float *nodes = &p->curve_nodes[(gsize)reading->curve * MT_CURVE_SIZE];
    int *count = &p->curve_num_nodes[reading->curve];
    const float least = place_of(p, reading, reading->least);
    const float most = place_of(p, reading, reading->most);
    const float places[] = {
        0, 1, least, place_of(p, reading, reading->mean), most, (least + most) / 2};
    memset(nodes, 0, MT_CURVE_SIZE * sizeof *nodes);
    *count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++)
        mt_curve_insert(nodes, count, mt_clamp(places[i], 0, 1), mt_clamp(places[i], 0, 1));
}

const mt_picker pickers[] = {
    {"nodes", "nodes from an area", "Starts a curve with nodes at an area's tones", pick_nodes},
    {0},
};
