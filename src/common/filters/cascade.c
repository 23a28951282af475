#include "metol/filters/cascade.h"

#include <omp.h>

#include "metol/filters/planes.h"
#include "metol/tile.h"

enum {
    BAND = 16, /* rows by which the stages advance on the CPU */
    NARROWEST_BLOCK = 256,
};

typedef struct {
    mt_tile *tile;
    mt_target target;
    const mt_cascade *cascade;
    mt_ring blurs[MT_MOST_SCALES + 1], result;
} job;

/* How many rows a stage is behind the input. It reads only bands that the stage before has
 * finished, so all stages can advance at once. */
static int lag_of(int stage)
{
    return mt_wavelet_reach(stage) + stage * BAND;
}

void mt_cascade_commit(mt_piece *piece, int scales)
{
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = mt_wavelet_reach(scales);
    piece->can_overwrite = TRUE;
    piece->scratch_rows = 3 * (3 * lag_of(scales) + 3 * BAND);
}

static mt_ring new_ring(mt_tile *tile, mt_rect area, int margin, int rows)
{
    const mt_rect held = {area.x - margin, area.y, area.width + 2 * margin, MIN(rows, area.height)};
    return (mt_ring){mt_tile_scratch(tile, held, 3), area};
}

/* The margins beside a part of a ring's rows, if it has an end of them. */
static void repeat_edges(const job *j, const mt_ring *ring, mt_rect part)
{
    const mt_rect area = ring->area;
    const int margin = area.x - ring->rows.rect.x;
    const int left = part.x == area.x ? margin : 0;
    const int right = part.x + part.width == area.x + area.width ? margin : 0;
    const mt_rect wide = {part.x - left, part.y, left + part.width + right, part.height};
    if (left || right)
        mt_tile_repeat_edges(j->tile, mt_image_crop(mt_ring_rows(ring, part), wide), part);
}

/* Stage s fills blur s, and the last one also the tile. */
static void run_stage(const job *j, int stage, mt_rect part)
{
    const mt_cascade *cascade = j->cascade;
    const mt_image result = mt_image_crop(mt_ring_rows(&j->result, part), part);
    const mt_image blur = mt_image_crop(mt_ring_rows(&j->blurs[stage], part), part);
    if (stage == 0) {
        cascade->begin(j->tile, j->target, j->tile->in, blur);
        mt_copy(j->tile, j->target, blur, result, 1);
    } else {
        const mt_ring *from = &j->blurs[stage - 1];
        cascade->scale(j->tile, j->target, stage - 1, mt_ring_taps(from, stage - 1),
                       (mt_io){from->rows, blur, result});
    }
    if (stage == cascade->scales)
        cascade->end(j->tile, j->target, result, mt_image_crop(j->tile->out, part));
    else
        repeat_edges(j, &j->blurs[stage], part);
}

/* ---- On the CPU ---- */

/* Rows that share taps follow each other, so that most taps are still in the cache. */
static int interleaved(int index, int stage)
{
    const int spacing = MIN(1 << mt_iclamp(stage - 1, 0, MT_MOST_SCALES), BAND),
              run = BAND / spacing;
    return index % run * spacing + index / run;
}

/* The band of a stage that lies behind the input's row `top`, or one of its `count` blocks. */
static void run_block(const job *j, int stage, int top, int block, int count)
{
    const mt_rect area = j->blurs[stage].area;
    const int width = MT_PAIR_WIDTH * mt_blocks_in(area.width, count * MT_PAIR_WIDTH);
    for (int i = 0; i < BAND; i++) {
        const int y = top - lag_of(stage) + interleaved(i, stage);
        const mt_rect part =
            mt_rect_intersect(area, (mt_rect){area.x + block * width, y, width, 1});
        if (!mt_rect_is_empty(part))
            run_stage(j, stage, part);
    }
}

static void roll(const job *j)
{
    const int scales = j->cascade->scales;
    const mt_rect out = j->tile->out.rect;
    /* Long rows are faster, but no thread should wait long for another's last block. */
    const int threads = omp_in_parallel() ? 1 : omp_get_max_threads();
    const int blocks = MIN(2 * threads - 1, mt_blocks_in(out.width, NARROWEST_BLOCK));
#pragma omp parallel
    for (int top = j->result.area.y; top - lag_of(scales) < out.y + out.height; top += BAND) {
#pragma omp for collapse(2) schedule(dynamic)
        for (int stage = scales; stage >= 0; stage--)
            for (int block = 0; block < blocks; block++)
                run_block(j, stage, top, block, blocks);
    }
}

void mt_cascade_run(mt_tile *tile, mt_target target, const mt_cascade *cascade)
{
    const int scales = cascade->scales, reach = mt_wavelet_reach(scales);
    const mt_rect all = mt_halo_within_picture(tile->piece, tile->out.rect);
    const gboolean rolls = target == MT_ON_CPU;
    job j = {tile, target, cascade};
    /* In place, a row of the picture is free for the result once the first stage has read it. */
    j.result = rolls && tile->in.data == tile->out.data
                   ? (mt_ring){tile->out, all}
                   : new_ring(tile, all, 0, rolls ? lag_of(scales) + BAND : all.height);
    for (int s = 0; s <= scales; s++) {
        const int ahead = reach - mt_wavelet_reach(s), taps = s < scales ? 2 << s : 0;
        const mt_rect area = mt_rect_intersect(mt_rect_grow(tile->out.rect, ahead, ahead), all);
        const int margin =
            cascade->has_blocks && mt_tile_has_groups(tile) ? 0 : MIN(taps, 2 * area.width);
        j.blurs[s] = new_ring(tile, area, margin, rolls ? 2 * (taps + BAND) : area.height);
        if (rolls)
            continue;
        run_stage(&j, s, area);
        if (s > 0)
            mt_tile_release(tile, j.blurs[s - 1].rows);
    }
    if (rolls)
        roll(&j);
}
