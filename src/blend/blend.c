/* The node around a module that blends: it runs the module where the mask is not 0, makes the
 * mask, and lays the output over the input. See pipe/blending.h. */
#include "blend/modes.h"
#include "blend/refine.h"
#include "edit/roles.h"
#include "kernels/lab.h"
#include "metol/error.h"
#include "metol/filters/planes.h"
#include "metol/profile.h"
#include "pipe/blending.h"
#include "pipe/worker.h"

typedef struct {
    mt_node *module;
    int instance;
    gboolean has_mask, shows_mask, lacks_raster;
    refined_mask mask;
    mode_plan mode;
    gboolean reverses, spares_unmasked;
    gboolean converts; /* the module works in RGB and blends in Lab, or the other way round */
    mt_mat3 to_xyz, from_xyz;

    mt_image lent; /* all of the mask, if a later module reuses it */
    int gathering; /* the stage whose analysis is under way */
} data;

/* ---- Planning ---- */

static const mt_node *node_of(const mt_piece *piece)
{
    return (const mt_node *)piece;
}

static void find_details(const mt_piece *piece, borrowed_plane *details)
{
    for (int i = 0; i < node_of(piece)->stage; i++) {
        const mt_node *node = mt_pipe_node(node_of(piece)->pipe, i);
        if (g_str_equal(node->iop->info.name, MT_DETAILS_PLUGIN))
            *details = (borrowed_plane){&node->piece, node->piece.data};
    }
}

static void find_raster(const mt_piece *piece, const mt_blend_params *p, borrowed_plane *raster)
{
    for (int i = 0; i < node_of(piece)->stage; i++) {
        mt_node *node = mt_pipe_node(node_of(piece)->pipe, i);
        data *lender = node->piece.data;
        if (node->inner && g_str_equal(node->inner->iop->info.name, p->raster_mask_source) &&
            lender->instance == p->raster_mask_instance && lender->has_mask) {
            if (!lender->lent.data)
                lender->lent = mt_piece_table(&node->piece, mt_signal_frame(&node->piece.in), 1);
            *raster = (borrowed_plane){&node->piece, &lender->lent};
        }
    }
}

static void commit_footprint(mt_piece *piece, const data *d)
{
    const mt_piece *module = &d->module->piece;
    piece->out = module->out;
    piece->out.is_lab &= !d->shows_mask;

    piece->footprint =
        module->footprint == MT_FOOTPRINT_WHOLE ? MT_FOOTPRINT_WHOLE : MT_FOOTPRINT_LOCAL;
    piece->halo = module->halo + refined_mask_needs(&d->mask, d->mask.count).halo;
    piece->edge = module->edge;
    piece->keep_input = module->keep_input;
    piece->work = module->work;
    piece->analysis_bytes = module->analysis_bytes;
    piece->surveys = module->surveys;
    for (int stage = 0; stage < d->mask.count; stage++)
        piece->surveys += d->mask.stages[stage].is_held;
    piece->scratch_planes = module->scratch_planes + (d->has_mask ? 7.0f : 3.0f) +
                            (d->converts ? 6.0f : 0.0f) + d->mask.feather.scratch_planes;
}

static gboolean commit_params(mt_piece *piece, const void *params, GError **error)
{
    const mt_recipe_entry *entry = params;
    mt_blend_params p = entry->blend;
    data *d = piece->data;
    *d = (data){node_of(piece)->inner, entry->instance, p.mask_mode != MT_MASK_UNIFORM,
                entry->shows_mask};
    if (piece->in.planes == 1)
        p.blend_cst = MT_BLEND_RAW;
    else if (p.blend_cst == MT_BLEND_RAW)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "only a mosaic can be blended as raw");
    if (d->has_mask && p.details != 0)
        find_details(piece, &d->mask.raw.details);
    if (p.mask_mode & MT_MASK_RASTER) {
        find_raster(piece, &p, &d->mask.raw.raster);
        d->lacks_raster = !d->mask.raw.raster.piece;
    }
    if (d->lacks_raster &&
        mt_module_has_trait(node_of(piece)->pipe->context, p.raster_mask_source, MT_TRAIT_OWN_MASK))
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol lacks the raster mask that %s makes",
                       p.raster_mask_source);
    raw_mask_commit(&d->mask.raw, piece, &p, d->module->iop->draws_shapes);
    refined_mask_commit(&d->mask, piece, &p);
    for (int stage = 0; stage < d->mask.count; stage++)
        if (d->mask.stages[stage].is_held)
            refined_mask_allocate(&d->mask, piece, stage);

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
    const data *d = piece->data;
    const mt_rect wide = with_halo(piece, out, needs.halo);
    return mt_rect_hull(wide, mt_node_input(d->module, needs.reads_output ? wide : out));
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    return input_for(piece, out, refined_mask_needs(&d->mask, d->mask.count));
}

