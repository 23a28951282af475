#include "model/viewport.h"

#include <math.h>

enum {
    MARGIN = 14,
    GREATEST_FITTING_ZOOM = 4,
    STEPS_TO_DOUBLE = 2,
};

mt_scaling viewport_box(const Viewport *v)
{
    return (mt_scaling){MAX(v->width - 2 * MARGIN, 16) * v->density,
                        MAX(v->height - 2 * MARGIN, 16) * v->density, .draft = TRUE};
}

double viewport_fitting_zoom(const Viewport *v)
{
    const mt_scaling box = viewport_box(v);
    return fmin(
        fmin((double)box.max_width / v->full_width, (double)box.max_height / v->full_height),
        GREATEST_FITTING_ZOOM);
}

double viewport_zoom(const Viewport *v)
{
    return v->zoom > 0 ? v->zoom : viewport_fitting_zoom(v);
}

/* A picture that is larger than the view leaves no more than the margin bare. */
static double start_of(int view, double picture, double centre, int density)
{
    const double start = picture <= view - 2 * MARGIN + 1 ? (view - picture) / 2
                                                          : CLAMP(view / 2.0 - centre * picture,
                                                                  view - MARGIN - picture, MARGIN);
    return round(start * density) / density;
}

Area viewport_picture(const Viewport *v)
{
    const double scale = viewport_zoom(v) / v->density;
    const double width = MAX(v->full_width, 1) * scale, height = MAX(v->full_height, 1) * scale;
    return (Area){start_of(v->width, width, v->centre.x, v->density),
                  start_of(v->height, height, v->centre.y, v->density), width, height};
}

mt_point viewport_to_share(const Viewport *v, mt_point in_view)
{
    const Area picture = viewport_picture(v);
    return (mt_point){(in_view.x - picture.x) / picture.width,
                      (in_view.y - picture.y) / picture.height};
}

mt_point viewport_from_share(const Viewport *v, mt_point share)
{
    const Area picture = viewport_picture(v);
    return (mt_point){picture.x + share.x * picture.width, picture.y + share.y * picture.height};
}

Area viewport_visible(const Viewport *v)
{
    const mt_point first = viewport_to_share(v, (mt_point){0, 0});
    const mt_point last = viewport_to_share(v, (mt_point){v->width, v->height});
    const double left = MAX(first.x, 0), top = MAX(first.y, 0);
    return (Area){left, top, MIN(last.x, 1) - left, MIN(last.y, 1) - top};
}

static void put_under(Viewport *v, mt_point share, mt_point in_view)
{
    const Area picture = viewport_picture(v);
    v->centre = (mt_point){share.x + (v->width / 2.0 - in_view.x) / picture.width,
                           share.y + (v->height / 2.0 - in_view.y) / picture.height};
}

void viewport_zoom_to(Viewport *v, double zoom, mt_point pivot)
{
    const mt_point share = viewport_to_share(v, pivot);
    v->zoom = zoom > viewport_fitting_zoom(v) || zoom == 1 ? MIN(zoom, GREATEST_ZOOM) : 0;
    put_under(v, share, pivot);
}

void viewport_zoom_by(Viewport *v, int steps, mt_point pivot)
{
    const double now = log2(viewport_zoom(v)) * STEPS_TO_DOUBLE;
    const double rung = (steps > 0 ? floor(now + 0.2) : ceil(now - 0.2)) + steps;
    viewport_zoom_to(v, exp2(rung / STEPS_TO_DOUBLE), pivot);
}

void viewport_pan(Viewport *v, double right, double down)
{
    put_under(v, viewport_to_share(v, (mt_point){0, 0}), (mt_point){right, down});
}
