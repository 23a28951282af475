#include "metol/filters/canvas.h"

#include "metol/filters/planes.h"

void mt_canvas_commit(mt_piece *piece, const int size[2], const float shares[2],
                      const float colour[3])
{
    mt_canvas *canvas = piece->data;
    const int full[] = {piece->in.full_width, piece->in.full_height};
    const float scale = (float)piece->in.scale;
    int before[2], shown[] = {piece->in.width, piece->in.height};
    for (int i = 0; i < 2; i++) {
        const float room = ceilf((float)(size[i] - full[i]) * scale);
        before[i] = (int)(room * shares[i]);
        canvas->after[i] = (int)room - before[i];
        /* Of a scaled picture, the canvas covers a last pixel that is not whole. */
        if (canvas->after[i] > 0)
            shown[i] = CLAMP((int)((float)full[i] * scale), 1, shown[i]);
    }
    canvas->picture = (mt_rect){before[0], before[1], shown[0], shown[1]};
    memcpy(canvas->colour, colour, sizeof canvas->colour);
    piece->out.full_width = size[0];
    piece->out.full_height = size[1];
    piece->out.width = (int)ceil(size[0] * piece->in.scale);
    piece->out.height = (int)ceil(size[1] * piece->in.scale);
    piece->footprint = MT_FOOTPRINT_WARP;
}

mt_rect mt_canvas_input(const mt_piece *piece, mt_rect out)
{
    const mt_rect picture = ((const mt_canvas *)piece->data)->picture;
    const mt_rect part = mt_rect_intersect(out, picture);
    if (mt_rect_is_empty(part))
        return (mt_rect){0, 0, 1, 1};
    return (mt_rect){part.x - picture.x, part.y - picture.y, part.width, part.height};
}

void mt_canvas_trace(const mt_piece *piece, mt_point *points, gsize count)
{
    const mt_rect picture = ((const mt_canvas *)piece->data)->picture;
    for (gsize i = 0; i < count; i++)
        points[i] = (mt_point){points[i].x - picture.x, points[i].y - picture.y};
}

void mt_canvas_fill(mt_tile *tile, mt_target target)
{
    const mt_canvas *canvas = tile->piece->data;
    for (int c = 0; c < 3; c++)
        mt_fill_around(tile, target, mt_image_planes(tile->out, c, 1), canvas->picture,
                       canvas->colour[c]);
}

void mt_canvas_paste(mt_tile *tile, mt_target target)
{
    const mt_canvas *canvas = tile->piece->data;
    const mt_rect part = mt_rect_intersect(tile->out.rect, canvas->picture);
    mt_copy(tile, target, mt_image_move(tile->in, part), mt_image_crop(tile->out, part), 1);
}
