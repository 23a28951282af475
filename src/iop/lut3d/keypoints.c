/* After Tschumperlé, Porquet and Mahboubi, "Reconstruction of Smooth 3D Color Functions from
 * Keypoints" (2020), with the constants of G'MIC 2.9. Few key colours are interpolated by radial
 * functions, and many by diffusion. */
#include "keypoints.h"

#include "kernels/maths.h"
#include "metol/error.h"
#include "metol/linear.h"
#include "metol/piece.h"

enum {
    SIZE = 48,
    MANY_KEYS = 320,
    DIFFUSION_STEPS = 20,
};

typedef struct {
    const guint8 *bytes;
    int count;
} keys;

/* A cube of nodes, with red running fastest. */
typedef struct {
    int size;
    mt_rgb *nodes;
} cube;

/* `side` is 0 for the input, and 1 for the output. */
static mt_rgb key_colour(keys k, int side, int index)
{
    const guint8 *red = k.bytes + 3 * side * k.count + index;
    return mt_rgb_of(red[0], red[k.count], red[2 * (gsize)k.count]);
}

static int volume(int size)
{
    return size * size * size;
}

static cube cube_new(int size)
{
    return (cube){.size = size, .nodes = g_new0(mt_rgb, volume(size))};
}

static mt_rgb place_of(int size, int node)
{
    const int red = node % size, green = node / size % size, blue = node / size / size;
    return mt_rgb_of((float)red, (float)green, (float)blue);
}

static int node_at(int size, int r, int g, int b)
{
    return (CLAMP(b, 0, size - 1) * size + CLAMP(g, 0, size - 1)) * size + CLAMP(r, 0, size - 1);
}

/* ---- Thin-plate splines ---- */

static double thin_plate(mt_rgb a, mt_rgb b)
{
    const mt_rgb between = mt_rgb_sub(a, b);
    const double squared = mt_dot(between, between);
    return squared * log(1e-5 + sqrt(squared));
}

static gboolean fit_weights(keys k, int channel, double *weights)
{
    g_autofree double *matrix = g_new(double, (gsize)k.count *k.count);
    for (int i = 0; i < k.count; i++) {
        for (int j = 0; j < k.count; j++)
            matrix[i * k.count + j] = thin_plate(key_colour(k, 0, i), key_colour(k, 0, j));
        weights[i] = mt_channel(key_colour(k, 1, i), channel);
    }
    return mt_solve(k.count, matrix, weights);
}

/* Without nodes if the keys contradict each other. */
static cube interpolate(keys k)
{
    double weights[3][MANY_KEYS];
    for (int c = 0; c < 3; c++)
        if (!fit_weights(k, c, weights[c]))
            return (cube){0};
    const cube result = cube_new(SIZE);
#pragma omp parallel for
    for (int node = 0; node < volume(SIZE); node++) {
        const mt_rgb place = mt_scale(place_of(SIZE, node), 255.0f / (SIZE - 1));
        double sums[3] = {0};
        for (int i = 0; i < k.count; i++) {
            const double basis = thin_plate(place, key_colour(k, 0, i));
            for (int c = 0; c < 3; c++)
                sums[c] += weights[c][i] * basis;
        }
        result.nodes[node] = mt_rgb_of((float)sums[0], (float)sums[1], (float)sums[2]);
    }
    return result;
}

/* ---- Diffusion, on ever finer cubes ---- */

/* The weights of the four nodes around a place: Catmull and Rom's, or linear ones. */
static void weigh(float t, gboolean is_cubic, float weights[4])
{
    weights[0] = is_cubic ? 0.5f * t * (t * (2 - t) - 1) : 0;
    weights[3] = is_cubic ? 0.5f * t * t * (t - 1) : 0;
    weights[2] = is_cubic ? 0.5f * t * (1 + t * (4 - 3 * t)) : t;
    weights[1] = 1 - weights[0] - weights[2] - weights[3];
}

static mt_rgb sample(cube c, mt_rgb place, gboolean is_cubic)
{
    float weights[3][4];
    int offsets[3][4];
    for (int axis = 0, stride = 1; axis < 3; axis++, stride *= c.size) {
        const float along = mt_clamp(mt_channel(place, axis), 0, (float)(c.size - 1));
        weigh(along - floorf(along), is_cubic, weights[axis]);
        for (int i = 0; i < 4; i++)
            offsets[axis][i] = stride * CLAMP((int)along + i - 1, 0, c.size - 1);
    }
    mt_rgb sum = {0};
    for (int line = 0; line < 16; line++) {
        const mt_rgb *nodes = c.nodes + offsets[1][line & 3] + offsets[2][line >> 2];
        mt_rgb across = {0};
        for (int i = 0; i < 4; i++)
            across = mt_rgb_add(across, mt_scale(nodes[offsets[0][i]], weights[0][i]));
        sum = mt_rgb_add(sum, mt_scale(across, weights[1][line & 3] * weights[2][line >> 2]));
    }
    return sum;
}

