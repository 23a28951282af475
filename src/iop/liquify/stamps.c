#include "stamps.h"

#include <complex.h>

#include "metol/error.h"

enum {
    MOST_STAMPS = 50000,
    MOST_FALLOFF_STEPS = 1 << 25,
    DEEPEST_OVERLAP = 1000, /* of stamps, on average over the picture */
    CURVE_POINTS = 100,
};
#define SPACING 0.1 /* of a path's stamps, in radii; they are weaker by as much */
#define FARTHEST 1e7

/* A node, or a place between two, in the module's input. */
typedef struct {
    double complex centre;
    double radius, strength, direction;
    double falloff[2];
    int type;
} brush;

typedef struct {
    const mt_piece *piece;
    GArray *stamps, *boxes, *falloffs;
    brush last; /* of the latest stamp */
    int tried;
    double pixels; /* that the stamps cover, each counted as often */
} stamping;

static double mix(double a, double b, double t)
{
    return a + t * (b - a);
}

static double complex bezier(const double complex p[4], double t)
{
    const double s = 1 - t;
    return s * s * (s * p[0] + 3 * t * p[1]) + t * t * (3 * s * p[2] + t * p[3]);
}

/* ---- One stamp ---- */

/* A Bezier curve that leaves 1 level, and arrives at 0 level. darktable reads it between as many
 * samples as the table has, and one sample too far on, which shifts pixels by up to a tenth. */
static void append_falloff(GArray *table, int steps, const double controls[2])
{
    const double complex curve[] = {I, controls[0] + I, controls[1], 1};
    const guint start = table->len;
    g_array_set_size(table, start + steps + 1);
    float *values = &g_array_index(table, float, start);
    values[0] = 1;
    double complex before = curve[0], after = bezier(curve, 1.0 / (steps + 2));
    for (int i = 1, sample = 1; i < steps; i++) {
        const double x = (double)i / steps;
        while (creal(after) < x && sample <= steps) {
            before = after;
            after = bezier(curve, ++sample / (steps + 2.0));
        }
        const double slope = cimag(after - before) / creal(after - before);
        values[i] = mt_clamp((float)(cimag(after) + slope * (x - creal(before))), 0, values[i - 1]);
    }
}

static gboolean has_room(const stamping *s)
{
    const double picture = MAX((double)s->piece->in.width * s->piece->in.height, 1e5);
    return s->tried <= MOST_STAMPS && s->pixels <= DEEPEST_OVERLAP * picture;
}

static void stamp(stamping *s, const brush *b, double weight)
{
    const int radius = (int)lround(b->radius), steps = LIQUIFY_STEPS * radius;
    liquify_stamp made = {
        .x = (int)lround(creal(b->centre)), .y = (int)lround(cimag(b->centre)), .radius = radius};
    const mt_rect seen = mt_rect_intersect(stamp_square(&made), mt_signal_frame(&s->piece->in));
    s->tried++;
    if (radius == 0 || mt_rect_is_empty(seen))
        return;
    s->pixels += (double)seen.width * seen.height;
    const double push = weight * b->strength / 2;
    if (b->type == PUSH)
        made.push =
            mt_vec2_of((float)(push * cos(b->direction)), (float)(push * sin(b->direction)));
    else
        made.swell = (float)((b->type == SHRINK ? -push : push) / radius);

    const gboolean is_like_last = s->stamps->len > 0 && lround(s->last.radius) == radius &&
                                  s->last.falloff[0] == b->falloff[0] &&
                                  s->last.falloff[1] == b->falloff[1];
    if (!is_like_last && s->falloffs->len + steps > MOST_FALLOFF_STEPS) {
        s->tried = MOST_STAMPS + 1;
        return;
    }
    if (!is_like_last)
        append_falloff(s->falloffs, steps, b->falloff);
    made.falloff = (int)s->falloffs->len - steps - 1;
    const mt_rect box = {(int)(creal(b->centre) - radius), (int)(cimag(b->centre) - radius),
                         2 * radius + 1, 2 * radius + 1};
    g_array_append_val(s->stamps, made);
    g_array_append_val(s->boxes, box);
    s->last = *b;
}

/* ---- Paths ---- */

static double complex place_of(const mt_piece *piece, const float on_sensor[2])
{
    const mt_point at = mt_piece_project(piece, (mt_point){on_sensor[0], on_sensor[1]});
    return CLAMP(at.x, -FARTHEST, FARTHEST) + I * CLAMP(at.y, -FARTHEST, FARTHEST);
}

static brush brush_of(const mt_piece *piece, const node *n)
{
    const double complex centre = place_of(piece, n->point);
    const double complex arrow = place_of(piece, n->strength) - centre;
    return (brush){.centre = centre,
                   .radius = cabs(place_of(piece, n->radius) - centre),
                   .strength = cabs(arrow),
                   .direction = carg(arrow),
                   .falloff = {n->control1, n->control2},
                   .type = n->warp_type};
}

