#include "metol/spline.h"

#include "metol/error.h"
#include "metol/linear.h"
#include "metol/metol.h"
#include "metol/response.h"

const mt_choice mt_spline_choices[] = {
    {"natural", MT_SPLINE_NATURAL, .label = "cubic spline"},
    {"catmull_rom", MT_SPLINE_CATMULL, .label = "centripetal spline"},
    {"monotone", MT_SPLINE_MONOTONE, .label = "monotonic spline"},
    {0},
};

/* ---- Tangents ---- */

typedef struct {
    double width, slope;
} chord;

/* From node k to the next. Past the ends of an open spline, it has no width. */
static chord chord_from(const mt_spline *s, int k)
{
    const gboolean wraps = k < 0 || k == s->count - 1;
    if (wraps && !s->is_periodic)
        return (chord){0, chord_from(s, CLAMP(k, 0, s->count - 2)).slope};
    const int from = mt_wrap(k, s->count), to = (from + 1) % s->count;
    const double width = s->x[to] - s->x[from] + wraps;
    return (chord){width, (s->y[to] - s->y[from]) / width};
}

static void find_catmull_rom(mt_spline *s)
{
    for (int k = 0; k < s->count; k++) {
        const chord a = chord_from(s, k - 1), b = chord_from(s, k);
        s->slope[k] = (a.width * a.slope + b.width * b.slope) / (a.width + b.width);
    }
}

/* Each chord adds to the equations of its two nodes, which make their curvatures equal. */
static void find_natural(mt_spline *s)
{
    const int n = s->count;
    double matrix[G_N_ELEMENTS(s->x) * G_N_ELEMENTS(s->x)] = {0};
    for (int k = 0; k < n - !s->is_periodic; k++) {
        const chord c = chord_from(s, k);
        const int ends[] = {k, (k + 1) % n};
        for (int i = 0; i < 2; i++) {
            matrix[ends[i] * n + ends[i]] += 2 / c.width;
            matrix[ends[i] * n + ends[!i]] += 1 / c.width;
            s->slope[ends[i]] += 3 * c.slope / c.width;
        }
    }
    mt_solve(n, matrix, s->slope);
}

/* Fritsch and Carlson (1980). The first family lacks their level tangents at extremes. */
static void find_monotone(mt_spline *s, mt_spline_family family)
{
    for (int k = 0; k < s->count; k++) {
        const double a = chord_from(s, k - 1).slope, b = chord_from(s, k).slope;
        s->slope[k] = a * b > 0 || family == MT_SPLINE_FIRST ? (a + b) / 2 : 0;
    }
    for (int k = 0; k < s->count - 1; k++) {
        const double most = 3 * fabs(chord_from(s, k).slope);
        const double length = hypot(s->slope[k], s->slope[k + 1]);
        for (int i = k; i <= k + 1 && length > most; i++)
            s->slope[i] *= most / length;
    }
}

/* Fritsch and Butland (1984): a weighted harmonic mean of the chords. */
static void find_periodic_monotone(mt_spline *s)
{
    for (int k = 0; k < s->count; k++) {
        const chord a = chord_from(s, k - 1), b = chord_from(s, k);
        const double share = (a.width + 2 * b.width) / (3 * (a.width + b.width));
        if (a.slope * b.slope > 0)
            s->slope[k] = 1 / (share / a.slope + (1 - share) / b.slope);
    }
}

gboolean mt_spline_init(mt_spline *spline, const float *nodes, int count, mt_spline_type type,
                        mt_spline_family family, GError **error)
{
    if (count < 1 || count > (int)G_N_ELEMENTS(spline->x))
        return mt_fail(error, MT_ERROR_INPUT, "a curve cannot have %d nodes", count);
    *spline = (mt_spline){count, .is_periodic = family == MT_SPLINE_PERIODIC};
    for (int k = 0; k < count; k++) {
        spline->x[k] = nodes[2 * k];
        spline->y[k] = nodes[2 * k + 1];
        if (!(fabs(spline->x[k]) <= 2 && fabs(spline->y[k]) <= 2))
            return mt_fail(error, MT_ERROR_INPUT, "node %d of a curve is far outside 0 .. 1", k);
        if (k > 0 && spline->x[k] <= spline->x[k - 1])
            return mt_fail(error, MT_ERROR_INPUT, "node %d of a curve is not right of node %d", k,
                           k - 1);
    }
    /* A node that is a whole period after the first is the same node. */
    while (spline->is_periodic && spline->x[spline->count - 1] >= spline->x[0] + 1)
        spline->count--;
    if (spline->count == 1)
        return TRUE;
    if (type == MT_SPLINE_NATURAL)
        find_natural(spline);
    else if (type == MT_SPLINE_CATMULL)
        find_catmull_rom(spline);
    else if (spline->is_periodic)
        find_periodic_monotone(spline);
    else
        find_monotone(spline, family);
    return TRUE;
}

