/* Reconstruct colour; kernels/colour_ratios.h explains it. A walk may carry a ratio across the
 * whole picture, which is therefore one tile. */
#include "metol/filters/planes.h"

#include "kernels/colour_ratios.h"
#include "sparse.h"

enum {
    STRIP = 64 /* lines that one thread takes at a time */
};

static gboolean has_clipped(mt_io io, const walk_args *a, mt_rect lines)
{
    return any_reaches(io.in, 0, lines, mt_least(a->clip) - WALK_LEAST_SIGNAL);
}

static void walk_rows(mt_io io, const walk_args *a)
{
#pragma omp parallel for schedule(dynamic, STRIP)
    MT_FOR_EACH_ROW (a->area, y)
        if (has_clipped(io, a, mt_rect_row(a->area, y)))
            walk_line(io, a, 0, y);
}

/* Neighbouring columns advance together, so that they share the cache's lines. */
static void walk_columns(mt_io io, const walk_args *a)
{
    const mt_rect area = a->area;
#pragma omp parallel for schedule(dynamic)
    for (int left = area.x; left < area.x + area.width; left += STRIP) {
        const mt_rect strip = mt_rect_intersect(area, (mt_rect){left, area.y, STRIP, area.height});
        if (!has_clipped(io, a, strip))
            continue;
        mt_rgb ratios[STRIP];
        for (int i = 0; i < STRIP; i++)
            ratios[i] = WALK_FIRST_RATIOS;
        for (int step = 0; step < area.height; step++)
            for (int i = 0; i < strip.width; i++)
                ratios[i] = walk_visit(io, a, ratios[i], left + i,
                                       walk_place(area.y, area.height, a->dy, step));
    }
}

/* As in darktable, the walks start at the edges of what an export shows. */
void colour_ratios_process(mt_tile *tile, mt_target target)
{
    const highlights_args *levels = &((const highlights_data *)tile->piece->data)->args;
    const mt_image in = mt_tile_picture(tile);
    const gboolean is_whole =
        tile->out.rect.width == in.rect.width && tile->out.rect.height == in.rect.height;
    const mt_io io = {in, is_whole ? tile->out : mt_tile_scratch(tile, in.rect, 1)};
    const mt_rect area =
        mt_rect_grow(mt_rect_intersect(tile->piece->exported, io.out.rect), -1, -1);
    tile->program = "kernels/colour_ratios.cl";
    mt_limit(tile, target, io.in, io.out, -G_MAXFLOAT,
             levels->cfa.period == 2 ? G_MAXFLOAT : mt_greatest(levels->clip));
    for (int walk = 0; walk < 4 && !mt_rect_is_empty(area); walk++) {
        const int direction = walk & 1 ? -1 : 1, is_down = walk >> 1;
        const walk_args a = {.cfa = levels->cfa,
                             .clip = levels->clip,
                             .area = area,
                             .dx = is_down ? 0 : direction,
                             .dy = is_down ? direction : 0};
        const mt_rect starts = {area.x, area.y, is_down ? area.width : 1,
                                is_down ? 1 : area.height};
        if (target == MT_ON_DEVICE)
            MT_RUN(target, tile, walk_line, &a, starts, io);
        else
            (is_down ? walk_columns : walk_rows)(io, &a);
    }
    if (!is_whole)
        mt_copy(tile, target, io.out, tile->out, 1);
}