/* The direction turns through "left" only if one of the two points up and to the left. */
static brush between(const brush *a, const brush *b, double complex centre, double t)
{
    const double from = a->direction + (a->direction < -G_PI_2 && b->direction > 0 ? 2 * G_PI : 0);
    const double to = b->direction + (b->direction < -G_PI_2 && a->direction > 0 ? 2 * G_PI : 0);
    return (brush){
        .centre = centre,
        .radius = mix(a->radius, b->radius, t),
        .strength = mix(a->strength, b->strength, t),
        .direction = mix(from, to, t),
        .falloff = {mix(a->falloff[0], b->falloff[0], t), mix(a->falloff[1], b->falloff[1], t)},
        .type = a->type};
}

/* Along the lines between some points, from the first up to but without the last. */
static void stroke(stamping *s, const brush *a, const brush *b, const double complex *points,
                   int count)
{
    double length = 0, passed = 0, next = 0;
    for (int i = 1; i < count; i++)
        length += cabs(points[i] - points[i - 1]);
    for (int i = 1; i < count; i++) {
        const double complex line = points[i] - points[i - 1];
        while (next < passed + cabs(line) && has_room(s)) {
            const brush here =
                between(a, b, points[i - 1] + line * (next - passed) / cabs(line), next / length);
            stamp(s, &here, SPACING);
            next += SPACING * MAX(here.radius, 0.5);
        }
        passed += cabs(line);
    }
}

static void join(stamping *s, const node *from, const node *to)
{
    const brush a = brush_of(s->piece, from), b = brush_of(s->piece, to);
    if (to->type == LINE) {
        stroke(s, &a, &b, (double complex[]){a.centre, b.centre}, 2);
        return;
    }
    const double complex curve[] = {a.centre, place_of(s->piece, to->ctrl1),
                                    place_of(s->piece, to->ctrl2), b.centre};
    double complex points[CURVE_POINTS];
    for (int i = 0; i < CURVE_POINTS; i++)
        points[i] = i + 1 < CURVE_POINTS ? bezier(curve, (double)i / CURVE_POINTS) : b.centre;
    stroke(s, &a, &b, points, CURVE_POINTS);
}

static gboolean is_sound(const node *n)
{
    const float controls =
        n->type == CURVE ? n->ctrl1[0] + n->ctrl1[1] + n->ctrl2[0] + n->ctrl2[1] : 0;
    return isfinite(n->point[0] + n->point[1] + n->strength[0] + n->strength[1] + n->radius[0] +
                    n->radius[1] + n->control1 + n->control2 + controls);
}

static gboolean stamp_nodes(stamping *s, const params *p, GError **error)
{
    for (const node *n = p->nodes; n < p->nodes + MOST_NODES && n->type != END_OF_LIST; n++) {
        const gboolean is_joined =
            (n->type == LINE || n->type == CURVE) && n->prev >= 0 && n->prev < MOST_NODES;
        if (!is_sound(n) || (is_joined && !is_sound(&p->nodes[n->prev])))
            return mt_fail(error, MT_ERROR_INPUT, "node %d has no number for a place",
                           (int)(n - p->nodes));
        if (is_joined) {
            join(s, &p->nodes[n->prev], n);
        } else if (n->type == START && n->next == -1) {
            const brush b = brush_of(s->piece, n);
            stamp(s, &b, n->status & IS_PART_OF_PATH ? SPACING : 1);
        }
    }
    return has_room(s) ||
           mt_fail(error, MT_ERROR_LIMIT,
                   "its paths are longer than %d radii, or cover the picture too many times",
                   (int)(MOST_STAMPS * SPACING));
}

static GArray *array_of(mt_piece *piece, guint size)
{
    return mt_piece_own(piece, g_array_new(FALSE, FALSE, size), (GDestroyNotify)g_array_unref);
}

gboolean stamps_init(stamps *self, mt_piece *piece, const params *p, GError **error)
{
    g_autoptr(GArray) falloffs = g_array_new(FALSE, TRUE, sizeof(float));
    stamping s = {.piece = piece,
                  .stamps = array_of(piece, sizeof(liquify_stamp)),
                  .boxes = array_of(piece, sizeof(mt_rect)),
                  .falloffs = falloffs};
    if (!stamp_nodes(&s, p, error))
        return FALSE;
    *self = (stamps){.list = (const liquify_stamp *)s.stamps->data,
                     .boxes = (const mt_rect *)s.boxes->data,
                     .count = (int)s.stamps->len};
    if (self->count > 0) {
        self->falloffs = mt_piece_table(piece, (mt_rect){0, 0, (int)falloffs->len, 1}, 1);
        memcpy(self->falloffs.data, falloffs->data, falloffs->len * sizeof(float));
    }
    return TRUE;
}
