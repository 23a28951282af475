#include "candidates.h"

typedef struct {
    int i, j;
    float score;
} candidate;

/* 1 on a flat place, falling with the deviation in the 5 x 5 without its corners. */
static float smoothness(mt_image roots, int colour, int i, int j)
{
    float values[21], mean = 0, variance = 0;
    int count = 0;
    for (int dj = -2; dj <= 2; dj++)
        for (int di = -2; di <= 2; di++)
            if (ABS(di * dj) < 4)
                mean += values[count++] = mt_at(roots, colour, i + di, j + dj);
    for (int k = 0; k < count; k++)
        variance += mt_square(values[k] - mean / (float)count);
    return mt_max(1 - 10 * sqrtf(sqrtf(variance / (float)count)), 0);
}

static candidate *find_best(const cell_grid *grid, const regions *r, mt_image roots, int colour,
                            float clip)
{
    candidate *best = g_new0(candidate, r->list->len);
    const mt_rect area = mt_rect_grow(grid->inner, -2, -2);
    MT_FOR_EACH_ROW (area, j)
        for (int i = area.x; i < area.x + area.width; i++) {
            const int label = r->labels[cell_index(grid, i, j)], n = ABS(label) - 1;
            if (!label || !(mt_at(roots, colour, i, j) < clip))
                continue;
            const mt_rect near = mt_rect_grow(g_array_index(r->list, region, n).bounds, 2, 2);
            const float score = smoothness(roots, colour, i, j) * (label < 0 ? 1 : 0.75f);
            if (score > best[n].score &&
                !mt_rect_is_empty(mt_rect_intersect(near, (mt_rect){i, j, 1, 1})))
                best[n] = (candidate){i, j, score};
        }
    return best;
}

/* The binomial mean of the unclipped cells around a place. */
static float level_around(mt_image roots, int colour, float clip, candidate place)
{
    static const float binomial[] = {1, 4, 6, 4, 1};
    float sum = 0, weights = 0;
    for (int k = 0; k < 25; k++) {
        const float root = mt_at(roots, colour, place.i + k % 5 - 2, place.j + k / 5 - 2);
        const float weight = binomial[k % 5] * binomial[k / 5];
        sum += root < clip ? weight * root : 0;
        weights += root < clip ? weight : 0;
    }
    return sum / weights;
}

/* 0 if the place is no use. */
static float excess_at(mt_image roots, int colour, float clip, candidate place)
{
    const float level = level_around(roots, colour, clip, place);
    const float opposed = 0.5f * (mt_at(roots, (colour + 1) % 3, place.i, place.j) +
                                  mt_at(roots, (colour + 2) % 3, place.i, place.j));
    if (!(level > clip / 8))
        return 0;
    return level == opposed ? MT_SMALLEST : level - opposed;
}

int candidates_apply(const cell_grid *grid, const regions *r, mt_image roots, int colour,
                     float clip, float least_score, mt_image excess)
{
    g_autofree candidate *best = find_best(grid, r, roots, colour, clip);
    g_autofree float *by_label = g_new0(float, r->list->len + 1);
    int count = 0;
    for (guint n = 0; n < r->list->len; n++) {
        const mt_rect bounds = g_array_index(r->list, region, n).bounds;
        if (bounds.width > 3 && bounds.height > 3 && best[n].score > mt_max(least_score, 0))
            by_label[n + 1] = excess_at(roots, colour, clip, best[n]);
        count += by_label[n + 1] != 0;
    }
    /* The rest of the table stays untouched, and so takes no memory. */
    MT_FOR_EACH_ROW (grid->frame, j)
        for (int i = 0; i < grid->frame.width && count; i++) {
            const float value = by_label[ABS(r->labels[cell_index(grid, i, j)])];
            if (value != 0)
                mt_set(excess, colour, i, j, value);
        }
    return count;
}
