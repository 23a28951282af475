#include "metol/filters/figure.h"

#include "metol/piece.h"

enum {
    MOST_LINES_IN_A_CURVE = 64
};
#define FLATNESS 0.1 /* pixels by which a line may miss its curve, where the edge is hard */
#define LEAST_RADIUS 1e-3

typedef struct {
    double width, height, unit; /* of the sensor; lengths are shares of `unit` */
    double pixel;               /* one of the piece's, in the sensor's */
    mt_figure_role role;
    drawing_lattice lattice;
} canvas;

static void free_figure(void *data)
{
    mt_figure *figure = data;
    g_clear_pointer(&figure->stretches, g_array_unref);
    g_clear_pointer(&figure->members, g_ptr_array_unref);
    g_free(figure);
}

static mt_vec2 place_of(const canvas *c, const float position[2])
{
    return mt_vec2_of((float)(position[0] * c->width), (float)(position[1] * c->height));
}

static mt_vec2 turn_of(double degrees, double length)
{
    const double angle = degrees * G_PI / 180;
    return mt_vec2_of((float)(length * cos(angle)), (float)(length * sin(angle)));
}

/* ---- Ellipses and gradients ---- */

static void plan_ellipse(mt_figure *figure, const canvas *c, const mt_ellipse *e)
{
    double inner[2], outer[2];
    for (int axis = 0; axis < 2; axis++) {
        const double border = MAX(e->border, 0) * (e->proportional ? fabsf(e->radius[axis]) : 1);
        inner[axis] = MAX(fabsf(e->radius[axis]) * c->unit, LEAST_RADIUS);
        outer[axis] = inner[axis] + border * c->unit;
    }
    const mt_vec2 centre = place_of(c, e->center);
    figure->oval = (drawing_oval){c->lattice,
                                  centre,
                                  turn_of(-e->rotation, 1),
                                  {(float)(1 / inner[0]), (float)(1 / inner[1])},
                                  {(float)(1 / outer[0]), (float)(1 / outer[1])}};
    const mt_vec2 turn = figure->oval.turn;
    const double spread = 2 * c->lattice.step * c->pixel * (c->role == MT_FIGURE_MASK);
    const double across = spread + hypot(outer[0] * turn.x, outer[1] * turn.y);
    const double down = spread + hypot(outer[0] * turn.y, outer[1] * turn.x);
    figure->bounds =
        (mt_bounds){centre.x - across, centre.y - down, centre.x + across, centre.y + down};
}

static void plan_circle(mt_figure *figure, const canvas *c, const mt_circle *circle)
{
    plan_ellipse(figure, c,
                 &(mt_ellipse){{circle->center[0], circle->center[1]},
                               {circle->radius, circle->radius},
                               .border = circle->border});
}

static void plan_gradient(mt_figure *figure, const canvas *c, const mt_gradient *g)
{
    figure->ramp =
        (drawing_ramp){place_of(c, g->anchor), turn_of(g->rotation, 1 / hypot(c->width, c->height)),
                       g->curvature, 1 / MAX(g->compression, 0.001f), g->state == 1 ? 0 : 1};
    figure->bounds = MT_EVERYWHERE;
}

/* ---- Paths and brushes ---- */

/* A path's feather is a stroke without hardness. */
static mt_brush_node node_of(const mt_shape *shape, int index)
{
    if (shape->kind == MT_SHAPE_BRUSH)
        return shape->brush[index];
    mt_brush_node node = {.density = 1};
    memcpy(&node, &shape->path[index % shape->count], offsetof(mt_path_node, state));
    return node;
}

static double bezier(const double p[4], double t)
{
    const double s = 1 - t;
    return s * s * (s * p[0] + 3 * t * p[1]) + t * t * (3 * s * p[2] + t * p[3]);
}

static double bend_of(const double p[4])
{
    return MAX(fabs(p[0] - 2 * p[1] + p[2]), fabs(p[1] - 2 * p[2] + p[3]));
}

/* darktable draws the feather as thick rays between whole pixels, which on average widens it and
 * moves it by these fitted amounts. */
typedef struct {
    double shift_x, shift_y, reach, fade;
} raster_bias;

static const raster_bias path_bias = {-0.37, -0.13, 0.76, 0.55}, brush_bias = {-1, -1, 1.4, 0.7};

static void flatten(GArray *vertices, const canvas *c, const raster_bias *bias, mt_brush_node a,
                    mt_brush_node b)
{
    const double x[] = {a.corner[0] * c->width, a.ctrl2[0] * c->width, b.ctrl1[0] * c->width,
                        b.corner[0] * c->width};
    const double y[] = {a.corner[1] * c->height, a.ctrl2[1] * c->height, b.ctrl1[1] * c->height,
                        b.corner[1] * c->height};
    const double from = MAX(a.border[1], 0) * c->unit, to = MAX(b.border[0], 0) * c->unit;
    const double radii[] = {from, from, to, to};
    const double bend = hypot(bend_of(x), bend_of(y)) + bend_of(radii);
    const double fade = MIN(from * (1 - a.hardness), to * (1 - b.hardness));
    const int lines = (int)CLAMP(ceil(sqrt(0.75 * bend / MAX(FLATNESS * c->pixel, fade / 256))), 1,
                                 MOST_LINES_IN_A_CURVE);
    for (int i = vertices->len > 0 && a.border[0] == a.border[1]; i <= lines; i++) {
        const double t = (double)i / lines, radius = bezier(radii, t);
        const double softness = 1 - mt_mix(a.hardness, b.hardness, (float)t);
        const drawing_vertex vertex = {
            (float)(bezier(x, t) + bias->shift_x * c->pixel),
            (float)(bezier(y, t) + bias->shift_y * c->pixel),
            (float)(radius + bias->reach * c->pixel),
            (float)(softness * radius + bias->fade * c->pixel),
            mt_mix(a.density, b.density, (float)t),
        };
        g_array_append_val(vertices, vertex);
    }
}

