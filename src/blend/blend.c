/* The node around a module that blends: it runs the module where the mask is not 0, makes the
 * mask, and lays the output over the input. See metol/ports.h. */
#include "kernels/lab.h"
#include "metol/error.h"
#include "metol/filters/planes.h"
#include "metol/profile.h"
#include "modes.h"
#include "refine.h"

typedef struct {
    gboolean has_mask, shows_mask;
    refined_mask mask;
    mode_plan mode;
    gboolean reverses, spares_unmasked;
    gboolean converts; /* the module works in RGB and blends in Lab, or the other way round */
    mt_mat3 to_xyz, from_xyz;

    const mt_port *lent; /* the mask, for later modules to reuse; NULL without one */
    int gathering;       /* the stage whose analysis is under way */
} data;

/* ---- Planning ---- */

static void commit_footprint(mt_piece *piece, const data *d)
{
    const mt_piece *module = mt_piece_inner(piece);
    piece->out = module->out;
    piece->out.is_lab &= !d->shows_mask;

    piece->footprint =
        module->footprint == MT_FOOTPRINT_WHOLE ? MT_FOOTPRINT_WHOLE : MT_FOOTPRINT_LOCAL;
    piece->halo = module->halo + refined_mask_needs(&d->mask, d->mask.count).halo;
    piece->edge = module->edge;
}

static gboolean commit_params(mt_piece *piece, const void *params, GError **error)
{
    const mt_blending *blending = params;
    mt_blend_params p = blending->params;
    data *d = piece->data;
    *d = (data){.has_mask = p.mask_mode != MT_MASK_UNIFORM, .shows_mask = blending->shows_mask};
    if (piece->in.planes == 1)
        p.blend_cst = MT_BLEND_RAW;
    else if (p.blend_cst == MT_BLEND_RAW)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "only a mosaic can be blended as raw");
    raw_mask_commit(&d->mask.raw, piece, &p, blending->ignores_shapes);
    refined_mask_commit(&d->mask, piece, &p);
    piece->surveys = 0;
    for (int stage = 0; stage < d->mask.count; stage++)
        if (d->mask.stages[stage].is_held) {
            refined_mask_allocate(&d->mask, piece, stage);
            piece->surveys++;
        }
    if (d->has_mask)
        d->lent = mt_piece_give(piece, MT_PORT_MASK, mt_signal_frame(&piece->in), 1);

    d->mode = mode_plan_of(&p);
    d->reverses = p.reverse != 0;
    d->spares_unmasked = d->has_mask && !d->shows_mask && d->mode.keeps_unmasked && !d->reverses;
    d->converts = (p.blend_cst == MT_BLEND_LAB) != piece->in.is_lab;
    const mt_matrix to_xyz = mt_matrix_for_lab(mt_signal_to_xyz(&piece->in));
    d->to_xyz = mt_matrix_to_float(to_xyz);
    d->from_xyz = mt_matrix_to_float(mt_matrix_inverse(to_xyz));
    commit_footprint(piece, d);
    return TRUE;
}

static mt_rect with_halo(const mt_piece *piece, mt_rect area, int halo)
{
    return mt_rect_intersect(mt_rect_grow(area, halo, halo), mt_signal_frame(&piece->in));
}

static mt_rect input_for(const mt_piece *piece, mt_rect out, mask_needs needs)
{
    const mt_rect wide = with_halo(piece, out, needs.halo);
    return mt_rect_hull(wide,
                        mt_piece_input_for(mt_piece_inner(piece), needs.reads_output ? wide : out));
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    return input_for(piece, out, refined_mask_needs(&d->mask, d->mask.count));
}

/* ---- Tiles ---- */

static void run_module(mt_tile *tile, mt_target target, mt_image out)
{
    const mt_piece *module = mt_piece_inner(tile->piece);
    const mt_footprint footprint = module->footprint;
    const gboolean in_place = footprint == MT_FOOTPRINT_POINT || footprint == MT_FOOTPRINT_NONE;
    /* A copy, since a module may use up its input. */
    const mt_image in =
        in_place ? out
                 : mt_tile_scratch(tile, mt_piece_input_for(module, out.rect), out.layout.planes);
    mt_copy(tile, target, tile->in, in, 1);
    if (footprint != MT_FOOTPRINT_NONE)
        mt_tile_run_inner(tile, in, out);
    if (!in_place)
        mt_tile_release(tile, in);
}

