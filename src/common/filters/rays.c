#include "metol/filters/rays.h"

#include "metol/piece.h"

enum {
    SAMPLES_PER_PIXEL = 12,
    MOST_SAMPLES = 1 << 14, /* of one curve or arc */
    CHART_SIZE = 8          /* pixels of the sensor within which the warps count as linear */
};

typedef struct {
    int x, y, to_x, to_y;
    float hardness, density;
} ray;

struct mt_rays {
    GArray *list;
    guint outline; /* the first so many start on a path's outline, once around */
};

typedef struct {
    const mt_piece *piece;
    GArray *list;
    mt_bounds bounds;
    mt_point anchor, image, across, down; /* the warps near one point of the sensor */
    mt_point centre, offset;              /* the last ray, on the sensor */
    gboolean has_begun;
} pen;

static void chart(pen *p, mt_point at, double radius)
{
    const double step = MAX(radius, 1);
    const mt_point right = mt_piece_project(p->piece, (mt_point){at.x + step, at.y});
    const mt_point below = mt_piece_project(p->piece, (mt_point){at.x, at.y + step});
    p->anchor = at;
    p->image = mt_piece_project(p->piece, at);
    p->across = (mt_point){(right.x - p->image.x) / step, (right.y - p->image.y) / step};
    p->down = (mt_point){(below.x - p->image.x) / step, (below.y - p->image.y) / step};
}

/* No further from the picture than its own size. */
static mt_point place(const pen *p, double x, double y)
{
    const double u = x - p->anchor.x, v = y - p->anchor.y;
    const double width = p->piece->in.width, height = p->piece->in.height;
    return (mt_point){
        fmin(fmax(p->image.x + u * p->across.x + v * p->down.x, -width), 2 * width),
        fmin(fmax(p->image.y + u * p->across.y + v * p->down.y, -height), 2 * height)};
}

static void cast(pen *p, mt_point centre, mt_point offset, float hardness, float density)
{
    if (!p->has_begun || fabs(centre.x - p->anchor.x) + fabs(centre.y - p->anchor.y) > CHART_SIZE)
        chart(p, centre, hypot(offset.x, offset.y));
    const mt_point from = place(p, centre.x, centre.y),
                   to = place(p, centre.x + offset.x, centre.y + offset.y);
    const ray r = {(int)from.x, (int)from.y, (int)to.x, (int)to.y, hardness, density};
    if (!p->has_begun ||
        memcmp(&r, &g_array_index(p->list, ray, p->list->len - 1), offsetof(ray, hardness)) != 0)
        g_array_append_val(p->list, r);
    p->bounds = mt_bounds_hull(p->bounds, mt_bounds_hull(mt_bounds_around(from.x, from.y, 0),
                                                         mt_bounds_around(to.x, to.y, 0)));
    p->centre = centre;
    p->offset = offset;
    p->has_begun = TRUE;
}

/* Around a corner or an end, a ray for each pixel of the border. */
static void fan(pen *p, mt_point goal, double side, const mt_brush_node *node)
{
    const mt_point start = p->offset;
    const double first = atan2(start.y, start.x), from = hypot(start.x, start.y),
                 to = hypot(goal.x, goal.y);
    const double turn = fmod(side * (atan2(goal.y, goal.x) - first) + 4 * G_PI, 2 * G_PI);
    const int count = (int)fmin(turn * MAX(from, to), MOST_SAMPLES);
    for (int i = 1; i < count && MAX(fabs(goal.x - start.x), fabs(goal.y - start.y)) > 1; i++) {
        const double angle = first + side * turn * i / count,
                     radius = from + (to - from) * i / count;
        cast(p, p->centre, (mt_point){radius * cos(angle), radius * sin(angle)}, node->hardness,
             node->density);
    }
}

/* The border lies to the left of the curve for a `side` of 1, and to the right for -1. */
static void follow(pen *p, const mt_brush_node *a, const mt_brush_node *b, double side)
{
    const double width = p->piece->photo->pixels.width, height = p->piece->photo->pixels.height;
    const float *const controls[] = {a->corner, a->ctrl2, b->ctrl1, b->corner};
    const double from = MAX(a->border[1], 0) * MIN(width, height),
                 to = MAX(b->border[0], 0) * MIN(width, height);
    mt_point q[4];
    double length = G_PI * MAX(from, to);
    for (int i = 0; i < 4; i++) {
        q[i] = (mt_point){controls[i][0] * width, controls[i][1] * height};
        length += i ? hypot(q[i].x - q[i - 1].x, q[i].y - q[i - 1].y) : 0;
    }
    const int count = (int)CLAMP(length * p->piece->in.scale * SAMPLES_PER_PIXEL, 2, MOST_SAMPLES);
    gboolean is_joined = !p->has_begun;
    for (int i = 0; i <= count; i++) {
        const double t = (double)i / count, s = 1 - t;
        mt_point at = {0}, heading = {0};
        const double weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        const double slopes[] = {s * s, 2 * s * t, t * t};
        for (int k = 0; k < 4; k++)
            at = (mt_point){at.x + weights[k] * q[k].x, at.y + weights[k] * q[k].y};
        for (int k = 0; k < 3; k++)
            heading = (mt_point){heading.x + slopes[k] * (q[k + 1].x - q[k].x),
                                 heading.y + slopes[k] * (q[k + 1].y - q[k].y)};
        const double speed = sqrt(heading.x * heading.x + heading.y * heading.y);
        if (speed == 0)
            continue;
        const double reach = side * (from + (to - from) * (weights[2] + weights[3])) / speed;
        const mt_point offset = {reach * heading.y, -reach * heading.x};
        if (!is_joined)
            fan(p, offset, side, a);
        is_joined = TRUE;
        cast(p, at, offset, mt_mix(a->hardness, b->hardness, (float)t),
             mt_mix(a->density, b->density, (float)t));
    }
}

