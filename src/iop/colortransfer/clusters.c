#include "clusters.h"

enum {
    ROUNDS = 10
};

typedef struct {
    double count, sum, squares;
} moments;

static void add(moments *m, double value)
{
    *m = (moments){m->count + 1, m->sum + value, m->squares + value * value};
}

/* A cluster without colours stays where it is. */
static void describe(moments m, float *mean, float *deviation)
{
    if (m.count == 0)
        return;
    const double average = m.sum / m.count;
    *mean = (float)average;
    *deviation = (float)sqrt(MAX(m.squares / m.count - average * average, 0));
}

int nearest_cluster(const clusters *c, mt_vec2 colour)
{
    int nearest = 0;
    float least = G_MAXFLOAT;
    for (int k = 0; k < c->count; k++) {
        const float distance =
            mt_square(colour.x - c->means[k].x) + mt_square(colour.y - c->means[k].y);
        nearest = distance < least ? k : nearest;
        least = mt_min(distance, least);
    }
    return nearest;
}

clusters find_clusters(const mt_vec2 *colours, gsize count, int wanted)
{
    /* darktable starts at random places, but the first numbers of its generator are always these.
     */
    clusters c = {wanted, .means = {{20, 20},
                                    {19.9998474f, 19.9995422f},
                                    {19.9993896f, 19.999218f},
                                    {19.3743324f, 18.1232262f},
                                    {17.4947357f, 17.4161482f}}};
    for (int round = 0; round < ROUNDS; round++) {
        moments of_a[MOST_CLUSTERS] = {0}, of_b[MOST_CLUSTERS] = {0};
        for (gsize i = 0; i < count; i++) {
            const int k = nearest_cluster(&c, colours[i]);
            add(&of_a[k], colours[i].x);
            add(&of_b[k], colours[i].y);
        }
        for (int k = 0; k < wanted; k++) {
            describe(of_a[k], &c.means[k].x, &c.deviations[k].x);
            describe(of_b[k], &c.means[k].y, &c.deviations[k].y);
        }
    }
    return c;
}
