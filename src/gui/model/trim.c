#include "model/trim.h"

#include "base/plane.h"

enum {
    SEARCH_STEPS = 24
};

static const mt_point unit_square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

/* The search for the largest upright rectangle in a convex quadrilateral. */
typedef struct {
    mt_point corners[4], normals[4]; /* clockwise, and outwards */
    mt_point size;                   /* of the picture around it */
    mt_point shape, centre;          /* of the rectangle; the shape has an area of 1 */
} Search;

typedef double (*Score)(Search *search, double value);

/* By golden section. The score is last called with the best value. */
static double maximise(Search *search, Score score, double low, double high)
{
    const double golden = 0.618034;
    double far = low + golden * (high - low), at_far = score(search, far);
    for (int i = 0; i < SEARCH_STEPS; i++) {
        const double near = high - golden * (high - low), at_near = score(search, near);
        if (at_near > at_far) {
            high = far;
            far = near;
            at_far = at_near;
        } else {
            low = high;
            high = near;
        }
    }
    return score(search, far);
}

/* Of the rectangles that fit equally well, the one nearest to the middle wins. */
static double scale_at_y(Search *s, double y)
{
    double scale = INFINITY;
    s->centre.y = y;
    for (int i = 0; i < 4; i++) {
        const mt_point n = s->normals[i];
        scale = fmin(scale, 2 * dot(minus(s->corners[i], s->centre), n) /
                                (fabs(n.x) * s->shape.x + fabs(n.y) * s->shape.y));
    }
    return scale - 1e-4 * distance(s->centre, times(s->size, 0.5));
}

static double scale_at_x(Search *s, double x)
{
    s->centre.x = x;
    return maximise(s, scale_at_y, 0, s->size.y);
}

static double scale_at_aspect(Search *s, double log_aspect)
{
    s->shape = (mt_point){exp(log_aspect / 2), exp(-log_aspect / 2)};
    return maximise(s, scale_at_x, 0, s->size.x);
}

static gboolean plan(mt_pipe *pipe, const mt_edit *edit, mt_point *size)
{
    int width, height, channels;
    if (!mt_pipe_update(pipe, edit, &(mt_view){.kind = MT_VIEW_GEOMETRY}, NULL))
        return FALSE;
    mt_pipe_get_size(pipe, &width, &height, &channels);
    *size = (mt_point){width, height};
    return TRUE;
}

/* Where the module puts the corners of its input, whose size is `before`. */
static gboolean trace_corners(const Block *block, Search *search, mt_point *before)
{
    const Document *document = block->editor->document;
    g_autoptr(mt_edit) edit = mt_edit_new_bare(document->context, document->photo, NULL);
    g_autoptr(mt_pipe) pipe = mt_pipe_new_following(document->context, document->photo);
    if (!edit || !mt_edit_enable(edit, "demosaic", TRUE, NULL) ||
        !mt_edit_set(edit, "flip", "orientation", "none", NULL) || !plan(pipe, edit, before))
        return FALSE;
    for (int i = 0; i < 4; i++)
        search->corners[i] = mt_pipe_to_sensor(
            pipe, (mt_point){unit_square[i].x * before->x, unit_square[i].y * before->y});
    if (!mt_edit_set_params(edit, "ashift", block->values, NULL) ||
        !plan(pipe, edit, &search->size))
        return FALSE;
    for (int i = 0; i < 4; i++)
        search->corners[i] = mt_pipe_from_sensor(pipe, search->corners[i]);
    for (int i = 0; i < 4; i++)
        search->normals[i] = normal_of(minus(search->corners[(i + 1) % 4], search->corners[i]));
    return TRUE;
}

static void set_edges(Block *block, mt_point first, mt_point last)
{
    block_put(block, "cl", CLAMP(first.x, 0, 1));
    block_put(block, "ct", CLAMP(first.y, 0, 1));
    block_put(block, "cr", CLAMP(last.x, 0, 1));
    block_put(block, "cb", CLAMP(last.y, 0, 1));
}

void trim_corners(Block *block)
{
    const double spare = 3; /* pixels, for the interpolator */
    const gboolean is_moved = block_get(block, "rotation") != 0 || block_get(block, "shear") != 0 ||
                              block_get(block, "lensshift_v") != 0 ||
                              block_get(block, "lensshift_h") != 0;
    Search s;
    mt_point before;
    set_edges(block, unit_square[0], unit_square[2]);
    if (!is_moved || block_is(block, "cropmode", "off") || !trace_corners(block, &s, &before))
        return;
    const double own = log(before.x / before.y);
    const double scale = block_is(block, "cropmode", "aspect")
                             ? scale_at_aspect(&s, own)
                             : maximise(&s, scale_at_aspect, own - 1.5, own + 1.5);
    const mt_point half = times(s.shape, (scale - spare) / 2);
    const mt_point first = minus(s.centre, half), last = plus(s.centre, half);
    if (scale > 2 * spare)
        set_edges(block, (mt_point){first.x / s.size.x, first.y / s.size.y},
                  (mt_point){last.x / s.size.x, last.y / s.size.y});
}
