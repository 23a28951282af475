/* Watermark: its picker, its handles and its files. */
#include "metol/reading.h"

#include "mark.h"

enum {
    CENTRE,
    CORNER,
    TURN,
    HANDLES
};

static void pick_colour(void *block, const mt_reading *reading)
{
    for (int c = 0; c < 3; c++)
        ((params *)block)->color[c] = mt_clamp(mt_channel(reading->mean, c), 0, 1);
}

const mt_picker pickers[] = {
    {"colour", NULL, "Gives the text an area's colour", pick_colour, .beside = "color"},
    {0},
};

const mt_files_role files = {
    .field = "filename", .extensions = MT_LIST(".svg", ".png"), .list_folders = mark_list_folders};

/* A place in shares of the mark. */
static mt_point place_of(const mt_piece *piece, const mt_placement *placement, double x, double y)
{
    const mark *m = mark_of(piece);
    const mt_pose pose = mt_placement_pose(placement, &piece->in, m->width, m->height);
    const double across = (m->corner.x + x * m->width) * pose.zoom,
                 down = (m->corner.y + y * m->height) * pose.zoom;
    return (mt_point){pose.corner.x + across * cos(pose.angle) - down * sin(pose.angle),
                      pose.corner.y + across * sin(pose.angle) + down * cos(pose.angle)};
}

static void sketch(const mt_piece *piece, const void *block, mt_sketch *sketch)
{
    const mt_placement *p = block;
    if (mark_of(piece)->width == 0)
        return;
    *sketch = (mt_sketch){
        .handle_count = HANDLES,
        .handles = {place_of(piece, p, 0.5, 0.5), place_of(piece, p, 1, 1),
                    place_of(piece, p, 0, 0.5)},
        .purposes = {"position", "size", "rotation"},
        .strokes = {{5,
                     {place_of(piece, p, 0, 0), place_of(piece, p, 1, 0), place_of(piece, p, 1, 1),
                      place_of(piece, p, 0, 1), place_of(piece, p, 0, 0)}}},
    };
}

/* The offsets move the mark evenly, so one trial tells how far. */
static void put_centre(const mt_piece *piece, mt_placement *p, mt_point to)
{
    mt_placement trial = *p;
    trial.xoffset += 1;
    trial.yoffset += 1;
    const mt_point now = place_of(piece, p, 0.5, 0.5), then = place_of(piece, &trial, 0.5, 0.5);
    p->xoffset += (float)((to.x - now.x) / (then.x - now.x));
    p->yoffset += (float)((to.y - now.y) / (then.y - now.y));
}

/* It grows and turns about its centre. */
static void move(const mt_piece *piece, void *block, int handle, mt_point to)
{
    mt_placement *p = block;
    const mt_point centre = place_of(piece, p, 0.5, 0.5), corner = place_of(piece, p, 1, 1);
    if (handle == CORNER)
        p->scale *= (float)(MAX(hypot(to.x - centre.x, to.y - centre.y), 2) /
                            MAX(hypot(corner.x - centre.x, corner.y - centre.y), 1e-3));
    if (handle == TURN)
        p->rotate = (float)round(atan2(to.y - centre.y, centre.x - to.x) * 180 / G_PI);
    put_centre(piece, p, handle == CENTRE ? to : centre);
}

const mt_handles_role handles = {.sketch = sketch, .move = move};
