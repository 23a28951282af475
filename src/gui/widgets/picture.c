#include "widgets/picture.h"

#include <math.h>

cairo_rectangle_t picture_place(cairo_surface_t *picture, cairo_rectangle_t room, int density)
{
    double width = cairo_image_surface_get_width(picture),
           height = cairo_image_surface_get_height(picture);
    const double scale = density * fmin(room.width / width, room.height / height);
    if (fabs(scale - 1) * fmax(width, height) > 2) {
        width = fmax(round(scale * width), 1);
        height = fmax(round(scale * height), 1);
    }
    return (cairo_rectangle_t){round(density * (room.x + room.width / 2) - width / 2) / density,
                               round(density * (room.y + room.height / 2) - height / 2) / density,
                               width / density, height / density};
}

void picture_draw(cairo_t *cr, cairo_surface_t *picture, cairo_rectangle_t room, int density,
                  double alpha)
{
    const cairo_rectangle_t place = picture_place(picture, room, density);
    cairo_save(cr);
    cairo_rectangle(cr, place.x, place.y, place.width, place.height);
    cairo_clip(cr);
    cairo_translate(cr, place.x, place.y);
    cairo_scale(cr, place.width / cairo_image_surface_get_width(picture),
                place.height / cairo_image_surface_get_height(picture));
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint_with_alpha(cr, alpha);
    cairo_restore(cr);
}
