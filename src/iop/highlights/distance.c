/* The exact distance transform of Felzenszwalb and Huttenlocher (2012). */
#include "distance.h"

#include <string.h>

/* Where the parabola with its apex at `right` falls below that at `left`. */
static double crossing(const float *heights, int left, int right)
{
    return ((double)heights[right] * heights[right] - (double)heights[left] * heights[left] +
            (double)right * right - (double)left * left) /
           (2.0 * (right - left));
}

/* From distances within each column to those in the plane, for a run whose two ends are 0. */
static void finish_run(float *run, int length, int *apexes, double *starts, float *result)
{
    int last = 0;
    apexes[0] = 0;
    starts[0] = -INFINITY;
    for (int x = 1; x < length; x++) {
        while (last > 0 && crossing(run, apexes[last], x) <= starts[last])
            last--;
        starts[last + 1] = crossing(run, apexes[last], x);
        apexes[++last] = x;
    }
    for (int x = length - 1; x >= 0; x--) {
        while (last > 0 && starts[last] > x)
            last--;
        result[x] = sqrtf(mt_square((float)(x - apexes[last])) + mt_square(run[apexes[last]]));
    }
    memcpy(run, result, sizeof(float) * length);
}

float *distances_inside(const cell_grid *grid, const guint8 *masks, guint8 bit)
{
    float *distances = g_new0(float, grid->count);
    for (int cell = 0; cell < grid->count; cell++)
        if (masks[cell] & bit)
            distances[cell] = distances[cell - grid->stride] + 1;
    for (int cell = grid->count - 1; cell >= 0; cell--)
        if (masks[cell] & bit)
            distances[cell] = mt_min(distances[cell + grid->stride] + 1, distances[cell]);

    g_autofree int *apexes = g_new(int, grid->stride);
    g_autofree double *starts = g_new(double, grid->stride);
    g_autofree float *result = g_new(float, grid->stride);
    for (int cell = 0; cell < grid->count; cell++) {
        const int first = cell;
        while (masks[cell] & bit)
            cell++;
        if (cell > first)
            finish_run(&distances[first - 1], cell - first + 2, apexes, starts, result);
    }
    return distances;
}
