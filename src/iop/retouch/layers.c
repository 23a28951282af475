#include "layers.h"

#include "metol/filters/planes.h"
#include "metol/tile.h"

#include "heal.h"
#include "retouch.h"

static int step_of(const layer *self, int blur)
{
    return (int)lround(ldexp(self->zoom, blur));
}

int layer_reach(const layer *self)
{
    int reach = 0;
    for (int blur = 0; blur < MAX(self->finer, self->coarser); blur++)
        reach += step_of(self, blur);
    return reach;
}

static void smooth(mt_tile *tile, mt_target target, int step, mt_image plane, mt_image spare)
{
    const mt_rect all = plane.rect;
    const mt_io down = {plane, spare}, across = {spare, plane};
    const int side = MIN(step, (all.width + 1) / 2);
    const mt_rect sides[] = {{all.x, all.y, side, all.height},
                             {all.x + all.width - side, all.y, side, all.height}};
    MT_RUN(target, tile, retouch_hat_down, &step, all, down);
    if (all.width > 2 * step)
        MT_RUN(target, tile, retouch_hat_across, &step, mt_rect_grow(all, -step, 0), across);
    for (gsize i = 0; i < G_N_ELEMENTS(sides) && side > 0; i++)
        MT_RUN(target, tile, retouch_hat_at_sides, &step, sides[i], across);
}

void layer_extract(mt_tile *tile, mt_target target, const layer *self, mt_image image)
{
    const mt_image scratch = mt_tile_scratch(tile, image.rect, 2);
    const mt_image spare = mt_image_planes(scratch, 0, 1), coarser = mt_image_planes(scratch, 1, 1);
    for (int c = 0; c < image.layout.planes; c++) {
        const mt_image plane = mt_image_planes(image, c, 1);
        for (int blur = 0; blur < self->finer; blur++)
            smooth(tile, target, step_of(self, blur), plane, spare);
        if (self->coarser == 0)
            continue;
        mt_copy(tile, target, plane, coarser, 1);
        for (int blur = self->finer; blur < self->coarser; blur++)
            smooth(tile, target, step_of(self, blur), coarser, spare);
        retouch_accumulate(tile, target, coarser, plane, -1);
    }
    mt_tile_release(tile, scratch);
}
