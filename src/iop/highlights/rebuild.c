#include "rebuild.h"

#include "kernels/noise.h"

#define RING_WIDTH 1.5f

/* Repeats the outermost inner cells up to the margin's edge. */
static void extend(const cell_grid *grid, float *plane)
{
    const mt_rect inner = grid->inner;
    const mt_rect all = mt_rect_grow(grid->frame, CELL_MARGIN, CELL_MARGIN);
    mt_rect sides[4];
    mt_rect_rim(all, CELL_MARGIN + 1, sides);
    for (int k = 0; k < 4; k++)
        MT_FOR_EACH_PIXEL (sides[k], i, j)
            plane[cell_index(grid, i, j)] = plane[cell_index(grid, mt_iclamp(i, 1, inner.width),
                                                             mt_iclamp(j, 1, inner.height))];
}

/* A Gaussian of 1.2 cells, over the frame and in place. */
static void smooth(const cell_grid *grid, float *plane, float *scratch)
{
    float taps[9], total = 0;
    for (int k = 0; k < 9; k++)
        total += taps[k] = expf(-mt_square((float)(k - 4) / 1.2f) / 2);
    const mt_image image = cell_image(grid, plane, 1), across = cell_image(grid, scratch, 1);
    const mt_rect frame = grid->frame, taller = mt_rect_grow(frame, 0, 4);
    MT_FOR_EACH_PIXEL (taller, i, j) {
        float sum = 0;
        MT_UNROLL
        for (int k = 0; k < 9; k++)
            sum += taps[k] * mt_at(image, 0, i + k - 4, j);
        mt_set(across, 0, i, j, sum);
    }
    MT_FOR_EACH_PIXEL (frame, i, j) {
        float sum = 0;
        MT_UNROLL
        for (int k = 0; k < 9; k++)
            sum += taps[k] * mt_at(across, 0, i, j + k - 4);
        mt_set(image, 0, i, j, mt_clamp(sum / (total * total), 0, 20));
    }
}

/* Scharr's derivative, along `step` and smoothed along `side`. */
static float derivative(const float *at, int step, int side)
{
    return (47 * (at[step - side] - at[-step - side] + at[step + side] - at[-step + side]) +
            162 * (at[step] - at[-step])) /
           255;
}

static void measure_slopes(const cell_grid *grid, rebuild_input in)
{
    const mt_rect area = mt_rect_grow(grid->inner, -1, -1);
    MT_FOR_EACH_ROW (area, j)
        for (int i = area.x; i < area.x + area.width; i++) {
            const int cell = cell_index(grid, i, j);
            const float *at = &in.brightness[cell];
            const gboolean on_rim = in.distances[cell] > 0 && in.distances[cell] < 2;
            in.slopes[cell] = on_rim ? 4 * sqrtf(mt_square(derivative(at, 1, grid->stride)) +
                                                 mt_square(derivative(at, grid->stride, 1)))
                                     : 0;
        }
}

static int ring_of(float distance)
{
    return (int)(distance / RING_WIDTH);
}

/* A region's cells, from the outermost ring inwards. Free with g_free. */
static int *sort_by_ring(const int *cells, int count, const float *distances, float depth)
{
    g_autofree int *next = g_new0(int, ring_of(depth) + 2);
    for (int n = 0; n < count; n++)
        next[ring_of(distances[cells[n]]) + 1]++;
    for (int ring = 1; ring <= ring_of(depth); ring++)
        next[ring] += next[ring - 1];
    int *sorted = g_new0(int, count);
    for (int n = 0; n < count; n++)
        sorted[next[ring_of(distances[cells[n]])]++] = cells[n];
    return sorted;
}

/* A cell takes the mean slope of the next ring outwards, raised by less the deeper it lies. */
static void carry_inwards(const cell_grid *grid, rebuild_input in, int cell, float attenuation)
{
    const float distance = in.distances[cell], start = RING_WIDTH * (float)ring_of(distance);
    float sum = 0, count = 0;
    for (int dj = -2; dj <= 2; dj++)
        for (int di = -2; di <= 2; di++) {
            const int other = cell + dj * grid->stride + di;
            const gboolean is_outer =
                (in.distances[other] >= start - RING_WIDTH) & (in.distances[other] < start);
            sum += is_outer ? in.slopes[other] : 0;
            count += (float)is_outer;
        }
    if (count > 0)
        in.slopes[cell] = mt_min(sum / count * (1 + mt_pow(distance, -attenuation)), 1.5f);
}

/* Box means down the columns of a plane of `width` x `height`, written as its transpose. */
static void box_and_transpose(const float *from, float *to, int width, int height, int radius)
{
    g_autofree double *sums = g_new0(double, width);
    for (int y = -radius; y < height; y++) {
        const int last = y + radius, gone = y - radius - 1;
        for (int x = 0; x < width && last < height; x++)
            sums[x] += from[last * width + x];
        for (int x = 0; x < width && gone >= 0; x++)
            sums[x] -= from[gone * width + x];
        const double share = 1.0 / (MIN(last, height - 1) - MAX(gone, -1));
        for (int x = 0; x < width && y >= 0; x++)
            to[x * height + y] = (float)(sums[x] * share);
    }
}

