/* Guided Laplacians; kernels/laplacian.h explains it. The analysis gathers the small picture and
 * reconstructs it. Tiles then only take their clipped sites from there. */
#include "metol/analysis.h"
#include "metol/filters/box.h"
#include "metol/filters/planes.h"
#include "metol/filters/wavelets.h"
#include "metol/forecast.h"

#include "kernels/laplacian.h"
#include "sparse.h"

#define PROGRAM "kernels/laplacian.cl"

enum {
    REDUCTION = 4,
    FEATHER = 2,       /* the radius of the box that softens the masks */
    GUIDED_SCALES = 2, /* at coarser ones, guiding has less than a 90,000th of its first strength */
    SCRATCH_PLANES = 14,
};

static highlights_data *data_of(const mt_piece *piece)
{
    return piece->data;
}

/* As in darktable, the small picture covers what an export shows. */
static mt_rect area_of(const mt_piece *piece)
{
    return mt_rect_intersect(piece->exported, mt_signal_frame(&piece->in));
}

static mt_rect small_frame(mt_rect area)
{
    return (mt_rect){0, 0, MAX(area.width / REDUCTION, 1), MAX(area.height / REDUCTION, 1)};
}

static laplacian_args args_of(const mt_piece *piece, gboolean reduces)
{
    const mt_rect area = area_of(piece), small = small_frame(area);
    const mt_rect from = reduces ? area : small, to = reduces ? small : area;
    return (laplacian_args){.cfa = piece->in.cfa,
                            .clip = data_of(piece)->args.clip,
                            .balance = mt_rgb_from(piece->in.balance),
                            .area = area,
                            .step_x = (float)from.width / (float)MAX(to.width, 1),
                            .step_y = (float)from.height / (float)MAX(to.height, 1)};
}

void laplacian_commit(mt_piece *piece, laplacian_data settings)
{
    const mt_rect small = small_frame(mt_signal_frame(&piece->in));
    const double plane = (double)sizeof(float) * small.width * small.height;
    data_of(piece)->laplacian = settings;
    piece->halo = FEATHER + 1;
    mt_piece_forecast(piece, (mt_forecast){.table_bytes = 3 * plane});
    piece->analysis_bytes = (LAPLACIAN_PLANES + SCRATCH_PLANES) * plane;
}

/* Fills the planes of `out`: the three colours' masks and the joint one, or that one alone. */
static void make_masks(mt_tile *tile, mt_target target, const laplacian_args *a, mt_image out)
{
    const mt_rect reach = mt_rect_intersect(mt_rect_grow(out.rect, FEATHER, FEATHER),
                                            mt_signal_frame(&tile->piece->in));
    const mt_image hard = mt_tile_scratch(tile, reach, 4);
    const int planes = out.layout.planes;
    MT_RUN(target, tile, laplacian_mark, a, reach, (mt_io){tile->in, hard});
    mt_box_run(tile, target, MT_BOX_MEAN, FEATHER, mt_image_planes(hard, 4 - planes, planes), out);
    mt_tile_release(tile, hard);
}

static gboolean is_unclipped(const mt_tile *tile, mt_target target, const laplacian_args *a)
{
    return target == MT_ON_CPU && !any_reaches(tile->in, 0, tile->in.rect, mt_least(a->clip));
}

void laplacian_process(mt_tile *tile, mt_target target)
{
    const laplacian_args a = args_of(tile->piece, FALSE);
    const mt_image small = data_of(tile->piece)->laplacian.small;
    tile->program = PROGRAM;
    if (is_unclipped(tile, target, &a)) {
        mt_copy(tile, target, tile->in, tile->out, 1);
        return;
    }
    make_masks(tile, target, &a, tile->out);
    MT_RUN(target, tile, laplacian_replace, &a, tile->out.rect,
           mt_tile_io(tile, mt_tile_table(tile, small)));
}

/* ---- Gathering ---- */

/* The first small pixel that is read at or after an offset into the area. */
static int first_from(int offset, float step, int count)
{
    int index = CLAMP((int)((float)offset / step) - 1, 0, count);
    while (index < count && (int)((float)index * step) < offset)
        index++;
    return index;
}

static void gather_tile(mt_tile *tile, mt_target target)
{
    const laplacian_args a = args_of(tile->piece, TRUE);
    const mt_image table = data_of(tile->piece)->laplacian.gathered;
    const mt_rect own = tile->out.rect, frame = small_frame(a.area);
    const int left = first_from(own.x - a.area.x, a.step_x, frame.width);
    const int top = first_from(own.y - a.area.y, a.step_y, frame.height);
    const mt_rect share = {left, top,
                           first_from(own.x + own.width - a.area.x, a.step_x, frame.width) - left,
                           first_from(own.y + own.height - a.area.y, a.step_y, frame.height) - top};
    if (mt_rect_is_empty(share))
        return;
    const mt_rect read =
        mt_rect_intersect(a.area, (mt_rect){own.x, own.y, own.width + 1, own.height + 1});
    const mt_image full = mt_tile_scratch(tile, read, LAPLACIAN_PLANES);
    const mt_image masks = mt_image_planes(full, LAPLACIAN_MASKS, 4);
    const mt_image small = mt_tile_scratch(tile, share, LAPLACIAN_PLANES);
    tile->program = PROGRAM;
    MT_RUN(target, tile, laplacian_interpolate, &a, read, (mt_io){tile->in, full});
    if (is_unclipped(tile, target, &a))
        mt_fill(tile, target, masks, 0);
    else
        make_masks(tile, target, &a, masks);
    MT_RUN(target, tile, laplacian_reduce, &a, share, (mt_io){full, small});
    mt_tile_deposit(tile, small, table);
}

