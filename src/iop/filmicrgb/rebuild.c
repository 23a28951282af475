/* The widest bands reach a thousand pixels, so tiles compute only the finest. The rest is summed
 * once, at a lower resolution. */
#include "rebuild.h"

#include "metol/analysis.h"
#include "metol/device.h"
#include "metol/filters/planes.h"
#include "metol/filters/wavelets.h"

enum {
    FINE_SCALES = 3,
    FEWEST_CLIPPED = 10, /* darktable leaves a picture with fewer such pixels alone */
};

typedef struct {
    mt_tile *tile;
    mt_target target;
    const rebuilding *r;
    mt_rect frame;
    mt_image work; /* REBUILD_PLANES */
} job;

static int pass_halo(const rebuilding *r)
{
    return mt_wavelet_reach(r->fine_scales) + 2;
}

static rebuild_args args_of(const rebuilding *r, int pass)
{
    rebuild_args args = r->args;
    if (pass > 0) {
        args.band_colour = 0.5f;
        args.residue_colour = 1;
    }
    return args;
}

static job job_new(mt_tile *tile, mt_target target)
{
    return (job){tile, target, tile->piece->data, mt_signal_frame(&tile->piece->in),
                 mt_tile_scratch(tile, tile->in.rect, REBUILD_PLANES)};
}

static mt_rect around(const job *j, mt_rect area, int reach)
{
    return mt_rect_intersect(mt_rect_grow(area, reach, reach), j->frame);
}

/* ---- In a tile ---- */

static mt_image result_of(const job *j, int pass, mt_rect area);

static mt_image source_of(const job *j, int pass, mt_rect area)
{
    const rebuild_args *args = &j->r->args;
    const mt_io io = {j->tile->in,
                      pass ? result_of(j, pass - 1, area) : mt_tile_scratch(j->tile, area, 3),
                      j->work};
    if (pass > 0)
        MT_RUN(j->target, j->tile, rebuild_to_ratios, args, area, io);
    else if (j->r->distribution == NOISE_UNIFORM)
        MT_RUN(j->target, j->tile, rebuild_uniform, args, area, io);
    else if (j->r->distribution == NOISE_GAUSSIAN)
        MT_RUN(j->target, j->tile, rebuild_gaussian, args, area, io);
    else
        MT_RUN(j->target, j->tile, rebuild_poisson, args, area, io);
    return io.out;
}

static mt_image result_of(const job *j, int pass, mt_rect area)
{
    const rebuild_args args = args_of(j->r, pass);
    const int halo = pass_halo(j->r);
    const mt_image source = source_of(j, pass, around(j, area, halo));
    const mt_image smooth = mt_image_crop(mt_image_planes(j->work, REBUILD_SMOOTH, 3), area);
    mt_io io = {source, mt_tile_scratch(j->tile, area, 3), j->work};
    mt_enlarge(j->tile, j->target, mt_tile_table(j->tile, j->r->wide[pass]), io.out,
               1 << j->r->shift);
    MT_RUN(j->target, j->tile, rebuild_start, &args, area, io);
    for (int scale = 0; scale < j->r->fine_scales; scale++) {
        const mt_image coarser =
            mt_tile_scratch(j->tile, around(j, area, halo - mt_wavelet_reach(scale + 1)), 3);
        mt_wavelet_split(j->tile, j->target, scale, 0, io.in, coarser);
        mt_wavelet_blur(j->tile, j->target, 0, 0, io.in, smooth);
        MT_RUN(j->target, j->tile, rebuild_add_band, &args, area, io);
        mt_tile_release(j->tile, io.in);
        io.in = coarser;
    }
    mt_tile_release(j->tile, io.in);
    if (pass > 0)
        MT_RUN(j->target, j->tile, rebuild_from_ratios, &args, area, io);
    return io.out;
}

mt_image rebuild_run(mt_tile *tile, mt_target target)
{
    const rebuilding *r = tile->piece->data;
    if (!r->passes)
        return tile->in;
    const job j = job_new(tile, target);
    return result_of(&j, r->passes - 1, tile->out.rect);
}

/* ---- For the whole picture ---- */

static void count_clipped(mt_tile *tile, mt_target target)
{
    const rebuilding *r = tile->piece->data;
    const mt_io io = {tile->in, mt_tile_scratch(tile, tile->out.rect, 1)};
    MT_RUN(target, tile, rebuild_vote, &r->args, io.out.rect, io);
    mt_tile_tally(tile, io.out);
}