/* Two box blurs of the slopes in `area`, of which the region's cells keep the result. */
static void soften(const cell_grid *grid, rebuild_input in, int label, mt_rect area, int radius)
{
    const int width = area.width, height = area.height;
    g_autofree float *patch = g_new0(float, (gsize)2 * width * height);
    float *transposed = patch + (gsize)width * height;
    MT_FOR_EACH_PIXEL (area, i, j)
        patch[(j - area.y) * width + i - area.x] = in.slopes[cell_index(grid, i, j)];
    for (int pass = 0; pass < 2; pass++) {
        box_and_transpose(patch, transposed, width, height, radius);
        box_and_transpose(transposed, patch, height, width, radius);
    }
    MT_FOR_EACH_PIXEL (area, i, j)
        if (in.regions->labels[cell_index(grid, i, j)] == label)
            in.slopes[cell_index(grid, i, j)] = patch[(j - area.y) * width + i - area.x];
}

static float attenuation_of(rebuild_mode mode, float depth)
{
    if (mode == REBUILD_GENERIC || mode == REBUILD_GENERIC_FLAT)
        return mt_min(0.9f + 3 / depth, 1.7f);
    return mode == REBUILD_SMALL || mode == REBUILD_SMALL_FLAT ? 1.7f : 1;
}

/* The greatest distance in and just around a region's bounds. */
static float depth_of(const cell_grid *grid, rebuild_input in, const region *r)
{
    const mt_rect near = mt_rect_grow(r->bounds, 2, 2);
    float depth = 0;
    for (int n = 0; n < r->size; n++) {
        const int cell = g_array_index(in.regions->cells, int, r->first + n);
        if (in.distances[cell] > depth && cell_is_in(grid, cell, near))
            depth = in.distances[cell];
    }
    return depth;
}

static void fill_region(const cell_grid *grid, rebuild_mode mode, rebuild_input in, int label)
{
    const region *r = &g_array_index(in.regions->list, region, label - 1);
    const float depth = depth_of(grid, in, r);
    if (depth <= 2)
        return;
    const mt_rect area = mt_rect_intersect(mt_rect_grow(r->bounds, 1, 1), grid->inner);
    g_autofree int *cells = g_new(int, r->size);
    int count = 0;
    for (int n = 0; n < r->size; n++) {
        cells[count] = g_array_index(in.regions->cells, int, r->first + n);
        count += cell_is_in(grid, cells[count], area);
    }

    const float attenuation = attenuation_of(mode, depth);
    const int rings = (int)ceilf(depth / RING_WIDTH);
    g_autofree int *sorted = sort_by_ring(cells, count, in.distances, depth);
    for (int n = 0; n < count; n++) {
        const int ring = ring_of(in.distances[sorted[n]]);
        if (ring > 0 && ring < rings)
            carry_inwards(grid, in, sorted[n], attenuation);
    }
    if (rings > 2)
        soften(grid, in, label, area, MIN((int)(RING_WIDTH * (float)rings), 15));
    for (int n = 0; n < count; n++)
        in.slopes[cells[n]] *= attenuation - 0.1f * (float)rebuild_joining(mode);
}

static void add_noise(const cell_grid *grid, float level, rebuild_input in, int label)
{
    const region *r = &g_array_index(in.regions->list, region, label - 1);
    if (depth_of(grid, in, r) <= 3)
        return;
    const mt_rect area = mt_rect_intersect(r->bounds, grid->inner);
    mt_dice dice = mt_dice_new(area.y + CELL_MARGIN, area.x + CELL_MARGIN);
    MT_FOR_EACH_ROW (area, j)
        for (int i = area.x; i < area.x + area.width; i++) {
            float *slope = &in.slopes[cell_index(grid, i, j)];
            if (in.regions->labels[cell_index(grid, i, j)] != label)
                continue;
            const float first = mt_dice_roll(&dice);
            const mt_vec2 normal = mt_normal_pair(first, mt_dice_roll(&dice));
            *slope += mt_poisson(*slope * level, level, i & 1 ? normal.x : normal.y);
        }
}

void rebuild_light(const cell_grid *grid, const rebuild_settings *settings, rebuild_input in,
                   mt_image light)
{
    const int count = (int)in.regions->list->len;
    g_autofree float *scratch = g_new(float, grid->count);
    extend(grid, in.brightness);
    smooth(grid, in.brightness, scratch);
    measure_slopes(grid, in);
    extend(grid, in.slopes);
    for (int label = 1; label <= count; label++)
        fill_region(grid, settings->mode, in, label);
    smooth(grid, in.slopes, scratch);
    for (int label = 1; label <= count && settings->noise > 0; label++)
        add_noise(grid, settings->noise, in, label);

    /* The effect fades in over the first few cells. */
    const float midpoint = 2 + (float)rebuild_joining(settings->mode),
                strength = settings->strength;
    const mt_rect frame = grid->frame;
    const mt_image slopes = cell_image(grid, in.slopes, 1);
    MT_FOR_EACH_ROW (frame, j) {
        const float *distances = &in.distances[cell_index(grid, 0, j)];
        MT_FOR_EACH_COLUMN (frame, i) {
            const float fade = 1 + mt_exp2((midpoint - distances[i]) / (float)G_LN2);
            mt_set(light, 0, i, j, mt_max(mt_at(slopes, 0, i, j) * strength / fade, 0));
        }
    }
}
