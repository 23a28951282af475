#include "edit/shapes_legacy.h"

#include "metol/photo.h"

enum {
    FIRST_UNTURNED = 2, /* before it, positions were those of the upright picture */
    FIRST_UNCROPPED,    /* and before this, of the sensor without its margins */
    FIRST_PROPORTIONAL,
    FIRST_CURVED,
    FIRST_SIGMOID,
};

gsize mt_shape_old_size(mt_shape_kind kind, int version)
{
    if (kind == MT_SHAPE_ELLIPSE && version < FIRST_PROPORTIONAL)
        return offsetof(mt_ellipse, proportional);
    if (kind == MT_SHAPE_GRADIENT && version < FIRST_SIGMOID)
        return version < FIRST_CURVED ? offsetof(mt_gradient, curvature)
                                      : offsetof(mt_gradient, state);
    return G_MAXSIZE;
}

static void lift_position(float xy[2], mt_orientation turn, const mt_photo *photo)
{
    const gboolean swaps = (turn & MT_SWAP_XY) != 0;
    const float x = turn & MT_FLIP_X ? 1 - xy[swaps ? 1 : 0] : xy[swaps ? 1 : 0];
    const float y = turn & MT_FLIP_Y ? 1 - xy[swaps ? 0 : 1] : xy[swaps ? 0 : 1];
    const mt_rect part = photo->usable;
    xy[0] = (x * (float)part.width + (float)part.x) / (float)photo->pixels.width;
    xy[1] = (y * (float)part.height + (float)part.y) / (float)photo->pixels.height;
}

static void lift_lengths(float *lengths, int count, const mt_photo *photo)
{
    for (int i = 0; i < count; i++)
        lengths[i] *= (float)MIN(photo->usable.width, photo->usable.height) /
                      (float)MIN(photo->pixels.width, photo->pixels.height);
}

static void lift_node(float *corner, float *before, float *after, float *borders,
                      mt_orientation turn, const mt_photo *photo)
{
    lift_position(corner, turn, photo);
    lift_position(before, turn, photo);
    lift_position(after, turn, photo);
    lift_lengths(borders, 2, photo);
}

static void lift_point(mt_shape *shape, int i, mt_orientation turn, const mt_photo *photo)
{
    static const float angles[8] = {[MT_FLIP_X | MT_FLIP_Y] = 180,
                                    [MT_SWAP_XY | MT_FLIP_X] = 90,
                                    [MT_SWAP_XY | MT_FLIP_Y] = -90};
    if (shape->kind == MT_SHAPE_CIRCLE) {
        lift_position(shape->circle[i].center, turn, photo);
        lift_lengths(&shape->circle[i].radius, 1, photo);
        lift_lengths(&shape->circle[i].border, 1, photo);
    } else if (shape->kind == MT_SHAPE_ELLIPSE) {
        mt_ellipse *ellipse = &shape->ellipse[i];
        const mt_ellipse old = *ellipse;
        for (int axis = 0; axis < 2 && (turn & MT_SWAP_XY); axis++)
            ellipse->radius[axis] = old.radius[1 - axis];
        lift_position(ellipse->center, turn, photo);
        lift_lengths(ellipse->radius, 2, photo);
        lift_lengths(&ellipse->border, 1, photo);
    } else if (shape->kind == MT_SHAPE_GRADIENT) {
        lift_position(shape->gradient[i].anchor, turn, photo);
        shape->gradient[i].rotation -= angles[turn];
    } else if (shape->kind == MT_SHAPE_PATH) {
        mt_path_node *node = &shape->path[i];
        lift_node(node->corner, node->ctrl1, node->ctrl2, node->border, turn, photo);
    } else if (shape->kind == MT_SHAPE_BRUSH) {
        mt_brush_node *node = &shape->brush[i];
        lift_node(node->corner, node->ctrl1, node->ctrl2, node->border, turn, photo);
    }
}

void mt_shape_lift(mt_shape *shape, int version, const mt_photo *photo)
{
    const mt_orientation turn = version < FIRST_UNTURNED ? photo->orientation : 0;
    if (version < FIRST_UNCROPPED && shape->use == MT_USE_CLONE)
        lift_position(shape->source, turn, photo);
    for (int i = 0; i < shape->count; i++) {
        if (version < FIRST_UNCROPPED)
            lift_point(shape, i, turn, photo);
        if (shape->kind == MT_SHAPE_ELLIPSE && version < FIRST_PROPORTIONAL)
            shape->ellipse[i].proportional = FALSE;
        if (shape->kind == MT_SHAPE_GRADIENT && version < FIRST_CURVED)
            shape->gradient[i].curvature = 0;
        if (shape->kind == MT_SHAPE_GRADIENT && version < FIRST_SIGMOID)
            shape->gradient[i].state = 1;
    }
}