/* Gathers what the fine scales leave of a pass's source. */
static void gather_rest(mt_tile *tile, mt_target target)
{
    const job j = job_new(tile, target);
    const int cell = 1 << j.r->shift, reach = mt_wavelet_reach(j.r->fine_scales) + cell;
    const mt_rect cells = mt_rect_reduce(tile->out.rect, j.r->shift);
    if (mt_rect_is_empty(cells))
        return;
    mt_image rest = source_of(&j, j.r->surveyed, around(&j, tile->out.rect, reach));
    for (int scale = 0; scale < j.r->fine_scales; scale++) {
        const mt_image finer = rest;
        rest.rect = around(&j, tile->out.rect, reach - mt_wavelet_reach(scale + 1));
        mt_wavelet_blur(tile, target, scale, 0, finer, rest);
    }
    const mt_image reduced = mt_tile_scratch(tile, cells, 3);
    mt_reduce(tile, target, rest, reduced, cell);
    mt_tile_deposit(tile, reduced, j.r->wide[j.r->surveyed]);
}

/* Softening by a pixel does nothing to bands this wide. */
static void sum_wide_scales(mt_tile *tile, mt_target target)
{
    const rebuilding *r = tile->piece->data;
    const rebuild_args args = args_of(r, r->surveyed);
    const mt_image table = r->wide[r->surveyed];
    const mt_rect frame = table.rect;

    mt_io io = {mt_tile_scratch(tile, frame, 3), mt_tile_scratch(tile, frame, 3),
                mt_tile_scratch(tile, frame, REBUILD_MASK + 1)};
    mt_copy(tile, target, mt_tile_table(tile, table), io.in, 1);
    mt_fill(tile, target, io.out, 0);
    mt_fill(tile, target, mt_image_planes(io.aux, REBUILD_MASK, 1), 1);
    for (int scale = r->fine_scales; scale < r->scales; scale++) {
        const mt_image coarser = mt_tile_scratch(tile, frame, 3);
        mt_wavelet_split(tile, target, scale - r->shift, 0, io.in, coarser);
        mt_limit(tile, target, io.in, mt_image_planes(io.aux, REBUILD_SMOOTH, 3), 0, G_MAXFLOAT);
        MT_RUN(target, tile, rebuild_add_band, &args, frame, io);
        mt_tile_release(tile, io.in);
        io.in = coarser;
    }
    MT_RUN(target, tile, rebuild_add_residue, &args, frame, io);
    mt_tile_deposit(tile, io.out, table);
}

MT_DEFINE_HOOKS(count, count_clipped)
MT_DEFINE_HOOKS(gather, gather_rest)
MT_DEFINE_HOOKS(sum, sum_wide_scales)

gboolean rebuild_analyse(mt_piece *piece, GError **error)
{
    rebuilding *r = piece->data;
    mt_tally clipped = {0};
    if (r->passes &&
        !mt_piece_survey(piece, &(mt_survey){.process = count, .process_cl = count_cl, .bins = 1},
                         &clipped, error))
        return FALSE;
    if (clipped.count < FEWEST_CLIPPED) {
        r->passes = piece->halo = 0;
        piece->footprint = MT_FOOTPRINT_POINT;
    }
    for (r->surveyed = 0; r->surveyed < r->passes; r->surveyed++) {
        const mt_survey survey = {.halo = (r->surveyed + 1) * pass_halo(r) + (1 << r->shift),
                                  .process = gather,
                                  .process_cl = gather_cl};
        if (!mt_piece_survey(piece, &survey, NULL, error) ||
            !mt_piece_derive(piece, sum, sum_cl, error))
            return FALSE;
    }
    return TRUE;
}

/* From -100 .. 100 to 0 .. 1. */
static float share_of(float percent)
{
    return (percent / 100 + 1) / 2;
}

void rebuild_commit(mt_piece *piece, const params *p)
{
    piece->surveys = p->enable_highlight_reconstruction ? 2 + p->high_quality_reconstruction : 0;
    if (!p->enable_highlight_reconstruction)
        return;
    rebuilding *r = piece->data;
    const mt_signal *in = &piece->in;
    const float threshold =
        (float)MAX(scene_grey(p) * exp2f(p->white_point_source + p->reconstruct_threshold), 1e-9);
    const float colour = share_of(p->reconstruct_grey_vs_color);
    const int scales = (int)log2(MAX(MAX(in->width, in->height) / 10.0 - 1, 2));
    *r = (rebuilding){
        {threshold, exp2f(12 / p->reconstruct_feather),
         p->noise_level * (float)MIN(in->scale, 1) / threshold,
         share_of(p->reconstruct_structure_vs_texture), share_of(p->reconstruct_bloom_vs_details),
         colour, colour},
        .passes = 1 + p->high_quality_reconstruction,
        .distribution = p->noise_distribution,
        .scales = MIN(scales, 10),
        .fine_scales = MIN(scales, FINE_SCALES),
        .shift = MIN(scales, FINE_SCALES) - 1,
    };
    for (int pass = 0; pass < r->passes; pass++)
        r->wide[pass] =
            mt_piece_device_table(piece, mt_rect_reduce(mt_signal_frame(in), r->shift), 3);
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = r->passes * pass_halo(r);
}
