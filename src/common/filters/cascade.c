#include "metol/filters/cascade.h"

#include "metol/filters/planes.h"
#include "metol/tile.h"

enum {
    BAND = 32 /* rows by which the stages advance on the CPU */
};

typedef struct {
    mt_tile *tile;
    mt_target target;
    const mt_cascade *cascade;
    mt_ring blurs[MT_MOST_SCALES + 1], result;
} job;

void mt_cascade_commit(mt_piece *piece, int scales)
{
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = mt_wavelet_reach(scales);
    piece->can_overwrite = TRUE;
    piece->scratch_rows = 3 * (3 * piece->halo + (scales + 2) * BAND);
}

static mt_ring new_ring(mt_tile *tile, mt_rect area, int margin, int rows)
{
    const mt_rect held = {area.x - margin, area.y, area.width + 2 * margin, MIN(rows, area.height)};
    return (mt_ring){mt_tile_scratch(tile, held, 3), area};
}

/* Stage s fills blur s, and one more stage fills the tile. */
static void run_stage(const job *j, int stage, mt_rect part)
{
    const mt_cascade *cascade = j->cascade;
    const mt_image result = mt_image_crop(mt_ring_rows(&j->result, part), part);
    if (stage > cascade->scales) {
        cascade->end(j->tile, j->target, result, mt_image_crop(j->tile->out, part));
        return;
    }
    const mt_image wide = mt_ring_rows(&j->blurs[stage], part), blur = mt_image_crop(wide, part);
    if (stage == 0) {
        cascade->begin(j->tile, j->target, j->tile->in, blur);
        mt_copy(j->tile, j->target, blur, result, 1);
    } else {
        const mt_ring *from = &j->blurs[stage - 1];
        cascade->scale(j->tile, j->target, stage - 1, mt_ring_taps(from, stage - 1),
                       (mt_io){from->rows, blur, result});
    }
    mt_tile_repeat_edges(j->tile, wide, part);
}

/* Rows that share taps follow each other, so that most taps are still in the cache. */
static int interleaved(int index, int stage)
{
    const int spacing = MIN(1 << MAX(stage - 1, 0), BAND), run = BAND / spacing;
    return index % run * spacing + index / run;
}

static void roll(const job *j)
{
    const int scales = j->cascade->scales, reach = mt_wavelet_reach(scales);
    const mt_rect out = j->tile->out.rect;
#pragma omp parallel
    for (int top = j->result.area.y; top - reach < out.y + out.height; top += BAND)
        for (int stage = 0; stage <= scales + 1; stage++) {
            const mt_rect area = stage > scales ? out : j->blurs[stage].area;
            const int first = top - mt_wavelet_reach(MIN(stage, scales));
#pragma omp for schedule(static)
            for (int i = 0; i < BAND; i++) {
                const int y = first + interleaved(i, stage);
                if (y >= area.y && y < area.y + area.height)
                    run_stage(j, stage, mt_rect_row(area, y));
            }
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
                   : new_ring(tile, all, 0, rolls ? reach + BAND : all.height);
    for (int s = 0; s <= scales; s++) {
        const int ahead = reach - mt_wavelet_reach(s), taps = s < scales ? 2 << s : 0;
        const mt_rect area = mt_rect_intersect(mt_rect_grow(tile->out.rect, ahead, ahead), all);
        const int margin =
            cascade->has_blocks && mt_tile_has_groups(tile) ? 0 : MIN(taps, 2 * area.width);
        j.blurs[s] = new_ring(tile, area, margin, rolls ? 2 * taps + BAND : area.height);
        if (rolls)
            continue;
        run_stage(&j, s, area);
        if (s > 0)
            mt_tile_release(tile, j.blurs[s - 1].rows);
    }
    if (rolls)
        roll(&j);
    else
        run_stage(&j, scales + 1, tile->out.rect);
}
