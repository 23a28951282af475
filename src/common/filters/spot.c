#include "metol/filters/spot.h"

#include "metol/piece.h"

mt_point mt_spot_project(const mt_piece *piece, const float position[2])
{
    const mt_pixels *sensor = &piece->photo->pixels;
    return mt_piece_project(
        piece, (mt_point){position[0] * (float)sensor->width, position[1] * (float)sensor->height});
}

static int whole(double position)
{
    return (int)fmin(fmax(position, -MT_MAX_SIDE), MT_MAX_SIDE);
}

static mt_bounds projected(const mt_piece *piece, mt_bounds b)
{
    mt_bounds box = MT_NOWHERE;
    for (int row = 0; row <= 2; row++)
        for (int column = 0; column <= 2; column++) {
            const mt_point at =
                mt_piece_project(piece, (mt_point){b.left + (b.right - b.left) * column / 2,
                                                   b.top + (b.bottom - b.top) * row / 2});
            box = mt_bounds_hull(box, mt_bounds_around(at.x, at.y, 0));
        }
    return box;
}

gboolean mt_spot_init(mt_spot *spot, mt_piece *piece, const mt_shape *shape)
{
    *spot = (mt_spot){0};
    if (shape->kind == MT_SHAPE_GROUP || shape->kind == MT_SHAPE_GRADIENT || shape->count == 0)
        return FALSE;
    mt_bounds b;
    int margin = 0;
    if (shape->kind == MT_SHAPE_PATH || shape->kind == MT_SHAPE_BRUSH) {
        spot->rays = mt_rays_new(piece, shape, &b);
        margin = 2;
    } else {
        spot->figure = mt_figure_new(piece, shape, MT_FIGURE_SPOT);
        b = projected(piece, spot->figure->bounds);
    }
    /* Every kind of point begins with its position. */
    const mt_point to = mt_spot_project(piece, shape->points),
                   from = mt_spot_project(piece, shape->source);
    spot->shift = (mt_point){to.x - from.x, to.y - from.y};
    spot->dx = whole(spot->shift.x);
    spot->dy = whole(spot->shift.y);
    const int width = whole(b.right - b.left + 2 * margin),
              height = whole(b.bottom - b.top + 2 * margin);
    const mt_point corner = {b.left - margin, b.top - margin};
    spot->box = (mt_rect){whole(corner.x), whole(corner.y), width, height};
    spot->source_box =
        (mt_rect){whole(corner.x - spot->shift.x), whole(corner.y - spot->shift.y), width, height};
    return TRUE;
}

mt_rect mt_spot_with_source(const mt_spot *spot, const mt_piece *piece, mt_rect area)
{
    const mt_rect frame = mt_signal_frame(&piece->in);
    return mt_rect_intersect(mt_rect_intersect(area, frame),
                             (mt_rect){spot->dx, spot->dy, frame.width, frame.height});
}
