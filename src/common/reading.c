#include "metol/reading.h"

#include <float.h>
#include <string.h>

#define LEAST_GAP 0.0025f /* between two nodes */

mt_rgb mt_lab_in_space(mt_rgb lab, mt_profile_type space)
{
    const mt_mat3 from_xyz =
        mt_matrix_to_float(mt_matrix_inverse(mt_matrix_for_lab(mt_space_to_xyz(space))));
    return mt_lab_to_rgb(lab, &from_xyz);
}

void mt_levels_put(float levels[3], int which, float value)
{
    if (which == 0)
        levels[0] = MIN(value, levels[1] - FLT_EPSILON);
    else if (which == 2)
        levels[2] = MAX(value, levels[1] + FLT_EPSILON);
    else if (value > levels[0] && value < levels[2])
        levels[1] = value;
}

void mt_curve_insert(float *nodes, int *count, float x, float y)
{
    float *place = nodes, *end = nodes + (gsize)2 * *count;
    while (place < end && *place < x - LEAST_GAP)
        place += 2;
    if (*count == MT_CURVE_NODES || (place < end && *place <= x + LEAST_GAP))
        return;
    memmove(place + 2, place, (end - place) * sizeof *place);
    place[0] = x;
    place[1] = y;
    ++*count;
}

void mt_place_by_lab(const void *params G_GNUC_UNUSED, const mt_reading *reading, float *places)
{
    for (gsize i = 0; i < reading->count; i++) {
        const float value = mt_channel(reading->pixels[i], reading->curve);
        places[i] = reading->curve == 0 ? value / 100 : value / 256 + 0.5f;
    }
}