/* ---- Tiles ---- */

static void run_module(mt_tile *tile, mt_target target, mt_image out)
{
    const mt_node *module = ((const data *)tile->piece->data)->module;
    const mt_footprint footprint = module->piece.footprint;
    const gboolean in_place = footprint == MT_FOOTPRINT_POINT || footprint == MT_FOOTPRINT_NONE;
    /* A copy, since a module may use up its input. */
    const mt_image in =
        in_place ? out : mt_tile_scratch(tile, mt_node_input(module, out.rect), out.layout.planes);
    mt_copy(tile, target, tile->in, in, 1);
    if (footprint != MT_FOOTPRINT_NONE)
        mt_worker_call(mt_tile_worker(tile), module, module->iop->process, module->iop->process_cl,
                       in, out);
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
    const mt_rect part = d->spares_unmasked && piece->footprint != MT_FOOTPRINT_WHOLE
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
    mt_tile_deposit(tile, mask, d->lent);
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
    const mt_survey pass = {0,
                            piece->scratch_planes + 3,
                            gather_hook,
                            gather_hook_cl,
                            .area = runs_whole ? frame : with_halo(piece, extent, margin),
                            .input = gathering_input,
                            .is_one_tile = runs_whole};
    return mt_rect_is_empty(extent) || mt_piece_survey(piece, &pass, NULL, error);
}

/* Before the input profile, colours are the camera's. After the output profile, and before the
 * input one, a display-referred mask has fixed weights. */
static void tell_colours(const mt_piece *piece, parametric *channels)
{
    const mt_pipe *pipe = node_of(piece)->pipe;
    const mt_signal *last = mt_pipe_signal(pipe, mt_pipe_end(pipe));
    const mt_profile *own = piece->in.profile, *camera = last->camera_profile;
    const mt_matrix to_xyz =
        !own && camera && camera->is_matrix ? camera->to_xyz : mt_signal_to_xyz(&piece->in);
    const gboolean is_working_space = own && !own->icc;
    parametric_set_colours(channels,
                           channels->space == MT_BLEND_SCENE || is_working_space ? &to_xyz : NULL);
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    mt_piece *module = &d->module->piece;
    module->exported = piece->exported;
    module->output_profile = piece->output_profile;
    if (d->module->iop->analyse && module->footprint != MT_FOOTPRINT_NONE &&
        !d->module->iop->analyse(module, error))
        return FALSE;
    if (d->lacks_raster)
        mt_piece_log(piece, MT_LOG_WARNING,
                     "no earlier module has the mask that it reuses, so its mask is empty");
    commit_footprint(piece, d);
    tell_colours(piece, &d->mask.raw.channels);
    raw_mask_prepare(&d->mask.raw, piece);

    for (int stage = 0; stage < d->mask.count; stage++) {
        if (!d->mask.stages[stage].is_held)
            continue;

        if (!survey(piece, stage, error) ||
            !mt_piece_derive(piece, solve_hook, solve_hook_cl, error))
            return FALSE;
        mt_piece_drop_table(piece, d->mask.stages[stage].gathered);
    }
    return !d->lent.data || survey(piece, d->mask.count, error);
}

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"blend", .params = (const mt_param[]){{0}}},
    .program = "blend.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .modify_roi_in = modify_roi_in,
    .process = process,
    .process_cl = process_cl,
};