/* ---- Values ---- */

static double hermite(const mt_spline *s, double x)
{
    int k = 0;
    while (k < s->count - 2 + s->is_periodic && x >= s->x[k + 1])
        k++;
    const chord c = chord_from(s, k);
    const double t = (x - s->x[k]) / c.width;
    const double leaving = s->slope[k] - c.slope, arriving = s->slope[(k + 1) % s->count] - c.slope;
    return s->y[k] + c.width * t * (c.slope + (1 - t) * ((1 - t) * leaving - t * arriving));
}

double mt_spline_at(const mt_spline *spline, double x)
{
    const double first = spline->x[0], last = spline->x[spline->count - 1];
    const double inside = spline->is_periodic ? x - floor(x - first) : CLAMP(x, first, last);
    const double y = spline->count > 1 ? hermite(spline, inside) : spline->y[0];
    return CLAMP(y, 0, 1);
}

gboolean mt_spline_bands(const float *x, const float *y, int count, float *values, GError **error)
{
    float nodes[2 * MT_CURVE_NODES];
    for (int k = 0; k < count; k++) {
        nodes[2 * k] = x[k];
        nodes[2 * k + 1] = y[k];
    }
    mt_spline spline;
    if (!mt_spline_init(&spline, nodes, count, MT_SPLINE_CATMULL, MT_SPLINE_FIRST, error))
        return FALSE;
    for (int k = 0; k < count; k++)
        values[k] = (float)mt_spline_at(&spline, (double)k / (count - 1));
    return TRUE;
}

/* ---- Past the end ---- */

mt_tail mt_tail_fit(double (*function)(const void *data, double x), const void *data, double end)
{
    const double value = function(data, end);
    double sum = 0, count = 0;
    for (int tenths = 7; tenths < 10; tenths++) {
        const double share = function(data, end * tenths / 10) / value;
        if (share > 0 && isfinite(share)) {
            sum += log(share) / log(tenths / 10.0);
            count++;
        }
    }
    return (mt_tail){end, value, count > 0 ? sum / count : 1};
}

double mt_tail_at(const mt_tail *tail, double x)
{
    return tail->value * pow(x / tail->end, tail->exponent);
}

typedef struct {
    double (*function)(const void *data, double x);
    const void *data;
    mt_tail tail;
} continued_curve;

static double continued_at(const void *curve, double x)
{
    const continued_curve *c = curve;
    return x < c->tail.end ? c->function(c->data, x) : mt_tail_at(&c->tail, x);
}

void mt_curve_tabulate(mt_image table, int plane, double (*function)(const void *data, double x),
                       const void *data, double end)
{
    const continued_curve curve = {function, data, mt_tail_fit(function, data, end)};
    mt_response_fill(table, plane, continued_at, &curve);
}

double mt_spline_function(const void *spline, double x)
{
    return mt_spline_at(spline, x);
}

void mt_spline_tabulate(mt_image table, int plane, const mt_spline *spline)
{
    mt_curve_tabulate(table, plane, mt_spline_function, spline, spline->x[spline->count - 1]);
}

gboolean mt_curve_sample(const float *nodes, int count, int type, gboolean is_periodic,
                         float *values, int samples)
{
    mt_spline spline;
    if (count < 1 || count > MT_CURVE_NODES ||
        !mt_spline_init(&spline, nodes, count, type,
                        is_periodic ? MT_SPLINE_PERIODIC : MT_SPLINE_FIRST, NULL))
        return FALSE;
    for (int i = 0; i < samples; i++)
        values[i] = (float)mt_spline_at(&spline, (double)i / MAX(samples - 1, 1));
    return TRUE;
}
