/* The crop that takes the empty corners off a rotated or tilted picture. */
#include <math.h>

#include "edit/roles.h"

enum {
    SEARCH_STEPS = 24
};

static const mt_point unit_square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
static const mt_edges whole = {.right = 1, .bottom = 1};

/* The search for the largest upright rectangle in a convex quadrilateral. */
typedef struct {
    mt_point corners[4], normals[4]; /* clockwise, and outwards */
    mt_point size;                   /* of the picture around it */
    mt_point shape, centre;          /* of the rectangle; the shape has an area of 1 */
} search;

typedef double (*score_func)(search *s, double value);

/* By golden section. The score is last called with the best value. */
static double maximise(search *s, score_func score, double low, double high)
{
    const double golden = 0.618034;
    double far = low + golden * (high - low), at_far = score(s, far);
    for (int i = 0; i < SEARCH_STEPS; i++) {
        const double near = high - golden * (high - low), at_near = score(s, near);
        if (at_near > at_far) {
            high = far;
            far = near;
            at_far = at_near;
        } else {
            low = high;
            high = near;
        }
    }
    return score(s, far);
}

/* Of the rectangles that fit equally well, the one nearest to the middle wins. */
static double scale_at_y(search *s, double y)
{
    double scale = INFINITY;
    s->centre.y = y;
    for (int i = 0; i < 4; i++) {
        const mt_point n = s->normals[i], corner = s->corners[i];
        const double distance = (corner.x - s->centre.x) * n.x + (corner.y - s->centre.y) * n.y;
        scale = fmin(scale, 2 * distance / (fabs(n.x) * s->shape.x + fabs(n.y) * s->shape.y));
    }
    return scale - 1e-4 * hypot(s->centre.x - s->size.x / 2, s->centre.y - s->size.y / 2);
}

static double scale_at_x(search *s, double x)
{
    s->centre.x = x;
    return maximise(s, scale_at_y, 0, s->size.y);
}

static double scale_at_aspect(search *s, double log_aspect)
{
    s->shape = (mt_point){exp(log_aspect / 2), exp(-log_aspect / 2)};
    return maximise(s, scale_at_x, 0, s->size.x);
}

static gboolean plan(mt_pipe *pipe, const mt_edit *edit, mt_point *size, GError **error)
{
    int width, height, channels;
    if (!mt_pipe_update(pipe, edit, &(mt_view){.kind = MT_VIEW_GEOMETRY}, error))
        return FALSE;
    mt_pipe_get_size(pipe, &width, &height, &channels);
    *size = (mt_point){width, height};
    return TRUE;
}

/* Finds where the module puts the corners of its input, whose size goes into `before`. */
static gboolean trace_corners(const mt_edit *of, const char *module, const void *params, search *s,
                              mt_point *before, GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_new_of_sensor(of->context, of->photo, error);
    g_autoptr(mt_pipe) pipe = mt_pipe_new_following(of->context, of->photo);
    if (!edit || !plan(pipe, edit, before, error))
        return FALSE;
    for (int i = 0; i < 4; i++)
        s->corners[i] = mt_pipe_to_sensor(
            pipe, (mt_point){unit_square[i].x * before->x, unit_square[i].y * before->y});
    if (!mt_edit_set_params(edit, module, params, error) || !plan(pipe, edit, &s->size, error))
        return FALSE;
    for (int i = 0; i < 4; i++)
        s->corners[i] = mt_pipe_from_sensor(pipe, s->corners[i]);
    for (int i = 0; i < 4; i++) {
        const mt_point from = s->corners[i], to = s->corners[(i + 1) % 4];
        const double length = fmax(hypot(to.x - from.x, to.y - from.y), 1e-12);
        s->normals[i] = (mt_point){(to.y - from.y) / length, (from.x - to.x) / length};
    }
    return TRUE;
}

/* The whole picture, if no rectangle fits. */
static mt_edges find_edges(search *s, mt_point before, mt_trim wanted)
{
    const double spare = 3; /* pixels, for the interpolator */
    const double own = log(before.x / before.y);
    const double scale = wanted == MT_TRIM_TO_SAME_SHAPE
                             ? scale_at_aspect(s, own)
                             : maximise(s, scale_at_aspect, own - 1.5, own + 1.5);
    if (!(scale > 2 * spare))
        return whole;
    const mt_point half = {s->shape.x * (scale - spare) / 2, s->shape.y * (scale - spare) / 2};
    return (mt_edges){
        .left = CLAMP((s->centre.x - half.x) / s->size.x, 0, 1),
        .top = CLAMP((s->centre.y - half.y) / s->size.y, 0, 1),
        .right = CLAMP((s->centre.x + half.x) / s->size.x, 0, 1),
        .bottom = CLAMP((s->centre.y + half.y) / s->size.y, 0, 1),
    };
}

gboolean mt_edit_trim_corners(mt_edit *edit, const char *module, GError **error)
{
    const mt_module_info *info = mt_edit_module_at(edit, module, error);
    if (!info || !info->roles.trim || !mt_edit_is_enabled(edit, module))
        return info != NULL;
    const mt_trim_role *role = info->roles.trim;
    g_autofree void *params = mt_edit_get_params(edit, module, error);
    if (!params)
        return FALSE;
    role->set_edges(params, whole);
    if (role->get_wanted(params) != MT_TRIM_NOTHING) {
        search s;
        mt_point before;
        if (!trace_corners(edit, info->name, params, &s, &before, error))
            return FALSE;
        role->set_edges(params, find_edges(&s, before, role->get_wanted(params)));
    }
    return mt_edit_set_params(edit, module, params, error);
}
