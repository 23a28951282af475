#include "refine.h"

#include "metol/device.h"
#include "metol/filters/planes.h"

enum {
    LEAST_HELD_FEATHER_CELL = 5,
    LEAST_HELD_BLUR_CELL = 3
};
#define LEAST_RADIUS 0.1f

static void add_blur(refined_mask *self, const mt_piece *piece, const mt_blend_params *p)
{
    if (p->blur_radius <= LEAST_RADIUS)
        return;
    const mt_blur blur = self->blur = mt_blur_deriche(p->blur_radius * piece->in.scale);
    self->stages[self->count++] =
        (refining_stage){FALSE, blur.halo, blur.cell, blur.cell >= LEAST_HELD_BLUR_CELL};
}

static void add_feather(refined_mask *self, const mt_piece *piece, const mt_blend_params *p)
{
    if (p->feathering_radius <= LEAST_RADIUS || piece->in.planes != 3)
        return;
    guided_args args = {1, 1, 0, 1};
    if (p->blend_cst != MT_BLEND_LAB)
        args = p->feather_version ? (guided_args){10, 0.25f, 0, 1} : (guided_args){100, 1, 0, 1};
    const int radius = MAX((int)lround(2 * p->feathering_radius * piece->in.scale), 1);
    const mt_guided filter = self->feather = mt_guided_plan(radius, args);
    self->is_guided_by_output = p->feathering_guide == MT_GUIDE_OUTPUT_BEFORE_BLUR ||
                                p->feathering_guide == MT_GUIDE_OUTPUT_AFTER_BLUR;
    self->stages[self->count++] =
        (refining_stage){TRUE, filter.halo, filter.cell, filter.cell >= LEAST_HELD_FEATHER_CELL};
}

/* At either end of its range, the brightness is a threshold. */
static mask_tone tone_of(const mt_blend_params *p)
{
    const float opacity = p->opacity / 100, brightness = p->brightness, margin = 16 * FLT_EPSILON;
    if ((fabsf(p->contrast) < 0.01f && fabsf(brightness) < 0.01f) || opacity <= 1e-4f)
        return (mask_tone){0};
    const float contrast = expf(3 * p->contrast);
    if (fabsf(brightness) >= 1)
        return (mask_tone){brightness > 0 ? margin : 1 - margin, 1e12f, 1, contrast, opacity};
    return (mask_tone){opacity * (1 - brightness) / 2, 2 / opacity / (1 - fabsf(brightness)),
                       brightness > 0 ? 1 : 1e6f, contrast, opacity};
}

void refined_mask_commit(refined_mask *self, const mt_piece *piece, const mt_blend_params *p)
{
    if (p->mask_mode == MT_MASK_UNIFORM)
        return;
    const gboolean feathers_first = p->feathering_guide == MT_GUIDE_INPUT_BEFORE_BLUR ||
                                    p->feathering_guide == MT_GUIDE_OUTPUT_BEFORE_BLUR;
    (feathers_first ? add_feather : add_blur)(self, piece, p);
    (feathers_first ? add_blur : add_feather)(self, piece, p);
    self->tone = tone_of(p);
}

mask_needs refined_mask_needs(const refined_mask *self, int stages)
{
    if (stages == 0)
        return (mask_needs){0, (self->raw.channels.channels & OUTPUT_CHANNELS) != 0};
    const refining_stage *last = &self->stages[stages - 1];
    mask_needs needs = last->is_held ? (mask_needs){0} : refined_mask_needs(self, stages - 1);
    needs.halo += last->is_held ? 0 : last->halo;
    needs.reads_output |= last->feathers && self->is_guided_by_output;
    return needs;
}

mt_rect refined_mask_extent(const refined_mask *self, mt_rect area, mt_rect frame)
{
    int reach = 0;
    for (int i = 0; i < self->count; i++)
        reach += self->stages[i].halo;
    const mt_rect raw =
        raw_mask_extent(&self->raw, mt_rect_intersect(mt_rect_grow(area, reach, reach), frame));
    return mt_rect_is_empty(raw) ? raw : mt_rect_intersect(mt_rect_grow(raw, reach, reach), area);
}

static mt_image guide_of(const refined_mask *self, const layers *l)
{
    return self->is_guided_by_output ? l->out : l->in;
}

static void make(const refined_mask *self, const layers *l, int stages, mt_image mask)
{
    if (stages == 0) {
        raw_mask_make(&self->raw, l, mask);
        return;
    }
    mt_tile *tile = l->tile;
    const refining_stage *last = &self->stages[stages - 1];
    if (last->is_held) {
        const mt_image held = mt_tile_table(tile, last->held);
        if (last->feathers)
            mt_guided_apply(tile, l->target, &self->feather, guide_of(self, l), held, mask);
        else
            mt_enlarge(tile, l->target, held, mask, last->cell);
        return;
    }
    const mt_image before =
        mt_tile_scratch(tile,
                        mt_rect_intersect(mt_rect_grow(mask.rect, last->halo, last->halo),
                                          mt_signal_frame(&tile->piece->in)),
                        1);
    make(self, l, stages - 1, before);
    if (last->feathers)
        mt_guided_run(tile, l->target, &self->feather, guide_of(self, l), before, mask);
    else
        mt_blur_run(tile, l->target, &self->blur, before, mask);
    mt_tile_release(tile, before);
}

void refined_mask_make(const refined_mask *self, const layers *l, mt_image mask)
{
    const mt_io io = {.out = mask};
    make(self, l, self->count, mask);
    if (self->tone.gain > 0)
        MT_RUN(l->target, l->tile, mask_shape_tone, &self->tone, mask.rect, io);
}

/* ---- Held stages ---- */

void refined_mask_allocate(refined_mask *self, mt_piece *piece, int stage)
{
    refining_stage *s = &self->stages[stage];
    const mt_rect cells = mt_rect_cells(mt_signal_frame(&piece->in), s->cell);
    s->gathered = mt_piece_device_table(piece, cells, s->feathers ? GUIDED_MOMENTS : 1);
    s->held = mt_piece_device_table(piece, cells, s->feathers ? GUIDED_FIT : 1);
}

void refined_mask_gather(const refined_mask *self, const layers *l, int stage, mt_rect area)
{
    const refining_stage *s = &self->stages[stage];
    const mt_image before = mt_tile_scratch(l->tile, area, 1);
    const mt_image cells =
        mt_tile_scratch(l->tile, mt_rect_cells(area, s->cell), s->gathered.layout.planes);
    make(self, l, stage, before);
    if (s->feathers)
        mt_guided_measure(l->tile, l->target, &self->feather, guide_of(self, l), before, cells);
    else
        mt_reduce(l->tile, l->target, before, cells, s->cell);
    mt_tile_deposit(l->tile, cells, s->gathered);
}

void refined_mask_solve(const refined_mask *self, mt_tile *tile, mt_target target, int stage)
{
    const refining_stage *s = &self->stages[stage];
    const mt_image gathered = mt_tile_table(tile, s->gathered);
    const mt_image result = mt_tile_scratch(tile, s->held.rect, s->held.layout.planes);
    const mt_blur on_cells = {self->blur.args.radius, 1, self->blur.args};
    if (s->feathers)
        mt_guided_fit(tile, target, &self->feather, gathered, result);
    else
        mt_blur_run(tile, target, &on_cells, gathered, result);
    mt_tile_deposit(tile, result, s->held);
}