static void convert(const layers *l, gboolean to_lab, mt_image from, mt_image to)
{
    const data *d = l->tile->piece->data;
    if (to_lab)
        MT_RUN(l->target, l->tile, mt_rgb_to_lab, &d->to_xyz, from, to);
    else
        MT_RUN(l->target, l->tile, mt_lab_to_rgb, &d->from_xyz, from, to);
}

/* The layers that the mask of `area` needs. The output goes into `room`, if that has data. */
static layers layers_for(mt_tile *tile, mt_target target, mt_rect area, mask_needs needs,
                         mt_image room)
{
    const mt_piece *piece = tile->piece;
    const data *d = piece->data;
    const mt_rect wide = with_halo(piece, area, needs.halo);
    layers l = {tile, target, mt_image_crop(tile->in, wide), room};
    if (needs.reads_output && (needs.halo > 0 || !room.data))
        l.out = mt_tile_scratch(tile, wide, piece->in.planes);
    if (l.out.data)
        run_module(tile, target, l.out);
    if (d->converts) {
        l.in = mt_tile_scratch(tile, wide, 3);
        convert(&l, !piece->in.is_lab, tile->in, l.in);
        if (l.out.data)
            convert(&l, !piece->in.is_lab, l.out, l.out);
    }
    return l;
}

static void blend_part(mt_tile *tile, mt_target target, mt_image out)
{
    const data *d = tile->piece->data;
    const int planes = out.layout.planes;
    const layers l =
        layers_for(tile, target, out.rect, refined_mask_needs(&d->mask, d->mask.count), out);
    mt_io io = {l.in, mt_image_crop(l.out, out.rect), mt_tile_scratch(tile, out.rect, 1)};
    refined_mask_make(&d->mask, &l, io.aux);
    for (int c = 0; c < planes && d->shows_mask; c++)
        mt_copy(tile, target, io.aux, mt_image_planes(out, c, 1), 1);
    if (d->shows_mask)
        return;
    if (d->reverses) {
        io = (mt_io){io.out, mt_tile_scratch(tile, out.rect, planes), io.aux};
        mt_copy(tile, target, l.in, io.out, 1);
    }
    mode_apply(tile, target, &d->mode, io);

    if (d->converts)
        convert(&l, tile->piece->in.is_lab, io.out, out);
    else if (io.out.data != out.data)
        mt_copy(tile, target, io.out, out, 1);
    for (int c = 0; c < planes && d->spares_unmasked; c++) {
        const mt_io plane = {mt_image_planes(tile->in, c, 1), mt_image_planes(out, c, 1), io.aux};
        MT_RUN(target, tile, blend_spare, &c, out.rect, plane);
    }
}

static void blend(mt_tile *tile, mt_target target)
{
    const mt_piece *piece = tile->piece;
    const data *d = piece->data;
    const mt_rect all = tile->out.rect;
    const mt_rect part =
        d->spares_unmasked && piece->footprint != MT_FOOTPRINT_WHOLE && !tile->is_rehearsal
            ? refined_mask_extent(&d->mask, all, mt_signal_frame(&piece->in))
            : all;
    if (part.width < all.width || part.height < all.height)
        mt_copy(tile, target, tile->in, tile->out, 1);
    if (!mt_rect_is_empty(part))
        blend_part(tile, target, mt_image_crop(tile->out, part));
}

/* ---- Analysis ---- */

static mask_needs gathering_needs(const data *d)
{
    mask_needs needs = refined_mask_needs(&d->mask, d->gathering);
    if (d->gathering < d->mask.count && d->mask.stages[d->gathering].feathers)
        needs.reads_output |= d->mask.is_guided_by_output;
    return needs;
}

