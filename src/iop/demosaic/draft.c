#include "draft.h"

#include "metol/tile.h"

#include "kernels/draft.h"

static draft_args args_for(const mt_cfa *cfa)
{
    draft_args args = {0};
    for (int site = 0; site < 4; site++) {
        const int colour = mt_cfa_colour(cfa, site & 1, site >> 1);
        args.shares[site] =
            mt_rgb_of(colour == 0 ? 1 : 0, colour == 1 ? 0.5f : 0, colour == 2 ? 1 : 0);
    }
    const xtrans_args cell = xtrans_args_for(cfa);
    const int across = xtrans_cell(cell.x), down = xtrans_cell(cell.y);
    args.x = cell.x - 3 * across;
    args.y = cell.y - 3 * down;
    args.parity = across + down;
    return args;
}

mt_rect draft_input(const mt_cfa *cfa, mt_rect out)
{
    const int factor = draft_factor(cfa);
    return mt_rect_grow(
        (mt_rect){factor * out.x, factor * out.y, factor * out.width, factor * out.height}, 3, 3);
}

void draft_run(mt_tile *tile, mt_target target)
{
    const mt_cfa *cfa = &tile->piece->in.cfa;
    const draft_args args = args_for(cfa);
    const mt_rect area = tile->out.rect;
    if (cfa->period != 2) {
        MT_RUN(target, tile, draft_xtrans, &args, area, mt_tile_io(tile, MT_NO_IMAGE));
        return;
    }
    const mt_rect wide = {2 * area.x - 3, area.y, 2 * area.width + 6, area.height};
    const mt_image odd_rows = mt_tile_scratch(tile, wide, 1);
    MT_RUN(target, tile, draft_odd_rows, &args, wide, (mt_io){tile->in, odd_rows});
    MT_RUN(target, tile, draft_bayer, &args, area, mt_tile_io(tile, odd_rows));
}
