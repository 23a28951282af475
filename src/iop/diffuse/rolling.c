/* An iteration on the CPU. A thread takes a block, and runs stages that follow each other down it:
 * the first takes the input, one for each scale splits a band off, and then one for each adds that
 * band again. Each keeps only the rows that later ones still need, so all stay in the cache. */
#include <omp.h>

#include "metol/filters/wavelets.h"

#include "scales.h"

enum {
    BLOCK_WIDTH = 1024,
    BLOCK_HEIGHT = 1024,
};

typedef struct {
    mt_tile *tile;
    const diffusion *d;
    /* Each is the input of its scale's split or step. The last blur is the first sum. */
    mt_ring blurs[MOST_ROLLED_SCALES + 1], bands[MOST_ROLLED_SCALES], sums[MOST_ROLLED_SCALES];
    mt_ring columns; /* between the two passes of a blur */
    mt_image out;
} block;

/* ---- Rings ---- */

/* How many rows a scale's step is behind the input. */
static int step_lag(int scales, int scale)
{
    return 3 * step_reach(scales) - step_reach(scale);
}

static int blur_rows(int scale)
{
    return (4 << scale) + 1;
}

/* A band waits for all coarser scales. */
static int band_rows(int scales, int scale)
{
    return step_lag(scales, scale) + (1 << scale) - mt_wavelet_reach(scale + 1) + 1;
}

static int sum_rows(int scale)
{
    return (2 << scale) + 1;
}

static int all_rows(int scales)
{
    int rows = 1;
    for (int s = 0; s < scales; s++)
        rows += blur_rows(s) + band_rows(scales, s) + sum_rows(s);
    return rows;
}

/* It takes the first rows of `store`. The margin is for the taps that pass the picture's sides. */
static mt_ring cut_ring(mt_image *store, mt_rect area, int margin, int rows)
{
    const mt_rect place = {area.x - margin, area.y, area.width + 2 * margin, rows};
    const mt_ring r = {mt_image_move(*store, place), area};
    const mt_rect all = store->rect;
    *store = mt_image_crop(*store, (mt_rect){all.x, all.y + rows, all.width, all.height - rows});
    return r;
}

static void repeat_edges(const block *b, mt_image image, mt_rect row)
{
    if (row.x == 0 || row.x + row.width == b->tile->piece->in.width)
        mt_tile_repeat_edges(b->tile, image, row);
}

/* ---- The stages ---- */

static void split(const block *b, int scale, mt_rect row)
{
    const mt_ring *from = &b->blurs[scale];
    const wavelet_args args = {mt_ring_taps(from, scale)};
    const mt_rect read = mt_rect_grow(row, 2 * args.taps.spacing_x, 0);
    const mt_rect known = mt_rect_intersect(read, from->area);
    const mt_image columns = mt_image_crop(mt_ring_rows(&b->columns, row), read);
    MT_RUN_STEP(wavelet_down, known, ((mt_io){from->rows, columns}), &args);
    repeat_edges(b, columns, known);

    const mt_image blur = mt_ring_rows(&b->blurs[scale + 1], row);
    const mt_image band = mt_ring_rows(&b->bands[scale], row);
    MT_RUN_STEP(wavelet_across, row, ((mt_io){columns, blur}), &args);
    MT_RUN_STEP(diffuse_band, row, ((mt_io){mt_ring_rows(from, row), band, blur}), &scale);
    repeat_edges(b, blur, row);
    repeat_edges(b, band, row);
}

static void add_band(const block *b, int scale, mt_rect row)
{
    diffuse_args args = b->d->args[scale];
    args.taps = mt_ring_taps(&b->sums[scale], scale);
    args.band_taps = mt_ring_taps(&b->bands[scale], scale);
    const mt_io io = {b->sums[scale].rows,
                      scale > 0 ? mt_ring_rows(&b->sums[scale - 1], row) : b->out,
                      b->bands[scale].rows};
    if (b->d->band_has_edges)
        MT_RUN_STEP(diffuse_by_both, row, io, &args);
    else
        MT_RUN_STEP(diffuse_by_picture, row, io, &args);
    if (scale > 0)
        repeat_edges(b, io.out, row);
}

static gboolean has_row(mt_rect area, int y)
{
    return y >= area.y && y < area.y + area.height;
}

static void roll(const block *b, mt_image in, plane_bounds bounds)
{
    const int scales = b->d->scales;
    const mt_rect all = b->blurs[0].area, out = b->out.rect;
    for (int top = all.y; top - step_lag(scales, 0) < out.y + out.height; top++) {
        if (has_row(all, top))
            MT_RUN_STEP(diffuse_limit, mt_rect_row(all, top),
                        ((mt_io){in, mt_ring_rows(&b->blurs[0], mt_rect_row(all, top))}), &bounds);
        for (int s = 0; s < scales; s++) {
            const int y = top - mt_wavelet_reach(s + 1);
            if (has_row(b->bands[s].area, y))
                split(b, s, mt_rect_row(b->bands[s].area, y));
        }
        for (int s = scales - 1; s >= 0; s--) {
            const int y = top - step_lag(scales, s);
            const mt_rect area = s > 0 ? b->sums[s - 1].area : out;
            if (has_row(area, y))
                add_band(b, s, mt_rect_row(area, y));
        }
    }
}

/* ---- Blocks ---- */

static block block_for(mt_tile *tile, mt_image out, mt_image store)
{
    const diffusion *d = tile->piece->data;
    const int scales = d->scales, reach = 3 * step_reach(scales);
    block b = {tile, d, .out = out};
    b.columns = cut_ring(&store, around(tile, out.rect, reach), 1 << scales, 1);
    for (int s = 0; s < scales; s++) {
        const mt_rect input = around(tile, out.rect, reach - mt_wavelet_reach(s));
        const mt_rect blurred = around(tile, out.rect, reach - mt_wavelet_reach(s + 1));
        const mt_rect summed = around(tile, out.rect, step_reach(s + 1));
        b.blurs[s] = cut_ring(&store, input, 0, blur_rows(s));
        b.bands[s] = cut_ring(&store, blurred, 1 << s, band_rows(scales, s));
        b.sums[s] = cut_ring(&store, summed, 1 << s, sum_rows(s));
    }
    b.blurs[scales] = b.sums[scales - 1];
    return b;
}

void iterate_in_blocks(mt_tile *tile, mt_image in, plane_bounds bounds, mt_image out)
{
    const int scales = ((const diffusion *)tile->piece->data)->scales;
    const int threads = omp_in_parallel() ? 1 : omp_get_max_threads();
    const mt_rect all = out.rect;
    const int across = mt_blocks_in(all.width, BLOCK_WIDTH);
    const int rounds = mt_blocks_in(across * mt_blocks_in(all.height, BLOCK_HEIGHT), threads);
    const int down = MAX(rounds * threads / across, 1);
    const int width = mt_blocks_in(all.width, across), height = mt_blocks_in(all.height, down);
    const int rows = all_rows(scales), margin = 3 * step_reach(scales) + (1 << scales);
    const mt_image stores =
        mt_tile_scratch(tile, (mt_rect){0, 0, width + 2 * margin, rows}, threads);
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (int i = 0; i < across * down; i++) {
        const mt_rect place = {all.x + i % across * width, all.y + i / across * height, width,
                               height};
        if (mt_rect_is_empty(mt_rect_intersect(place, all)))
            continue;
        const block b = block_for(tile, mt_image_crop(out, mt_rect_intersect(place, all)),
                                  mt_image_planes(stores, omp_get_thread_num(), 1));
        roll(&b, in, bounds);
    }
    mt_tile_release(tile, stores);
}
