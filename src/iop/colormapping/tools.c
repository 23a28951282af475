/* Colour mapping: taking a picture's statistics. */
#include "kernels/angle.h"
#include "metol/reading.h"

#include "params.h"

enum {
    ROUNDS = 40,
    MOST_SAMPLES = 50000,
    DARKEST_RANKS = 32, /* of the source, which stay on the diagonal so that black stays black */
};

typedef struct {
    float *means, *deviations, *weights;
} statistics;

/* For each lightness, the share of the pixels up to it, in ranks. */
static void rank_lightnesses(const mt_reading *reading, int ranks[RANKS])
{
    gsize counts[RANKS] = {0}, so_far = 0;
    for (gsize i = 0; i < reading->count; i++)
        counts[(int)mt_clamp(RANKS * reading->pixels[i].r / 100, 0, RANKS - 1)]++;
    for (int i = 0; i < RANKS; i++) {
        so_far += counts[i];
        ranks[i] = (int)MIN(so_far * RANKS / MAX(reading->count, 1), RANKS - 1);
    }
}

static void invert_ranks(const int ranks[RANKS], float lightnesses[RANKS])
{
    for (int rank = 0, level = 0; rank < RANKS; rank++) {
        while (level < RANKS - 1 && (level < DARKEST_RANKS ? level : ranks[level]) < rank)
            level++;
        lightnesses[rank] = 100 * (float)level / RANKS;
    }
}

static gsize nearest_to(mt_rgb colour, const float *means, gsize count, float *distance)
{
    gsize nearest = 0;
    *distance = G_MAXFLOAT;
    for (gsize k = 0; k < count; k++) {
        const float away = mt_hypot(colour.g - means[2 * k], colour.b - means[2 * k + 1]);
        nearest = away < *distance ? k : nearest;
        *distance = MIN(away, *distance);
    }
    return nearest;
}

/* Each further cluster starts at the colour that lies farthest from those before it. */
static void seed_clusters(const mt_reading *reading, gsize step, gsize count, float *means)
{
    means[0] = reading->mean.g;
    means[1] = reading->mean.b;
    for (gsize k = 1; k < count; k++) {
        float farthest = -1, distance;
        for (gsize i = 0; i < reading->count; i += step) {
            nearest_to(reading->pixels[i], means, k, &distance);
            if (distance > farthest) {
                farthest = distance;
                means[2 * k] = reading->pixels[i].g;
                means[2 * k + 1] = reading->pixels[i].b;
            }
        }
    }
}

/* Lloyd's k-means, in the plane of a* and b*. */
static void find_clusters(const mt_reading *reading, gsize count, statistics out)
{
    const gsize step = reading->count / MOST_SAMPLES | 1;
    seed_clusters(reading, step, count, out.means);
    for (int round = 0; round < ROUNDS; round++) {
        double sizes[MOST_CLUSTERS] = {0}, total = 0;
        double sums[2 * MOST_CLUSTERS] = {0}, squares[2 * MOST_CLUSTERS] = {0};
        for (gsize i = 0; i < reading->count; i += step) {
            float distance;
            const gsize k = nearest_to(reading->pixels[i], out.means, count, &distance);
            sizes[k]++;
            total++;
            for (int axis = 0; axis < 2; axis++) {
                const double value = mt_channel(reading->pixels[i], 1 + axis);
                sums[2 * k + axis] += value;
                squares[2 * k + axis] += value * value;
            }
        }
        for (gsize j = 0; j < 2 * count; j++) {
            const double size = MAX(sizes[j / 2], 1), mean = sums[j] / size;
            out.means[j] = (float)mean;
            out.deviations[j] = (float)sqrt(MAX(squares[j] / size - mean * mean, 0));
            out.weights[j / 2] = (float)(sizes[j / 2] / total);
        }
    }
}

static void acquire(void *block, const mt_reading *reading)
{
    params *p = block;
    p->flag = (p->flag & HAS_BOTH) | reading->variant;
    if (reading->variant == HAS_TARGET) {
        rank_lightnesses(reading, p->target_hist);
        find_clusters(reading, p->n, (statistics){p->target_mean, p->target_var, p->target_weight});
        return;
    }
    int ranks[RANKS];
    rank_lightnesses(reading, ranks);
    invert_ranks(ranks, p->source_ihist);
    find_clusters(reading, p->n, (statistics){p->source_mean, p->source_var, p->source_weight});
}

/* The statistics hold for one number of clusters. */
void follow_up(void *block, const void *before)
{
    params *p = block;
    if (p->n != ((const params *)before)->n)
        p->flag = 0;
}

const mt_picker pickers[] = {
    {"target", "acquire as target", "Measures this photo, which is to take the source's look",
     acquire, HAS_TARGET, MT_PICKER_OF_WHOLE},
    {"source", "acquire as source",
     "Measures this photo's look. Save it as a preset, and apply that to the target", acquire,
     HAS_SOURCE, MT_PICKER_OF_WHOLE},
    {0},
};
