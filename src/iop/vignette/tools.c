/* Vignetting: its handles. */
#include "metol/piece.h"

#include "params.h"

enum {
    CENTRE,
    SIZE,
    FALLOFF,
    HEIGHT, /* unless the shape follows the picture's */
};

static mt_point centre_of(const mt_piece *piece, const params *p)
{
    return (mt_point){piece->in.width * (1.0 + p->center.x) / 2,
                      piece->in.height * (1.0 + p->center.y) / 2};
}

/* At a size of 100 %. */
static mt_point radii_of(const mt_piece *piece, const params *p)
{
    const double half = MAX(piece->in.width, piece->in.height) / 2.0;
    const double ratio = CLAMP(p->whratio, 1e-4, 2 - 1e-4);
    return p->autoratio ? (mt_point){piece->in.width / 2.0, piece->in.height / 2.0}
                        : (mt_point){half * MIN(ratio, 1), half * MIN(2 - ratio, 1)};
}

/* The size, in per cent, of the superellipse through a point that is given in radii. */
static double size_through(const params *p, double x, double y)
{
    const double power = 2 / MAX(p->shape, 0.02);
    return 100 * pow(pow(fabs(x), power) + pow(fabs(y), power), 1 / power);
}

static mt_point on_outline(const mt_piece *piece, const params *p, double size, double angle)
{
    const mt_point centre = centre_of(piece, p), radii = radii_of(piece, p);
    const double reach = size / size_through(p, cos(angle), sin(angle));
    return (mt_point){centre.x + reach * radii.x * cos(angle),
                      centre.y + reach * radii.y * sin(angle)};
}

static void sketch(const mt_piece *piece, const void *block, mt_sketch *sketch)
{
    const params *p = block;
    const double sizes[] = {p->scale, p->scale + p->falloff_scale};
    const double to_corner =
        atan2(piece->in.height / radii_of(piece, p).y, piece->in.width / radii_of(piece, p).x);
    *sketch = (mt_sketch){
        .handle_count = p->autoratio ? HEIGHT : HEIGHT + 1,
        .handles = {centre_of(piece, p), on_outline(piece, p, sizes[0], 0),
                    on_outline(piece, p, sizes[1], to_corner),
                    on_outline(piece, p, sizes[0], -G_PI / 2)},
        .purposes = {"centre", "size", "fall-off", "height"},
    };
    for (gsize k = 0; k < G_N_ELEMENTS(sizes); k++) {
        sketch->strokes[k].count = MT_STROKE_POINTS;
        for (int i = 0; i < MT_STROKE_POINTS; i++)
            sketch->strokes[k].points[i] =
                on_outline(piece, p, sizes[k], 2 * G_PI * i / (MT_STROKE_POINTS - 1));
    }
}

static void move(const mt_piece *piece, void *block, int handle, mt_point to)
{
    params *p = block;
    const mt_point centre = centre_of(piece, p), radii = radii_of(piece, p);
    const double size = size_through(p, (to.x - centre.x) / radii.x, (to.y - centre.y) / radii.y);
    if (handle == CENTRE) {
        p->center.x = (float)(2 * to.x / piece->in.width - 1);
        p->center.y = (float)(2 * to.y / piece->in.height - 1);
    } else if (handle == SIZE) {
        p->scale = (float)size;
    } else if (handle == FALLOFF) {
        p->falloff_scale = (float)size - p->scale;
    } else {
        const double width = MAX(radii.x * p->scale / 100, 1),
                     height = MAX(fabs(to.y - centre.y), 1);
        p->whratio = (float)(width < height ? width / height : 2 - height / width);
        p->scale = (float)(200 * MAX(width, height) / MAX(piece->in.width, piece->in.height));
    }
}

const mt_handles_role handles = {.sketch = sketch, .move = move};