/* The cells that start within a survey's tile, as pixels. Past the last stage a cell is a pixel. */
static mt_rect gathered_area(const mt_piece *piece, mt_rect tile)
{
    const data *d = piece->data;
    const int cell = d->gathering < d->mask.count ? d->mask.stages[d->gathering].cell : 1;
    const int left = (tile.x + cell - 1) / cell * cell, top = (tile.y + cell - 1) / cell * cell;
    const int right = (tile.x + tile.width + cell - 1) / cell * cell;
    const int bottom = (tile.y + tile.height + cell - 1) / cell * cell;
    return with_halo(piece, (mt_rect){left, top, right - left, bottom - top}, 0);
}

static mt_rect gathering_input(const mt_piece *piece, mt_rect tile)
{
    const mt_rect area = gathered_area(piece, tile);
    const mask_needs needs = gathering_needs(piece->data);
    if (mt_rect_is_empty(area))
        return (mt_rect){tile.x, tile.y, 1, 1};
    return needs.reads_output ? input_for(piece, area, needs) : with_halo(piece, area, needs.halo);
}

static void gather(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = gathered_area(tile->piece, tile->out.rect);
    if (mt_rect_is_empty(area))
        return;
    const layers l = layers_for(tile, target, area, gathering_needs(d), MT_NO_IMAGE);
    if (d->gathering < d->mask.count) {
        refined_mask_gather(&d->mask, &l, d->gathering, area);
        return;
    }
    const mt_image mask = mt_tile_scratch(tile, area, 1);
    refined_mask_make(&d->mask, &l, mask);
    mt_tile_deposit(tile, mask, d->lent->planes);
}

static void solve(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    refined_mask_solve(&d->mask, tile, target, d->gathering);
}

MT_DEFINE_HOOKS(process, blend)
MT_DEFINE_HOOKS(gather_hook, gather)
MT_DEFINE_HOOKS(solve_hook, solve)

/* Only where the mask can be other than 0, and as far around that as a filter looks. */
static gboolean survey(mt_piece *piece, int stage, GError **error)
{
    data *d = piece->data;
    const mt_rect frame = mt_signal_frame(&piece->in);
    const mt_rect extent = refined_mask_extent(&d->mask, frame, frame);
    d->gathering = stage;
    const gboolean runs_whole =
        piece->footprint == MT_FOOTPRINT_WHOLE && gathering_needs(d).reads_output;
    const int margin = stage < d->mask.count ? d->mask.stages[stage].cell : 0;
    const mt_survey pass = {.process = gather_hook,
                            .process_cl = gather_hook_cl,
                            .area = runs_whole ? frame : with_halo(piece, extent, margin),
                            .input = gathering_input,
                            .is_one_tile = runs_whole};
    return mt_rect_is_empty(extent) || mt_piece_survey(piece, &pass, NULL, error);
}

/* Before the input profile, colours are the camera's. After the output profile, and before the
 * input one, a display-referred mask has fixed weights. */
static void tell_colours(const mt_piece *piece, parametric *channels)
{
    const mt_profile *own = piece->in.profile, *camera = piece->camera_profile;
    const mt_matrix to_xyz =
        !own && camera && camera->is_matrix ? camera->to_xyz : mt_signal_to_xyz(&piece->in);
    const gboolean is_working_space = own && !own->icc;
    parametric_set_colours(channels,
                           channels->space == MT_BLEND_SCENE || is_working_space ? &to_xyz : NULL);
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    if (d->mask.raw.lacks_raster)
        mt_piece_log(piece, MT_LOG_WARNING,
                     "no earlier module has the mask that it reuses, so its mask is empty");
    commit_footprint(piece, d);
    tell_colours(piece, &d->mask.raw.channels);

    for (int stage = 0; stage < d->mask.count; stage++) {
        if (!d->mask.stages[stage].is_held)
            continue;

        if (!survey(piece, stage, error) ||
            !mt_piece_derive(piece, solve_hook, solve_hook_cl, error))
            return FALSE;
        mt_piece_drop_table(piece, d->mask.stages[stage].gathered);
    }
    return !d->lent || !d->lent->planes.data || survey(piece, d->mask.count, error);
}

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"blend", .params_size = sizeof(mt_blending), .params = (const mt_param[]){{0}}},
    .program = "blend.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .modify_roi_in = modify_roi_in,
    .process = process,
    .process_cl = process_cl,
    .costs = (const mt_pass_cost[]){{0}}, /* its passes are typical ones */
};
