#include "metol/filters/taps.h"

#include "metol/tile.h"

enum {
    RUN = 128, /* pixels */
    SHORT_RUN = 32,
};

mt_image mt_taps_new(mt_piece *piece, const mt_tap *taps, int count)
{
    const mt_image table = mt_piece_table(piece, (mt_rect){0, 0, count, 1}, 4);
    for (int i = 0; i < count; i++) {
        const mt_rgb place = {(float)taps[i].x, (float)taps[i].y, (float)taps[i].plane};
        mt_rgb_set(table, i, 0, place);
        mt_set(table, 3, i, 0, taps[i].weight);
    }
    return table;
}

/* The sums of taps_sum() for a few vectors, which stay in registers. The last run of a row overlaps
 * the one before, rather than leave vectors unfilled. */
MT_INLINE void sum_in_runs(mt_io io, int length)
{
    const mt_rect all = io.out.rect, lanes = {.width = length};
    for (int start = 0; start < all.width; start += length)
        MT_FOR_EACH_ROW (all, y) {
            const int x = all.x + MIN(start, all.width - length);
            float sums[RUN] = {0};
            for (int index = 0; index < io.aux.rect.width; index++) {
                const mt_tap tap = mt_tap_at(io.aux, index);
                MT_ONE_TAP_AT_A_TIME;
                MT_FOR_EACH_COLUMN (lanes, i)
                    sums[i] += taps_term(io.in, tap, x + i, y);
            }
            MT_FOR_EACH_COLUMN (lanes, i)
                mt_set(io.out, 0, x + i, y, sums[i]);
        }
}

void mt_taps_run(mt_tile *tile, mt_target target, mt_image taps, mt_image in, mt_image out)
{
    const mt_io io = {in, out, mt_tile_table(tile, taps)};
    if (target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, tile, taps_sum, &taps.rect.width, out.rect, io);
    else if (out.rect.width >= RUN)
        sum_in_runs(io, RUN);
    else if (out.rect.width >= SHORT_RUN)
        sum_in_runs(io, SHORT_RUN);
    else
        sum_in_runs(io, out.rect.width);
}