/* The last vertex is repeated to fill it. */
static mt_stretch stretch_from(const GArray *vertices, guint first)
{
    mt_stretch stretch = {.stroked = MT_NOWHERE, .filled = MT_NOWHERE};
    drawing_vertex *v = stretch.lines.vertices;
    for (int i = 0; i <= DRAWING_LINES; i++) {
        v[i] = g_array_index(vertices, drawing_vertex, MIN(first + i, vertices->len - 1));
        stretch.stroked =
            mt_bounds_hull(stretch.stroked, mt_bounds_around(v[i].x, v[i].y, v[i].reach));
        stretch.filled = mt_bounds_hull(stretch.filled, mt_bounds_around(v[i].x, v[i].y, 0));
    }
    stretch.filled.right = INFINITY;
    for (int i = 0; i < DRAWING_LINES; i++) {
        const float square = mt_square(v[i + 1].x - v[i].x) + mt_square(v[i + 1].y - v[i].y);
        stretch.lines.inverse_squares[i] = square > 1e-12f ? 1 / square : 0;
    }
    return stretch;
}

static void plan_curves(mt_figure *figure, const canvas *c, const mt_shape *shape)
{
    const gboolean is_path = shape->kind == MT_SHAPE_PATH;
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(drawing_vertex));
    for (int i = 0; i < (is_path ? shape->count : shape->count - 1); i++)
        flatten(vertices, c, is_path ? &path_bias : &brush_bias, node_of(shape, i),
                node_of(shape, i + 1));
    figure->stretches = g_array_new(FALSE, FALSE, sizeof(mt_stretch));
    for (guint first = 0; first + 1 < vertices->len; first += DRAWING_LINES) {
        const mt_stretch stretch = stretch_from(vertices, first);
        g_array_append_val(figure->stretches, stretch);
        figure->bounds = mt_bounds_hull(figure->bounds, stretch.stroked);
    }
}

/* ---- Groups ---- */

static int operation_of(int state)
{
    static const int bits[] = {MT_MEMBER_UNION, MT_MEMBER_INTERSECTION, MT_MEMBER_DIFFERENCE,
                               MT_MEMBER_SUM, MT_MEMBER_EXCLUSION};
    int operation = DRAWING_UNION;
    while (operation < DRAWING_REPLACEMENT && !(state & bits[operation]))
        operation++;
    return operation;
}

static void join(mt_figure *group, mt_figure *figure, const mt_member *member)
{
    const int operation = operation_of(member->state);
    const gboolean inverted = member->state & MT_MEMBER_INVERTED;
    figure->joining = (drawing_member){inverted ? member->opacity : 0,
                                       inverted ? -member->opacity : member->opacity};
    figure->joining.weights[operation] = 1;
    figure->acts_everywhere =
        inverted || operation == DRAWING_INTERSECTION || operation == DRAWING_REPLACEMENT;
    if (operation != DRAWING_INTERSECTION && operation != DRAWING_DIFFERENCE)
        group->bounds = mt_bounds_hull(group->bounds, inverted ? MT_EVERYWHERE : figure->bounds);
    g_ptr_array_add(group->members, figure);
}

static mt_figure *plan(const mt_piece *piece, const canvas *c, const mt_shape *shape)
{
    if (!shape)
        return NULL;
    mt_figure *figure = g_new(mt_figure, 1);
    *figure = (mt_figure){shape->kind, MT_NOWHERE,
                          .members = g_ptr_array_new_with_free_func(free_figure)};
    if (shape->kind == MT_SHAPE_CIRCLE)
        plan_circle(figure, c, shape->circle);
    else if (shape->kind == MT_SHAPE_ELLIPSE)
        plan_ellipse(figure, c, shape->ellipse);
    else if (shape->kind == MT_SHAPE_GRADIENT)
        plan_gradient(figure, c, shape->gradient);
    else if (shape->kind != MT_SHAPE_GROUP)
        plan_curves(figure, c, shape);
    for (int i = 0; shape->kind == MT_SHAPE_GROUP && i < shape->count; i++) {
        mt_figure *member = plan(piece, c, mt_piece_shape(piece, shape->members[i].formid));
        if (member)
            join(figure, member, &shape->members[i]);
    }
    if (figure->members->len == 0 && figure->bounds.left > figure->bounds.right)
        g_clear_pointer(&figure, free_figure);
    return figure;
}

/* darktable samples a mask's circles and ellipses every few pixels, which softens a hard edge. */
static drawing_lattice lattice_of(const mt_piece *piece, mt_figure_role role)
{
    const int step = role == MT_FIGURE_SPOT
                         ? 1
                         : (int)CLAMP((10 * piece->in.scale + 2) / 3, 1, DRAWING_LONGEST_STEP);
    return (drawing_lattice){-mt_wrap(-piece->exported.x, step), -mt_wrap(-piece->exported.y, step),
                             step};
}

const mt_figure *mt_figure_new(mt_piece *piece, const mt_shape *shape, mt_figure_role role)
{
    const mt_pixels *sensor = &piece->photo->pixels;
    const canvas c = {sensor->width,       sensor->height, MIN(sensor->width, sensor->height),
                      1 / piece->in.scale, role,           lattice_of(piece, role)};
    return mt_piece_own(piece, plan(piece, &c, shape), free_figure);
}