/* A stroke's outline goes along its nodes and back. */
static mt_brush_node node_at(const mt_shape *shape, int index)
{
    mt_brush_node node = {.density = 1};
    if (shape->kind == MT_SHAPE_PATH) {
        memcpy(&node, &shape->path[index % shape->count], offsetof(mt_path_node, state));
        return node;
    }
    index %= 2 * shape->count;
    const mt_brush_node *stored = &shape->brush[MIN(index, 2 * shape->count - 1 - index)];
    node = *stored;
    if (index >= shape->count) {
        memcpy(node.ctrl1, stored->ctrl2, sizeof node.ctrl1);
        memcpy(node.ctrl2, stored->ctrl1, sizeof node.ctrl2);
    }
    return node;
}

static double outer_side(const mt_shape *shape)
{
    double area = 0;
    for (int i = 0; i < shape->count && shape->kind == MT_SHAPE_PATH; i++) {
        const float *a = shape->path[i].corner, *b = shape->path[(i + 1) % shape->count].corner;
        area += (b[0] - a[0]) * (b[1] + a[1]);
    }
    return area > 0 ? -1 : 1;
}

const mt_rays *mt_rays_new(mt_piece *piece, const mt_shape *shape, mt_bounds *bounds)
{
    mt_rays *self = mt_piece_own(piece, g_new(mt_rays, 1), g_free);
    *self = (mt_rays){
        mt_piece_own(piece, g_array_new(FALSE, FALSE, sizeof(ray)), (GDestroyNotify)g_array_unref)};
    const gboolean is_closed = shape->kind == MT_SHAPE_PATH;
    pen p = {piece, self->list, MT_NOWHERE};
    const int curves = is_closed ? shape->count : 2 * shape->count;
    const double side = outer_side(shape);
    /* The first curve comes twice, for the joint before it. */
    for (int i = 0; i <= curves && shape->count > 1; i++) {
        const mt_brush_node a = node_at(shape, i), b = node_at(shape, i + 1);
        if (is_closed || (i + 1) % shape->count != 0)
            follow(&p, &a, &b, side);
        if (is_closed && i == curves - 1)
            self->outline = self->list->len;
    }
    *bounds = p.bounds;
    return self;
}

static void raise_to(mt_image mask, int x, int y, float value)
{
    if (!mt_rect_is_empty(mt_rect_intersect(mask.rect, (mt_rect){x, y, 1, 1})))
        mt_set(mask, 0, x, y, mt_max(mt_at(mask, 0, x, y), value));
}

/* By the even-odd rule: marks where the outline crosses each row, and then runs along the rows. */
static void fill(const mt_rays *self, mt_image mask)
{
    const mt_rect area = mask.rect;
    for (guint i = 0; i < self->outline; i++) {
        const ray *a = &g_array_index(self->list, ray, i);
        const ray *b = &g_array_index(self->list, ray, (i + 1) % self->outline);
        const int last = MIN(MAX(a->y, b->y), area.y + area.height), x = MAX(a->x, area.x);
        for (int y = MAX(MIN(a->y, b->y), area.y); y < last && x < area.x + area.width; y++)
            mt_set(mask, 0, x, y, 1 - mt_at(mask, 0, x, y));
    }
    MT_FOR_EACH_ROW (area, y)
        for (int x = area.x + 1; x < area.x + area.width; x++)
            mt_set(mask, 0, x, y, fabsf(mt_at(mask, 0, x, y) - mt_at(mask, 0, x - 1, y)));
}

/* Each of a ray's pixels also covers those to its left and above it, which closes the gaps. */
void mt_rays_draw(const mt_rays *self, mt_image mask)
{
    fill(self, mask);
    for (guint k = 0; k < self->list->len; k++) {
        const ray *r = &g_array_index(self->list, ray, k);
        const gint64 dx = r->to_x - r->x, dy = r->to_y - r->y;
        const int length = (int)sqrt((double)(dx * dx + dy * dy)) + 1;
        const int solid = (int)((float)length * r->hardness);
        for (int i = 0; i < length; i++) {
            const int x = r->x + (int)(i * dx / length), y = r->y + (int)(i * dy / length);
            const float value =
                r->density * (i <= solid ? 1 : (float)(length - i) / (float)(length - solid));
            raise_to(mask, x, y, value);
            raise_to(mask, x - 1, y, value);
            raise_to(mask, x, y - 1, value);
        }
    }
}
