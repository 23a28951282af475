#include "curve.h"

#define MARGIN 0.01 /* of the display's range, which the line leaves to each bend */

static point on_line(const curve *c, double x)
{
    return (point){x, c->grey.y + c->slope * (x - c->grey.x)};
}

/* How far the line may go from grey, up or down. */
static double headroom(const curve *c, point end)
{
    return fabs(end.y - c->grey.y) - MARGIN * (c->white.y - c->black.y);
}

/* Since 2021 the contrast means the same whatever the range and the hardness. */
static double slope_per_contrast(const curve *c, const params *p)
{
    return scene_stops(p) / 8 / (p->output_power * pow(c->grey.y, p->output_power - 1));
}

static void place_old_line(curve *c, const params *p)
{
    const double latitude = p->latitude / 100.0;
    c->slope = CLAMP(p->contrast, 1.00001, 6);
    const double centre = c->grey.x - 2 * latitude * p->balance / 100 / hypot(c->slope, 1);
    c->toe = on_line(c, centre - latitude * c->grey.x);
    c->shoulder = on_line(c, centre + latitude * (1 - c->grey.x));
}

static void place_line(curve *c, const params *p)
{
    const double steepest_chord =
        MAX((c->white.y - c->grey.y) / (1 - c->grey.x), (c->grey.y - c->black.y) / c->grey.x);
    const double least = MAX(steepest_chord, 1) + MARGIN, latitude = p->latitude / 100.0;
    c->slope = CLAMP(p->contrast * slope_per_contrast(c, p), least, 100);
    const double below = headroom(c, c->black) / c->slope, above = headroom(c, c->white) / c->slope;
    const double shift = 2 * p->balance / 100 * latitude * (p->balance > 0 ? above : below);
    c->toe = on_line(c, c->grey.x - MIN(latitude * below + shift, below));
    c->shoulder = on_line(c, c->grey.x + MIN(latitude * above - shift, above));
}

curve curve_new(const params *p)
{
    const double root = 1.0 / p->output_power,
                 end_root = p->spline_version == SPLINE_2019 ? 1 : root;
    const double grey = CLAMP(p->grey_point_target, p->black_point_target, p->white_point_target);
    curve c = {
        .black = {0, pow(MIN(p->black_point_target, p->grey_point_target) / 100.0, end_root)},
        .grey = {-p->black_point_source / scene_stops(p),
                 pow(p->custom_grey ? grey / 100 : MIDDLE_GREY, root)},
        .white = {1, pow(MAX(p->white_point_target, p->grey_point_target) / 100.0, end_root)},
        .toe_bend = p->shadows,
        .shoulder_bend = p->highlights,
    };
    if (p->spline_version == SPLINE_2021)
        place_line(&c, p);
    else
        place_old_line(&c, p);
    return c;
}

/* A bend leaves the line at `from` without curvature, and ends at `to`. In its own units it goes
 * from (0, 0) to (1, 1), and starts with slope k. The hard one ends level; the safe one is
 * rational, and cannot overshoot. */
static double bend_at(int kind, point from, point to, double slope, double x)
{
    const double t = (x - from.x) / (to.x - from.x), k = slope * (to.x - from.x) / (to.y - from.y);
    double rise = k * t + (1 - k) * t * t * t;
    if (kind == BEND_HARD) {
        rise += (3 - 2 * k) * t * t * t * (1 - t);
    } else if (kind == BEND_SAFE) {
        const double bow = (k - 1 + sqrt(MAX((k + 1) * (k + 1) - 4, 0))) / 2;
        const double along = t * (1 + bow * t), half = (1 + bow) / (k * (1 + bow) - 1);
        rise = k * half * along / (along + half);
    }
    return from.y + rise * (to.y - from.y);
}

double curve_at(const curve *c, double place)
{
    if (place < c->toe.x)
        return bend_at(c->toe_bend, c->toe, c->black, c->slope, place);
    if (place > c->shoulder.x)
        return bend_at(c->shoulder_bend, c->shoulder, c->white, c->slope, place);
    return on_line(c, place).y;
}

void curve_modernise(params *p)
{
    if (p->spline_version != SPLINE_2019 && p->spline_version != SPLINE_2020)
        return;
    const curve c = curve_new(p);
    const double room_below = headroom(&c, c.black), room_above = headroom(&c, c.white);
    const double below = MIN(MAX(c.grey.y - c.toe.y, 0), room_below);
    const double above = MIN(MAX(c.shoulder.y - c.grey.y, 0), room_above);
    const double latitude = CLAMP((below + above) / (room_below + room_above), 0, 0.99);
    const double balance = above < latitude * room_above
                               ? 1 - above / MAX(latitude * room_above, 1e-5)
                               : below / MAX(latitude * room_below, 1e-5) - 1;
    if (p->spline_version == SPLINE_2019) {
        p->black_point_target = (float)(100 * pow(c.black.y, p->output_power));
        p->white_point_target = (float)(100 * pow(c.white.y, p->output_power));
    }
    p->latitude = (float)(100 * latitude);
    p->balance = (float)CLAMP(50 * balance, -50, 50);
    p->contrast = (float)(c.slope / slope_per_contrast(&c, p));
    p->spline_version = SPLINE_2021;
}
