#include "sliding.h"

/* A grey picture is read as three equal planes. */
static mt_image as_rgb(mt_image image)
{
    image.layout.plane *= image.layout.planes == 3;
    return image;
}

void sliding_run(mt_tile *tile, mt_target target, const sliding_args *args)
{
    const mt_rect known = mt_tile_picture(tile).rect, out = tile->out.rect;
    const mt_image in = as_rgb(tile->in);
    const mt_image bins =
        mt_tile_scratch(tile, (mt_rect){known.y, known.x, known.height, known.width}, 1);
    const mt_image ranks = mt_tile_scratch(tile, out, 1);
    const mt_rect runs = {0, out.y, (out.width + SLIDING_RUN - 1) / SLIDING_RUN, out.height};
    tile->program = "kernels/sliding.cl";
    MT_RUN(target, tile, sliding_bin, args, known, (mt_io){in, bins});
    MT_RUN(target, tile, sliding_equalise, args, runs, (mt_io){.out = ranks, .aux = bins});
    MT_RUN(target, tile, sliding_recolour, args, out, (mt_io){in, as_rgb(tile->out), ranks});
}
