/* RGB levels: its pickers, and the axis of its histogram. */
#include "metol/norm.h"
#include "metol/reading.h"

#include "params.h"

static void place(const void *block, const mt_reading *reading, float *places)
{
    const mt_norm norm = mt_norm_new(((const params *)block)->preserve_colors, reading->to_xyz);
    for (gsize i = 0; i < reading->count; i++)
        places[i] = mt_norm_of(&norm, reading->pixels[i]);
}

const mt_graph_role graph = {.place = place};

/* Negative values do not count. */
static void widen(float levels[3], float value)
{
    if (value < 0)
        return;
    levels[0] = MIN(levels[0], value);
    levels[2] = MAX(levels[2], MIN(value, 1));
    levels[1] = (levels[0] + levels[2]) / 2;
}

static void pick_range(void *block, const mt_reading *reading)
{
    params *p = block;
    const gboolean is_linked = p->autoscale == LINKED;
    const gboolean by_norm = is_linked && p->preserve_colors != MT_NORM_NONE;
    const mt_norm norm = mt_norm_new(p->preserve_colors, reading->to_xyz);
    float levels[3][3] = {{1}, {1}, {1}};
    for (gsize i = 0; i < reading->count; i++)
        for (int c = 0; c < (by_norm ? 1 : 3); c++)
            widen(levels[is_linked ? 0 : c], by_norm ? mt_norm_of(&norm, reading->pixels[i])
                                                     : mt_channel(reading->pixels[i], c));
    for (int i = 0; i < (is_linked ? 3 : 9); i++)
        if (levels[i / 3][0] < levels[i / 3][2])
            p->levels[i] = levels[i / 3][i % 3];
}

/* Linked levels are red's, and as in darktable they go by that channel. */
static void pick_level(void *block, const mt_reading *reading)
{
    const int channel = reading->variant / 3;
    mt_levels_put(((params *)block)->levels + (gsize)3 * channel, reading->variant % 3,
                  mt_channel(reading->mean, channel));
}

#define LEVEL(name, index, tone) \
    {name, NULL, "Takes an area for " tone, pick_level, index, .beside = "levels[" #index "]"}

const mt_picker pickers[] = {
    {"range", "auto", "Spreads the picture's range from black to white", pick_range,
     .flags = MT_PICKER_OF_WHOLE},
    LEVEL("black", 0, "black"),
    LEVEL("grey", 1, "grey"),
    LEVEL("white", 2, "white"),
    LEVEL("green_black", 3, "green's black"),
    LEVEL("green_grey", 4, "green's grey"),
    LEVEL("green_white", 5, "green's white"),
    LEVEL("blue_black", 6, "blue's black"),
    LEVEL("blue_grey", 7, "blue's grey"),
    LEVEL("blue_white", 8, "blue's white"),
    {0},
};
