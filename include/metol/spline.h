/* The curves that users draw: cubic splines through nodes, with values from 0 to 1.
 * An mt_spline is a plain value that holds a copy of its nodes, so there is nothing to free. */
#pragma once

#include "kernels/image.h"
#include "metol/types.h"

G_BEGIN_DECLS

/* darktable's numbers. */
typedef enum {
    MT_SPLINE_NATURAL,  /* with a continuous curvature */
    MT_SPLINE_CATMULL,  /* each tangent is the chord between the node's neighbours */
    MT_SPLINE_MONOTONE, /* never overshoots a node */
} mt_spline_type;

extern const mt_choice mt_spline_choices[];

enum {
    MT_CURVE_SIZE = 2 * MT_CURVE_NODES /* floats in a parameter block */
};

/* The rest of such a field's row. The nodes that a curve does not use may hold anything. */
#define MT_CURVES_FIELD .range = {0, 1}, .flags = MT_PARAM_CURVES | MT_PARAM_UNCHECKED

/* darktable has two generations of splines, and the second may be periodic. */
typedef enum {
    MT_SPLINE_FIRST,
    MT_SPLINE_SECOND,
    MT_SPLINE_PERIODIC, /* repeats after 1 */
} mt_spline_family;

typedef struct {
    int count;
    double x[MT_CURVE_NODES + 2], y[MT_CURVE_NODES + 2], slope[MT_CURVE_NODES + 2];
    gboolean is_periodic;
} mt_spline;

/* `nodes` has `count` pairs of x and y, at most MT_CURVE_NODES + 2. Fails unless x rises. */
gboolean mt_spline_init(mt_spline *spline, const float *nodes, int count, mt_spline_type type,
                        mt_spline_family family, GError **error);
/* The same for curve `index` of a field that has the flag MT_PARAM_CURVES. */
static inline gboolean mt_spline_of_field(mt_spline *spline, const float *nodes, const int *counts,
                                          const int *types, int index, GError **error)
{
    return mt_spline_init(spline, &nodes[index * MT_CURVE_SIZE], counts[index], types[index],
                          MT_SPLINE_FIRST, error);
}

/* Outside the nodes, a spline that is not periodic is level. */
double mt_spline_at(const mt_spline *spline, double x);
/* The same, as a callback. */
double mt_spline_function(const void *spline, double x);
/* The values at `count` even places from 0 to 1, of a Catmull-Rom spline through as many nodes:
 * how darktable reads a curve with a node for each band of a wavelet transform. */
gboolean mt_spline_bands(const float *x, const float *y, int count, float *values, GError **error);

/* A power function that continues a curve past its end: value * (x / end)^exponent. */
typedef struct {
    double end, value, exponent;
} mt_tail;

/* Fits one to the last three tenths of `function` before `end`. */
mt_tail mt_tail_fit(double (*function)(const void *data, double x), const void *data, double end);
double mt_tail_at(const mt_tail *tail, double x);

/* Fills a plane of a response table with `function` up to `end`, and its tail from there. */
void mt_curve_tabulate(mt_image table, int plane, double (*function)(const void *data, double x),
                       const void *data, double end);
/* The same for a spline, up to its last node. */
void mt_spline_tabulate(mt_image table, int plane, const mt_spline *spline);

G_END_DECLS
