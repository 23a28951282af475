/* AgX's curve, from stops to a gamma-encoded value: a line through a pivot, with two bends. */
#include "metol/response.h"

#include "params.h"

#define TINY 1e-6

/* A toe or a shoulder, seen from where it leaves the line. */
typedef struct {
    double start;     /* along x, from the pivot */
    double run, rise; /* from there to the end of the range */
    double power, scale;
} bend;

typedef struct {
    const params *p;
    double gamma, pivot_x, pivot_y, slope;
    double black, white;
    bend toe, shoulder;
    mt_peak peak;
} curve;

static bend bend_new(double run, double rise, double slope, double straight_share, double power)
{
    const double start = MIN(rise * straight_share / slope, run - TINY);
    bend b = {start, run - start, MAX(rise - slope * start, TINY), MAX(power, 0.01)};
    const double slack = pow(b.rise, -b.power) - pow(slope * b.run, -b.power);
    b.scale = MIN(pow(MAX(slack, TINY), -1 / b.power), 1e9);
    return b;
}

/* The rise at a distance from the pivot. Where the line is too flat to reach the end, no sigmoid
 * can, and a power function bends the other way. */
static double bend_at(const bend *b, double slope, double distance)
{
    const double along = distance - b->start, straight = slope * b->start;
    if (along <= 0)
        return slope * distance;
    if (b->rise > slope * b->run)
        return straight + b->rise * (1 - pow(MAX(1 - along / b->run, 0), slope * b->run / b->rise));
    return straight +
           slope * along / pow(1 + pow(slope * along / b->scale, b->power), 1 / b->power);
}

static double pivot_x(const params *p)
{
    return CLAMP(p->curve_pivot_x, TINY, 1 - TINY);
}

double curve_gamma(const params *p)
{
    const double grey = p->curve_pivot_y_linear_output;
    return p->auto_gamma && grey > 0 ? log(grey) / log(pivot_x(p)) : p->curve_gamma;
}

/* Of linear light against the curve's value, where that light is `grey`. */
static double gamma_slope(double grey, double gamma)
{
    return gamma * pow(MAX(pow(grey, 1 / gamma), TINY), gamma - 1);
}

/* The contrast means the same in stops and in linear light, whatever the range and the gamma. */
static curve curve_new(const params *p)
{
    const double black = p->curve_target_display_black_ratio;
    const double white = p->curve_target_display_white_ratio;
    const double grey = CLAMP(p->curve_pivot_y_linear_output, black, white), gamma = curve_gamma(p);
    const double stops = p->range_white_relative_ev - p->range_black_relative_ev;
    curve c = {p,
               gamma,
               pivot_x(p),
               pow(grey, 1 / gamma),
               p->curve_contrast_around_pivot * stops / 16.5 * gamma_slope(grey, 2.2) /
                   gamma_slope(grey, gamma),
               pow(black, 1 / gamma),
               pow(white, 1 / gamma)};
    c.toe = bend_new(c.pivot_x, c.pivot_y - c.black, c.slope, p->curve_linear_ratio_below_pivot,
                     p->curve_toe_power);
    c.shoulder = bend_new(1 - c.pivot_x, c.white - c.pivot_y, c.slope,
                          p->curve_linear_ratio_above_pivot, p->curve_shoulder_power);
    return c;
}

static double look(const params *p, double value)
{
    const double brightness = MAX(p->look_brightness, TINY);
    const double lifted = p->look_slope * (value + p->look_lift) / MAX(1 + p->look_lift, TINY);
    return lifted > 0 ? pow(lifted, 1 / (brightness < 1 ? sqrt(brightness) : brightness)) : lifted;
}

static double value_at(const curve *c, double x)
{
    const double distance = CLAMP(x, 0, 1) - c->pivot_x;
    const double y = c->pivot_y + (distance < 0 ? -bend_at(&c->toe, c->slope, -distance)
                                                : bend_at(&c->shoulder, c->slope, distance));
    return fmin(fmax(y, c->black), c->white);
}

double curve_at(const params *p, double x)
{
    const curve c = curve_new(p);
    return value_at(&c, x);
}

static double response(const void *data, double light)
{
    const curve *c = data;
    const params *p = c->p;
    const double x = (log2(MAX(light / 0.18, TINY)) - p->range_black_relative_ev) /
                     (p->range_white_relative_ev - p->range_black_relative_ev);
    const double value = look(p, value_at(c, x));
    const double shown = pow(MAX(value, 0), c->gamma), raised = mt_peak_at(&c->peak, shown);
    if (p->look_saturation == 1)
        return raised;
    return raised > shown ? pow(raised, 1 / c->gamma) : value;
}

void curve_tabulate(const params *p, mt_peak peak, mt_image table)
{
    curve c = curve_new(p);
    c.peak = peak;
    mt_response_fill(table, 0, response, &c);
}
