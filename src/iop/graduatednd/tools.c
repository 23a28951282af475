/* Graduated density: its picker and its handles. The picture spans -1 to 1 both ways, and there the
 * filter's middle is a line with a normal that points to the dense side. */
#include "kernels/hsl.h"
#include "metol/piece.h"
#include "metol/reading.h"

#include "params.h"

enum {
    MIDDLE,
    LEFT_END,
    RIGHT_END,
    EDGE,
    HANDLES
};
#define ARM 0.6       /* from the middle to an end */
#define HARDEST 0.009 /* the share of the width that each per cent of hardness takes */

static void pick_tint(void *block, const mt_reading *reading)
{
    params *p = block;
    const mt_rgb hsl = mt_rgb_to_hsl(reading->mean);
    p->hue = hsl.r;
    p->saturation = hsl.g;
}

const mt_picker pickers[] = {
    {"tint", NULL, "Gives the filter an area's colour", pick_tint, .beside = "hue"},
    {0},
};

static mt_point normal_of(const params *p)
{
    const double angle = -p->rotation * G_PI / 180;
    return (mt_point){sin(angle), -cos(angle)};
}

/* From the middle of the filter: so far to the right along it, and so far to the dense side. */
static mt_point place_of(const params *p, double along, double beyond)
{
    const mt_point normal = normal_of(p);
    const double distance = 1 - p->offset / 50 + beyond;
    return (mt_point){distance * normal.x - along * normal.y,
                      distance * normal.y + along * normal.x};
}

static double height_of(const params *p, mt_point at)
{
    return at.x * normal_of(p).x + at.y * normal_of(p).y;
}

static mt_point in_pixels(const mt_piece *piece, mt_point at)
{
    return (mt_point){(at.x + 1) / 2 * piece->in.width, (at.y + 1) / 2 * piece->in.height};
}

/* From the middle to where the filter is clear. */
static double softest_reach(const mt_piece *piece)
{
    return hypot(piece->in.width, piece->in.height) / piece->in.height / 2;
}

static void sketch(const mt_piece *piece, const void *block, mt_sketch *sketch)
{
    const params *p = block;
    const double reach = softest_reach(piece) * (1 - HARDEST * p->hardness);
    const double lines[] = {0, -reach, reach};
    const mt_point places[] = {place_of(p, 0, 0), place_of(p, -ARM, 0), place_of(p, ARM, 0),
                               place_of(p, 0, -reach)};
    static const char *const purposes[] = {"position", "rotation", "rotation", "hardness"};
    sketch->handle_count = HANDLES;
    for (int i = 0; i < HANDLES; i++) {
        sketch->handles[i] = in_pixels(piece, places[i]);
        sketch->purposes[i] = purposes[i];
    }
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
        sketch->strokes[i] = (mt_stroke){2,
                                         {in_pixels(piece, place_of(p, -G_SQRT2, lines[i])),
                                          in_pixels(piece, place_of(p, G_SQRT2, lines[i]))}};
}

/* An end turns the line about the other. */
static void move(const mt_piece *piece, void *block, int handle, mt_point pixel)
{
    params *p = block;
    const mt_point to = {2 * pixel.x / piece->in.width - 1, 2 * pixel.y / piece->in.height - 1};
    if (handle == EDGE) {
        const double reach = fabs(height_of(p, to) - height_of(p, place_of(p, 0, 0)));
        p->hardness = (float)((1 - reach / softest_reach(piece)) / HARDEST);
        return;
    }
    if (handle != MIDDLE) {
        const mt_point left = handle == LEFT_END ? to : place_of(p, -ARM, 0);
        const mt_point right = handle == RIGHT_END ? to : place_of(p, ARM, 0);
        p->rotation = (float)(atan2(left.y - right.y, right.x - left.x) * 180 / G_PI);
    }
    p->offset = (float)(50 * (1 - height_of(p, to)));
}

const mt_handles_role handles = {.sketch = sketch, .move = move};