MT_DEFINE_HOOKS(gather, gather_tile)

/* ---- Reconstructing ---- */

typedef struct {
    mt_tile *tile;
    mt_target target;
    mt_rect changed; /* where a mask is not 0 */
    mt_image picture, masks;
    mt_image bands[2]; /* with room on both sides, for taps past the edges */
} reconstruction;

/* Guides or diffuses each band of the picture. */
static void change_bands(const reconstruction *r, int scales, gboolean guides, float flattening)
{
    const mt_rect rect = r->picture.rect;
    mt_copy(r->tile, r->target, r->picture, mt_image_crop(r->bands[0], rect), 1);
    for (int scale = 0; scale < scales; scale++) {
        const int spacing = MIN(1 << scale, MAX(rect.width, rect.height));
        const mt_image band = mt_image_crop(r->bands[scale & 1], mt_rect_grow(rect, spacing, 0));
        mt_wavelet_split(r->tile, r->target, scale, 0, mt_image_crop(band, rect),
                         mt_image_crop(r->bands[!(scale & 1)], rect));
        mt_tile_repeat_edges(r->tile, band, rect);
        const mt_io io = {band, r->picture, r->masks};
        const band_args a = {
            .spacing = spacing,
            .strength = guides ? (float)pow(mt_wavelet_sigma(REDUCTION * scale), -2) : flattening};
        if (guides)
            MT_RUN(r->target, r->tile, laplacian_guide, &a, r->changed, io);
        else
            MT_RUN(r->target, r->tile, laplacian_diffuse, &a, r->changed, io);
    }
}

static void reconstruct_small(mt_tile *tile, mt_target target)
{
    const laplacian_data *d = &data_of(tile->piece)->laplacian;
    const mt_image gathered = mt_tile_table(tile, d->gathered);
    const int widest = 1 << (d->scales - 1), reach = mt_wavelet_reach(d->scales) + widest;
    const mt_rect rect = mt_rect_intersect(mt_rect_grow(d->changed, reach, reach), gathered.rect);
    const mt_rect wide = mt_rect_grow(rect, MIN(widest, MAX(rect.width, rect.height)), 0);
    const reconstruction r = {
        .tile = tile,
        .target = target,
        .changed = d->changed,
        .picture = mt_tile_scratch(tile, rect, 3),
        .masks = mt_image_planes(gathered, LAPLACIAN_MASKS, 4),
        .bands = {mt_tile_scratch(tile, wide, 3), mt_tile_scratch(tile, wide, 3)},
    };
    const mt_io lengths = {.out = r.picture, .aux = mt_tile_scratch(tile, rect, 1)};
    tile->program = PROGRAM;
    mt_copy(tile, target, gathered, r.picture, 1);
    for (int left = d->iterations; left > 0 && !tile->error; left--) {
        change_bands(&r, MIN(d->scales, GUIDED_SCALES), TRUE, 0);
        if (left == 1 && d->noise > 0)
            MT_RUN(target, tile, laplacian_noise, &(band_args){.strength = d->noise / REDUCTION},
                   r.changed, (mt_io){.out = r.picture, .aux = r.masks});
        MT_RUN(target, tile, laplacian_split, &(band_args){0}, rect, lengths);
        change_bands(&r, d->scales, FALSE, d->flattening);
        MT_RUN(target, tile, laplacian_join, &(band_args){0}, rect, lengths);
    }
    mt_tile_deposit(tile, mt_image_crop(r.picture, r.changed), d->small);
}

MT_DEFINE_HOOKS(reconstruct, reconstruct_small)

static mt_rect masked_part(mt_image gathered)
{
    mt_rect part = {0};
    MT_FOR_EACH_ROW (gathered.rect, y)
        for (int x = 0; x < gathered.rect.width; x++)
            if (mt_at(gathered, LAPLACIAN_ANY_MASK, x, y) > 0)
                part =
                    part.width ? mt_rect_hull(part, (mt_rect){x, y, 1, 1}) : (mt_rect){x, y, 1, 1};
    return part;
}

gboolean laplacian_analyse(mt_piece *piece, GError **error)
{
    laplacian_data *d = &data_of(piece)->laplacian;
    const mt_survey survey = {
        .halo = FEATHER + 2, .process = gather, .process_cl = gather_cl, .area = area_of(piece)};
    d->gathered = mt_piece_table(piece, small_frame(survey.area), LAPLACIAN_PLANES);
    d->small = mt_piece_table(piece, d->gathered.rect, 3);
    if (!mt_piece_survey(piece, &survey, NULL, error))
        return FALSE;
    mt_copy(NULL, MT_ON_CPU, d->gathered, d->small, 1);
    d->changed = masked_part(d->gathered);
    if (!mt_rect_is_empty(d->changed) &&
        !mt_piece_derive(piece, reconstruct, reconstruct_cl, error))
        return FALSE;
    mt_piece_drop_table(piece, d->gathered);
    return TRUE;
}
