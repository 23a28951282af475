/* Straight edges, found as regions of pixels whose gradients point one way: the line-support
 * regions of Burns, Hanson and Riseman (1986), grown from the strongest pixel as in the detector of
 * Grompone von Gioi and others (2010). A region's line is the principal axis of its gradients. */
#include <stdlib.h>

#include "pipe/picking.h"

enum {
    MOST_LINES = 600,
    MARGIN = 3, /* pixels at the picture's edge, whose gradients are left at 0 */
};
#define LEAST_GRADIENT 0.008f /* for a pixel, where the picture's mean tone is 1 */
#define LEAST_AGREEMENT 0.924 /* cos 22.5° */
#define LEAST_LENGTH 0.02     /* of the picture's longer side */
#define MOST_SPREAD 1.6       /* pixels across the line, as a standard deviation */

typedef struct {
    float x, y, size; /* a direction and its size, which becomes 0 once a region has the pixel */
} gradient;

/* The cube root of luminance, so that an edge in the shade counts like one in the sun. */
static float *tones_of(const mt_tap *tap)
{
    const gsize count = (gsize)tap->width * tap->height;
    float *tones = g_new(float, count);
    double sum = 0;
    for (gsize i = 0; i < count; i++) {
        tones[i] = cbrtf(mt_clamp(mt_mean(tap->pixels[i]), 0, 16));
        sum += tones[i];
    }
    for (gsize i = 0; i < count && sum > 0; i++)
        tones[i] *= (float)((double)count / sum);
    return tones;
}

/* By a Sobel operator of five by five pixels, which also smooths the noise. */
static gradient *gradients_of(const mt_tap *tap)
{
    static const float along[] = {1, 4, 6, 4, 1}, across[] = {-1, -2, 0, 2, 1};
    const int width = tap->width;
    g_autofree float *tones = tones_of(tap);
    gradient *gradients = g_new0(gradient, (gsize)width * tap->height);
    for (int y = MARGIN; y < tap->height - MARGIN; y++)
        for (int x = MARGIN; x < width - MARGIN; x++) {
            float by_x = 0, by_y = 0;
            for (int j = 0; j < 5; j++)
                for (int i = 0; i < 5; i++) {
                    const float tone = tones[(y + j - 2) * width + x + i - 2] / 128;
                    by_x += across[i] * along[j] * tone;
                    by_y += along[i] * across[j] * tone;
                }
            const float size = hypotf(by_x, by_y);
            if (size > LEAST_GRADIENT)
                gradients[y * width + x] = (gradient){by_x / size, by_y / size, size};
        }
    return gradients;
}

typedef struct {
    int index;
    float size;
} member;

static int by_falling_size(const void *a, const void *b)
{
    const member *first = a, *second = b;
    return (first->size < second->size) - (first->size > second->size);
}

/* Takes the pixels that touch the region and agree with its mean direction. The faint flanks of a
 * strong edge stay out, since they would lead into its neighbours. */
static void grow(GArray *region, gradient *gradients, int width, member seed)
{
    mt_point sum = {gradients[seed.index].x, gradients[seed.index].y};
    g_array_append_val(g_array_set_size(region, 0), seed);
    gradients[seed.index].size = 0;
    for (guint next = 0; next < region->len; next++)
        for (int k = 0; k < 9; k++) {
            const int index =
                g_array_index(region, member, next).index + (k / 3 - 1) * width + k % 3 - 1;
            gradient *g = &gradients[index];
            if (g->size < seed.size / 8 ||
                g->x * sum.x + g->y * sum.y < LEAST_AGREEMENT * hypot(sum.x, sum.y))
                continue;
            g_array_append_vals(region, &(member){index, g->size}, 1);
            sum = (mt_point){sum.x + g->x, sum.y + g->y};
            g->size = 0;
        }
}

/* False if the region is short or not straight. */
static gboolean fit_line(const GArray *region, const mt_tap *tap, mt_point ends[2])
{
    double total = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (guint i = 0; i < region->len; i++) {
        const member *m = &g_array_index(region, member, i);
        const div_t place = div(m->index, tap->width);
        const double weight = m->size * m->size, u = place.rem + 0.5, v = place.quot + 0.5;
        total += weight;
        x += weight * u;
        y += weight * v;
        xx += weight * u * u;
        xy += weight * u * v;
        yy += weight * v * v;
    }
    x /= total;
    y /= total;
    xx = xx / total - x * x;
    xy = xy / total - x * y;
    yy = yy / total - y * y;
    const double mean = (xx + yy) / 2, excess = hypot((xx - yy) / 2, xy);
    const double angle = atan2(2 * xy, xx - yy) / 2;
    const double half = sqrt(3 * (mean + excess)); /* of a bar with that variance */
    ends[0] = (mt_point){x - half * cos(angle), y - half * sin(angle)};
    ends[1] = (mt_point){x + half * cos(angle), y + half * sin(angle)};
    return 2 * half > MAX(LEAST_LENGTH * MAX(tap->width, tap->height), 12) &&
           mean - excess < MOST_SPREAD * MOST_SPREAD;
}

static int by_falling_length(const void *a, const void *b)
{
    const mt_point *p = a, *q = b;
    const double first = hypot(p[1].x - p[0].x, p[1].y - p[0].y);
    const double second = hypot(q[1].x - q[0].x, q[1].y - q[0].y);
    return (first < second) - (first > second);
}

GArray *mt_tap_find_lines(const mt_tap *tap)
{
    g_autofree gradient *gradients = gradients_of(tap);
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(member));
    for (int i = 0; i < tap->width * tap->height; i++)
        if (gradients[i].size > 2 * LEAST_GRADIENT)
            g_array_append_vals(seeds, &(member){i, gradients[i].size}, 1);
    g_array_sort(seeds, by_falling_size);

    g_autoptr(GArray) region = g_array_new(FALSE, FALSE, sizeof(member));
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(mt_point[2]));
    for (guint i = 0; i < seeds->len; i++) {
        const member seed = g_array_index(seeds, member, i);
        mt_point ends[2];
        if (gradients[seed.index].size == 0)
            continue;
        grow(region, gradients, tap->width, seed);
        if (fit_line(region, tap, ends))
            g_array_append_vals(lines, ends, 1);
    }
    g_array_sort(lines, by_falling_length);
    return g_array_set_size(lines, MIN(lines->len, MOST_LINES));
}
