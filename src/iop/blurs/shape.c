/* A shape reaches from -1 to 1 within a square that has a pixel to spare on each side. */
#include "shape.h"

#include <math.h>

#define PI ((float)G_PI)

enum {
    PATH_STEPS = 8 /* to a pixel */
};

static float place_of(float index, int radius)
{
    return (index - 1) / (float)(radius - 1) - 1;
}

static float *normalised(float *weights, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += weights[i];
    for (int i = 0; i < count && sum > 0; i++)
        weights[i] = (float)(weights[i] / sum);
    return weights;
}

/* As in darktable, the first weight is missing. */
float *bell_weights(int radius)
{
    float *weights = g_new0(float, 2 * radius + 1);
    for (int i = 1; i <= 2 * radius; i++)
        weights[i] = expf(-4 * powf(place_of((float)i, radius), 2));
    return normalised(weights, 2 * radius + 1);
}

/* The outline of a regular polygon or star with rounded corners, in polar coordinates. */
static float diaphragm(const params *p, float angle)
{
    const float n = (float)p->blades, bend = PI * p->concavity;
    return cosf((2 * asinf(p->linearity) + bend) / (2 * n)) /
           cosf((2 * asinf(p->linearity * cosf(n * angle)) + bend) / (2 * n));
}

static void draw_lens(const params *p, int radius, guint8 *mask)
{
    const int side = 2 * radius + 1;
    for (int row = 1; row < side; row++)
        for (int column = 1; column < side; column++) {
            const float x = place_of((float)column, radius), y = place_of((float)row, radius);
            mask[row * side + column] = diaphragm(p, atan2f(x, y) + (p->rotation + PI)) >=
                                        sqrtf(x * x + y * y) + 1 / (float)side;
        }
}

/* Marks the pixels that lie nearest to a point, with a little tolerance. */
static void draw_point(int radius, float x, float y, guint8 *mask)
{
    const int side = 2 * radius + 1;
    const float scale = (float)(radius - 1), last = (float)(side - 2), tolerance = 1 / (float)side;
    for (int corner = 0; corner < 4; corner++) {
        const float column = roundf((x + 1) * scale + (corner & 1 ? tolerance : -tolerance));
        const float row = roundf((y + 1) * scale + (corner & 2 ? tolerance : -tolerance));
        if (column >= 1 && column <= last && row >= 1 && row <= last)
            mask[(int)row * side + (int)column] = 1;
    }
}

/* A parabola through the centre. It runs along the diagonal, until it is turned. */
static void draw_path(const params *p, int radius, guint8 *mask)
{
    const float turn = -PI / 4 - (p->angle + PI), cosine = cosf(turn), sine = sinf(turn);
    for (int i = 0; i < PATH_STEPS * (2 * radius + 1); i++) {
        const float x = place_of((float)i / PATH_STEPS, radius);
        const float y = x + p->curvature * x * (x / 2 - p->offset);
        draw_point(radius, x * cosine - y * sine, x * sine + y * cosine, mask);
    }
}

/* The mask is softened with a cubic B-spline. */
float *shape_weights(const params *p, int radius)
{
    static const int spline[] = {1, 4, 6, 4, 1};
    const int side = 2 * radius + 1;
    g_autofree guint8 *mask = g_new0(guint8, side * side);
    (p->type == LENS ? draw_lens : draw_path)(p, radius, mask);
    float *weights = g_new(float, side *side);
    for (int i = 0; i < side * side; i++) {
        int sum = 0;
        for (int k = 0; k < 25; k++) {
            const int row = i / side + k / 5 - 2, column = i % side + k % 5 - 2;
            sum += spline[k / 5] * spline[k % 5] *
                   mask[CLAMP(row, 0, side - 1) * side + CLAMP(column, 0, side - 1)];
        }
        weights[i] = (float)sum;
    }
    return normalised(weights, side * side);
}