/* It frees `small`. */
static cube enlarge(cube small, int size)
{
    const cube large = cube_new(size);
    const float step = (float)(small.size - 1) / (float)(size - 1);
    for (int node = 0; node < volume(size); node++)
        large.nodes[node] = sample(small, mt_scale(place_of(size, node), step), FALSE);
    g_free(small.nodes);
    return large;
}

/* Gives each node that has keys their mean, and returns how many keys each node has. */
static int *pin_keys(keys k, cube c)
{
    int *counts = g_new0(int, volume(c.size));
    for (int i = 0; i < k.count; i++) {
        const mt_rgb p = mt_scale(key_colour(k, 0, i), (float)(c.size - 1) / 255);
        const int node = node_at(c.size, (int)roundf(p.r), (int)roundf(p.g), (int)roundf(p.b));
        const mt_rgb change = mt_rgb_sub(key_colour(k, 1, i), c.nodes[node]);
        c.nodes[node] = mt_rgb_add(c.nodes[node], mt_scale(change, 1.0f / (float)++counts[node]));
    }
    return counts;
}

/* To the nearest pinned node. The squared distance is a sum, so each axis is searched in turn. */
static float *distances(int size, const int *counts)
{
    float *squares = g_new(float, volume(size));
    for (int node = 0; node < volume(size); node++)
        squares[node] = counts[node] ? 0 : INFINITY;
    for (int stride = 1; stride < volume(size); stride *= size) {
        g_autofree float *before = g_memdup2(squares, sizeof(float) * volume(size));
        for (int node = 0; node < volume(size); node++) {
            const int own = node / stride % size;
            for (int by = -own; by < size - own; by++)
                squares[node] = fminf(squares[node], before[node + by * stride] + (float)(by * by));
        }
    }
    for (int node = 0; node < volume(size); node++)
        squares[node] = sqrtf(squares[node]);
    return squares;
}

/* The unit vector that leads away from the nearest key, or 0. */
static mt_rgb direction_at(int size, const float *distance, int node)
{
    float slopes[3];
    for (int axis = 0, stride = 1; axis < 3; axis++, stride *= size) {
        const int own = node / stride % size;
        const float ahead = own < size - 1 ? distance[node + stride] - distance[node] : 0;
        const float behind = own > 0 ? distance[node] - distance[node - stride] : 0;
        slopes[axis] = fabsf(ahead) > fabsf(behind) ? ahead : behind;
    }
    const mt_rgb slope = mt_rgb_from(slopes);
    const float length = mt_length(slope);
    return length > 0 ? mt_scale(slope, 1 / length) : slope;
}

/* Each free node becomes the mean of the two places that lie one step along its direction. */
static void diffuse(keys k, cube c)
{
    g_autofree int *counts = pin_keys(k, c);
    g_autofree float *distance = distances(c.size, counts);
    for (int step = 0; step < DIFFUSION_STEPS; step++) {
        g_autofree mt_rgb *nodes = g_memdup2(c.nodes, sizeof(mt_rgb) * volume(c.size));
        const cube before = {.size = c.size, .nodes = nodes};
#pragma omp parallel for
        for (int node = 0; node < volume(c.size); node++) {
            if (counts[node])
                continue;
            const mt_rgb place = place_of(c.size, node), by = direction_at(c.size, distance, node);
            c.nodes[node] = mt_scale(mt_rgb_add(sample(before, mt_rgb_add(place, by), TRUE),
                                                sample(before, mt_rgb_sub(place, by), TRUE)),
                                     0.5f);
        }
    }
}

static cube spread(keys k)
{
    for (cube c = cube_new(2);; c = enlarge(c, MIN(2 * c.size, SIZE))) {
        diffuse(k, c);
        if (c.size == SIZE)
            return c;
    }
}

/* ---- The choice ---- */

static float sorting_value(mt_rgb colour)
{
    return (colour.r * 256 + colour.g) * 256 + colour.b;
}

/* The compressor marks keys that are meant for diffusion by storing them in falling order. */
static gboolean is_for_diffusion(keys k)
{
    return k.count >= MANY_KEYS ||
           sorting_value(key_colour(k, 0, 0)) > sorting_value(key_colour(k, 0, k.count - 1));
}

gboolean colour_table_expand(mt_piece *piece, const guint8 *bytes, int count, colour_table *table,
                             GError **error)
{
    const keys k = {.bytes = bytes, .count = count};
    g_autofree mt_rgb *nodes = (is_for_diffusion(k) ? spread(k) : interpolate(k)).nodes;
    if (!nodes)
        return mt_fail(error, MT_ERROR_INPUT, "the compressed table's key colours are damaged");
    *table = (colour_table){.size = SIZE,
                            .nodes = mt_piece_table(piece, (mt_rect){0, 0, volume(SIZE), 1}, 3),
                            .high = {1, 1, 1}};
    for (int node = 0; node < volume(SIZE); node++)
        mt_rgb_set(table->nodes, node, 0, mt_rgb_clamp(mt_scale(nodes[node], 1.0f / 255), 0, 1));
    return TRUE;
}
