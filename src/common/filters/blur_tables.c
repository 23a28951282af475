/* The weights of the blurs that need a table of them. */
#include "metol/filters/blur.h"

#include "metol/piece.h"

enum {
    BOXES = 8
};

/* With a column for each cell of the picture, and for the ring around them. */
static mt_blur with_tables(mt_piece *piece, int cell, int radius)
{
    const int ring = cell > 1, taps = 2 * radius + 1;
    const int columns = (piece->in.width + cell - 1) / cell + 2 * ring;
    const int rows = (piece->in.height + cell - 1) / cell + 2 * ring;
    return (mt_blur){.halo = (radius + 2 * ring) * cell,
                     .cell = cell,
                     .args.radius = radius,
                     .down = mt_piece_table(piece, (mt_rect){-ring, 0, rows, 1}, taps),
                     .across = mt_piece_table(piece, (mt_rect){-ring, 0, columns, 1}, taps),
                     .least = mt_grey(-G_MAXFLOAT),
                     .most = mt_grey(G_MAXFLOAT)};
}

/* ---- Repeated boxes ---- */

/* A box whose two outermost samples count in part, so that it can have any variance: Gwosdek,
 * Grewenig, Bruhn and Weickert (2011). */
typedef struct {
    int radius; /* of the samples that count in full */
    double rim;
} box;

static box box_of_variance(double variance)
{
    const int radius = (int)(sqrt(3 * variance + 0.25) - 0.5 + 1e-9);
    const double excess = MAX(variance - radius * (radius + 1) / 3.0, 0);
    return (box){radius, (radius + 0.5) * excess / ((radius + 1) * (radius + 1) - variance)};
}

/* How much of the samples from `first` to `last` lies within a picture of this length. */
static double coverage(double length, int first, int last)
{
    return MAX(MIN(last + 1, length) - MAX(first, 0), 0);
}

/* Follows the weights of the samples from `first` on back through one box. */
static void spread(box b, double length, int first, int count, double *weights, double *sums)
{
    sums[0] = 0;
    for (int i = 0; i < count; i++) {
        const int from = first + i - b.radius, to = first + i + b.radius;
        const double total =
            (1 - b.rim) * coverage(length, from, to) + b.rim * coverage(length, from - 1, to + 1);
        sums[i + 1] = sums[i] + (total > 0 ? weights[i] / total : 0);
    }
    for (int i = 0; i < count; i++) {
        const int from = mt_iclamp(i - b.radius, 0, count),
                  end = mt_iclamp(i + b.radius + 1, 0, count);
        const double inner = sums[end] - sums[from];
        const double outer = sums[MIN(end + 1, count)] - sums[MAX(from - 1, 0)];
        weights[i] = coverage(length, first + i, first + i) * (inner + b.rim * (outer - inner));
    }
}

static void tabulate_boxes(mt_image table, box b, double length)
{
    const int reach = BOXES * (b.radius + 1), count = 2 * reach + 1, taps = table.layout.planes;
    g_autofree double *weights = g_new0(double, count);
    g_autofree double *sums = g_new0(double, count + 1);
    const double *kept = &weights[reach - taps / 2];
    for (int at = table.rect.x; at < table.rect.x + table.rect.width; at++) {
        const gboolean is_like_last = at > reach && at + reach + 1 < length;
        if (!is_like_last) {
            for (int i = 0; i < count; i++)
                weights[i] = i == reach;
            for (int i = 0; i < BOXES; i++)
                spread(b, length, at - reach, count, weights, sums);
        }
        double total = 0;
        for (int tap = 0; tap < taps; tap++)
            total += kept[tap];
        for (int tap = 0; tap < taps; tap++)
            mt_set(table, tap, at, 0, kept[tap] > 1e-9 ? (float)(kept[tap] / total) : 0);
    }
}

/* The cells grow more slowly than the blur, which has a slope at the picture's edges. */
mt_blur mt_blur_boxes(mt_piece *piece, int radius)
{
    const double sigma = sqrt(BOXES * radius * (radius + 1) / 3.0);
    const int cell = 1 << ((sigma >= 6) + (sigma >= 12) + (sigma >= 32) + (sigma >= 128));
    /* Reducing and enlarging add a variance of a quarter, less that of the pixels themselves. */
    const double variance = pow(sigma / cell, 2) - (1 - 1.0 / (cell * cell)) / 4;
    const box b = box_of_variance(variance / BOXES);
    const mt_blur blur = with_tables(piece, cell, (int)ceil(3.6 * sqrt(variance)));
    tabulate_boxes(blur.down, b, (double)piece->in.height / cell);
    tabulate_boxes(blur.across, b, (double)piece->in.width / cell);
    return blur;
}

/* ---- Derivatives ---- */

/* The weight of the pixel at this offset. The first derivative lies between two pixels. */
static double derivative(double decay, int order, int offset)
{
    const double e = exp(-decay);
    if (order == 1) {
        const int distance = offset > 0 ? offset - 1 : -offset;
        return (offset > 0 ? -1 : 1) * (1 - e) * (1 - e) * (distance + 1) * exp(-decay * distance);
    }
    const double slope = (1 - e * e) / (2 * e), distance = abs(offset);
    return 2 * pow((1 - e) / (1 + e), 3) * (1 - slope * distance) * exp(-decay * distance);
}

mt_blur mt_blur_derivative(mt_piece *piece, double sigma, int order)
{
    sigma = CLAMP(sigma, 0.02, MT_MAX_SIDE);
    const int cell = MAX((int)(sigma / 5), 1), radius = (int)ceil(4 * sigma / cell) + 1;
    const mt_blur blur = with_tables(piece, cell, radius);
    for (int tap = -radius; tap <= radius; tap++) {
        double sum = 0;
        for (int i = 1 - cell; i < cell; i++)
            sum += (cell - abs(i)) * derivative(1.695 / sigma, order, tap * cell + i) / cell;
        const float weight = fabs(sum) > 1e-12 ? (float)sum : 0; /* denormals are slow */
        MT_FOR_EACH_COLUMN (blur.down.rect, y)
            mt_set(blur.down, radius + tap, y, 0, weight);
        MT_FOR_EACH_COLUMN (blur.across.rect, x)
            mt_set(blur.across, radius + tap, x, 0, weight);
    }
    return blur;
}
