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

/* The latest rows of an area, with a margin for the taps that pass the picture's sides. */
typedef struct {
    mt_image rows;
    mt_rect area;
} ring;

typedef struct {
    mt_tile *tile;
    const diffusion *d;
    /* Each is the input of its scale's split or step. The last blur is the first sum. */
    ring blurs[MOST_ROLLED_SCALES + 1], bands[MOST_ROLLED_SCALES], sums[MOST_ROLLED_SCALES];
    ring columns; /* between the two passes of a blur */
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

/* It takes the first rows of `store`. */
static ring cut_ring(mt_image *store, mt_rect area, int margin, int rows)
{
    const mt_rect place = {area.x - margin, area.y, area.width + 2 * margin, rows};
    const ring r = {mt_image_move(*store, place), area};
    const mt_rect all = store->rect;
    *store = mt_image_crop(*store, (mt_rect){all.x, all.y + rows, all.width, all.height - rows});
    return r;
}

/* A row under its own coordinates, with its margins. */
static mt_image row_of(const ring *r, int y)
{
    const mt_rect held = r->rows.rect;
    const mt_rect slot = mt_rect_row(held, held.y + (y - held.y) % held.height);
    return mt_image_move(mt_image_crop(r->rows, slot), mt_rect_row(held, y));
}

static mt_taps taps_of(const ring *r, int scale)
{
    mt_taps taps = mt_wavelet_taps(scale, r->area);
    taps.ring = r->rows.rect.height;
    return taps;
}

static void repeat_edges(const block *b, mt_image image, mt_rect row)
{
    if (row.x == 0 || row.x + row.width == b->tile->piece->in.width)
        mt_tile_repeat_edges(b->tile, image, row);
}

/* ---- The stages ---- */

static void split(const block *b, int scale, mt_rect row)
{
    const ring *from = &b->blurs[scale];
    const wavelet_args args = {taps_of(from, scale)};
    const mt_rect read = mt_rect_grow(row, 2 * args.taps.spacing_x, 0);
    const mt_rect known = mt_rect_intersect(read, from->area);
    const mt_image columns = mt_image_crop(row_of(&b->columns, row.y), read);
    MT_RUN_STEP(wavelet_down, known, ((mt_io){from->rows, columns}), &args);
    repeat_edges(b, columns, known);

    const mt_image blur = row_of(&b->blurs[scale + 1], row.y);
    const mt_image band = row_of(&b->bands[scale], row.y);
    MT_RUN_STEP(wavelet_across, row, ((mt_io){columns, blur}), &args);
    MT_RUN_STEP(diffuse_band, row, ((mt_io){row_of(from, row.y), band, blur}), &scale);
    repeat_edges(b, blur, row);
    repeat_edges(b, band, row);
}

static void add_band(const block *b, int scale, mt_rect row)
{
    diffuse_args args = b->d->args[scale];
    args.taps = taps_of(&b->sums[scale], scale);
    args.band_taps = taps_of(&b->bands[scale], scale);
    const mt_io io = {b->sums[scale].rows, scale > 0 ? row_of(&b->sums[scale - 1], row.y) : b->out,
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
                        ((mt_io){in, row_of(&b->blurs[0], top)}), &bounds);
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

static int parts_in(int length, int most)
{
    return (length + most - 1) / most;
}

void iterate_in_blocks(mt_tile *tile, mt_image in, plane_bounds bounds, mt_image out)
{
    const int scales = ((const diffusion *)tile->piece->data)->scales;
    const int threads = omp_in_parallel() ? 1 : omp_get_max_threads();
    const mt_rect all = out.rect;
    const int across = parts_in(all.width, BLOCK_WIDTH);
    const int rounds = parts_in(across * parts_in(all.height, BLOCK_HEIGHT), threads);
    const int down = MAX(rounds * threads / across, 1);
    const int width = parts_in(all.width, across), height = parts_in(all.height, down);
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
