#include "metol/filters/placement.h"

enum {
    MARK_WIDTH,
    MARK_HEIGHT,
    PLACES = 9
};

const mt_choice mt_alignment_choices[] = {
    {"top_left", 0}, {"top", 1},         {"top_right", 2}, {"left", 3},         {"centre", 4},
    {"right", 5},    {"bottom_left", 6}, {"bottom", 7},    {"bottom_right", 8}, {0}};
const mt_choice mt_fit_choices[] = {
    {"image", MT_FIT_PICTURE, .label = "the picture"},
    {"larger_border", MT_FIT_LONGER_SIDE, .label = "its longer side"},
    {"smaller_border", MT_FIT_SHORTER_SIDE, .label = "its shorter side"},
    {"markerheight", MT_FIT_HEIGHT, .label = "its height"},
    {"advanced", MT_FIT_CHOSEN_SIDES, .label = "a chosen side"},
    {0},
};
const mt_choice mt_side_choices[] = {{"width", MT_SIDE_WIDTH},
                                     {"height", MT_SIDE_HEIGHT},
                                     {"larger", MT_SIDE_LONGER, .label = "longer"},
                                     {"smaller", MT_SIDE_SHORTER, .label = "shorter"},
                                     {0}};
const mt_choice mt_mark_side_choices[] = {{"width", MARK_WIDTH}, {"height", MARK_HEIGHT}, {0}};

static double side_of(mt_point size, int which)
{
    return which == MT_SIDE_WIDTH    ? size.x
           : which == MT_SIDE_HEIGHT ? size.y
           : which == MT_SIDE_LONGER ? MAX(size.x, size.y)
                                     : MIN(size.x, size.y);
}

/* At a size of 100 %. */
static double fitting_zoom(const mt_placement *p, mt_point picture, mt_point mark)
{
    switch (p->scale_base) {
    case MT_FIT_LONGER_SIDE:
        return side_of(picture, MT_SIDE_LONGER) / side_of(mark, MT_SIDE_LONGER);
    case MT_FIT_SHORTER_SIDE:
        return side_of(picture, MT_SIDE_SHORTER) / side_of(mark, MT_SIDE_LONGER);
    case MT_FIT_HEIGHT:
        return picture.y / mark.y;
    case MT_FIT_CHOSEN_SIDES:
        return side_of(picture, p->scale_img) / (p->scale_svg == MARK_WIDTH ? mark.x : mark.y);
    default:
        return mark.x > mark.y ? picture.x / mark.x : picture.y / mark.y;
    }
}

/* What the offsets are shares of. */
static mt_point offset_units(const mt_placement *p, mt_point picture)
{
    if (p->scale_base != MT_FIT_LONGER_SIDE && p->scale_base != MT_FIT_SHORTER_SIDE)
        return picture;
    const double side =
        side_of(picture, p->scale_base == MT_FIT_LONGER_SIDE ? MT_SIDE_LONGER : MT_SIDE_SHORTER);
    return (mt_point){side, side};
}

static mt_point turned(mt_point v, double angle)
{
    return (mt_point){v.x * cos(angle) - v.y * sin(angle), v.x * sin(angle) + v.y * cos(angle)};
}

/* It is the box around the turned mark that is aligned with the picture. */
static mt_point aligned_centre(int alignment, mt_point picture, mt_point half, double angle)
{
    if (alignment < 0 || alignment >= PLACES)
        return half;
    const double c = fabs(cos(angle)), s = fabs(sin(angle));
    const mt_point reach = {half.x * c + half.y * s, half.x * s + half.y * c};
    const int column = alignment % 3, row = alignment / 3;
    return (mt_point){reach.x + column * (picture.x / 2 - reach.x),
                      reach.y + row * (picture.y / 2 - reach.y)};
}

mt_pose mt_placement_pose(const mt_placement *placement, const mt_signal *picture, int mark_width,
                          int mark_height)
{
    const mt_point size = {picture->full_width * picture->scale,
                           picture->full_height * picture->scale};
    const mt_point mark = {MAX(mark_width, 1), MAX(mark_height, 1)};
    const double zoom = fitting_zoom(placement, size, mark) * placement->scale / 100;
    const double angle = -placement->rotate * G_PI / 180;
    const mt_point half = {mark.x * zoom / 2, mark.y * zoom / 2};
    const mt_point centre = aligned_centre(placement->alignment, size, half, angle);
    const mt_point units = offset_units(placement, size), to_centre = turned(half, angle);
    return (mt_pose){zoom,
                     angle,
                     {centre.x + placement->xoffset * units.x - to_centre.x,
                      centre.y + placement->yoffset * units.y - to_centre.y}};
}

mt_rect mt_pose_cover(const mt_pose *pose, const mt_signal *picture, mt_bounds part)
{
    enum {
        BLUR = 2 /* pixels by which sampling spreads an edge */
    };
    if (!(pose->zoom > 1e-9))
        return (mt_rect){0};
    mt_bounds b = MT_NOWHERE;
    for (int i = 0; i < 4; i++) {
        const mt_point v =
            turned((mt_point){i & 1 ? part.right : part.left, i & 2 ? part.bottom : part.top},
                   pose->angle);
        b = mt_bounds_hull(b, mt_bounds_around(pose->corner.x + pose->zoom * v.x,
                                               pose->corner.y + pose->zoom * v.y, BLUR));
    }
    const int width = picture->width, height = picture->height;
    const int x = (int)CLAMP(b.left, 0, width), y = (int)CLAMP(b.top, 0, height);
    return (mt_rect){x, y, (int)CLAMP(b.right, 0, width) - x, (int)CLAMP(b.bottom, 0, height) - y};
}
