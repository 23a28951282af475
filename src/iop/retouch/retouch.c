/* Clone, heal, blur and fill, on the picture or on its wavelet layers.
 *
 * Layers add up to the picture, so whatever a spot does to one is a patch that is added to the
 * input. The analysis works out the patches from the parts of the input that they depend on, and
 * tiles only add them. */
#include "metol/error.h"
#include "metol/filters/planes.h"
#include "metol/forecast.h"
#include "metol/iop.h"

#include "costs.h"
#include "exported.h"
#include "heal.h"
#include "layers.h"
#include "params.h"
#include "spot.h"

typedef struct {
    GArray *spots; /* by layer, and within one as their group lists them */
    int scales, residual, merge_from;
    mt_image origins;

    /* Where the analysis is. */
    GArray *regions; /* of mt_image: the parts of the layer that its spots read */
    guint region, next;
} data;

static spot *spot_at(const data *d, guint index)
{
    return &g_array_index(d->spots, spot, index);
}

/* ---- Planning ---- */

static const form *form_of(const params *p, int id)
{
    for (int i = 0; i < MOST_FORMS && id > 0; i++)
        if (p->rt_forms[i].formid == id)
            return &p->rt_forms[i];
    return NULL;
}

static gboolean is_sound(const form *f)
{
    const float fill =
        f->fill_brightness +
        (f->fill_mode == ERASE ? 0 : f->fill_color[0] + f->fill_color[1] + f->fill_color[2]);
    return f->algorithm <= FILL && (f->algorithm != BLUR || isfinite(f->blur_radius)) &&
           (f->algorithm != FILL || isfinite(fill));
}

static gboolean add_spots(mt_piece *piece, const params *p, const mt_shape *group, int scale,
                          GError **error)
{
    data *d = piece->data;
    for (int i = 0; i < group->count; i++) {
        const form *f = form_of(p, group->members[i].formid);
        const mt_shape *shape = f ? mt_piece_shape(piece, f->formid) : NULL;
        if (!shape || f->scale != scale)
            continue;
        if (!is_sound(f))
            return mt_fail(error, MT_ERROR_INPUT,
                           "the tool of shape %d is unknown, or has no number for a setting",
                           f->formid);
        if (d->spots->len == MOST_FORMS)
            return mt_fail(error, MT_ERROR_LIMIT, "it takes at most %d shapes", MOST_FORMS);
        spot s = {*f, .opacity = group->members[i].opacity};
        if (spot_place(&s, piece, shape))
            g_array_append_val(d->spots, s);
    }
    return TRUE;
}

static gboolean is_merged(const data *d, int scale)
{
    return d->merge_from > 0 && scale >= d->merge_from && scale < d->residual;
}

static layer layer_of(const mt_piece *piece, int scale)
{
    const data *d = piece->data;
    if (scale == 0 || scale == d->residual)
        return (layer){MIN(scale, d->scales), 0, piece->in.scale};
    return (layer){(is_merged(d, scale) ? d->merge_from : scale) - 1, scale, piece->in.scale};
}

static mt_image *region_at(const data *d, guint index)
{
    return &g_array_index(d->regions, mt_image, index);
}

/* Regions that overlap become one, so no part of a layer is worked out twice. */
static void add_region(data *d, mt_rect rect)
{
    for (guint i = 0; i < d->regions->len; i++) {
        const mt_rect other = region_at(d, i)->rect;
        if (!mt_rect_is_empty(mt_rect_intersect(rect, other))) {
            g_array_remove_index_fast(d->regions, i);
            add_region(d, mt_rect_hull(rect, other));
            return;
        }
    }
    g_array_append_vals(d->regions, &(mt_image){.rect = rect}, 1);
}

/* Finds the regions of the layer that the spot `first` lies on, and returns the next layer's first.
 */
static guint find_regions(mt_piece *piece, guint first)
{
    data *d = piece->data;
    const int scale = spot_at(d, first)->form.scale;
    const layer wanted = layer_of(piece, scale);
    const int reach = layer_reach(&wanted);
    const mt_rect frame = mt_signal_frame(&piece->in);
    g_array_set_size(d->regions, 0);
    guint i = first;
    for (; i < d->spots->len && spot_at(d, i)->form.scale == scale; i++) {
        add_region(d, mt_rect_intersect(mt_rect_grow(spot_at(d, i)->area, reach, reach), frame));
        add_region(d, mt_rect_intersect(mt_rect_grow(spot_at(d, i)->source, reach, reach), frame));
    }
    return i;
}

static double plane_size(mt_rect rect)
{
    return (double)sizeof(float) * rect.width * rect.height;
}

/* The patches stay. A layer's regions last while one of them is decomposed, or a spot is worked on.
 */
static void forecast(mt_piece *piece)
{
    enum {
        DECOMPOSING_PLANES = 5,
        HEALING_PLANES = 24,
        WORKING_PLANES = 10, /* for the other tools */
    };
    const data *d = piece->data;
    for (guint next = 0; next < d->spots->len;) {
        double regions = 0, scratch = 0;
        for (const guint end = find_regions(piece, next); next < end; next++) {
            const double plane = plane_size(spot_at(d, next)->area);
            mt_piece_forecast(piece, (mt_forecast){.table_bytes = 3 * plane});
            const gboolean heals = spot_at(d, next)->form.algorithm == HEAL;
            scratch = MAX(scratch, (heals ? HEALING_PLANES : WORKING_PLANES) * plane);
        }
        for (guint i = 0; i < d->regions->len; i++) {
            const double plane = plane_size(region_at(d, i)->rect);
            regions += 3 * plane;
            scratch = MAX(scratch, d->scales ? DECOMPOSING_PLANES * plane : 0);
        }
        piece->analysis_bytes = MAX(piece->analysis_bytes, regions + scratch);
    }
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    const mt_shape *group = mt_piece_shape(piece, piece->mask_id);
    const int side = MIN(piece->in.full_width, piece->in.full_height);
    *d = (data){
        mt_piece_own(piece, g_array_new(FALSE, FALSE, sizeof(spot)), (GDestroyNotify)g_array_unref),
        MIN(p->num_scales, (int)g_bit_storage(side - 1) - 1), p->num_scales + 1,
        p->merge_from_scale,
        .regions = mt_piece_own(piece, g_array_new(FALSE, FALSE, sizeof(mt_image)),
                                (GDestroyNotify)g_array_unref)};
    if (group && group->kind == MT_SHAPE_GROUP) {
        d->origins = mt_origins_new(piece, NULL, 0);
        for (int scale = 0; scale <= d->scales; scale++)
            if (!add_spots(piece, p, group, scale, error))
                return FALSE;
        if (d->scales > 0 && !add_spots(piece, p, group, d->residual, error))
            return FALSE;
    }
    if (d->spots->len == 0)
        piece->footprint = MT_FOOTPRINT_NONE;
    forecast(piece);
    return TRUE;
}

static mt_rect exported_roi_in(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    return spots_exported((const spot *)d->spots->data, d->spots->len, piece->in.scale, out);
}

/* ---- Analysis ---- */

/* Adds the patches so far of the picture itself, or else of the layers that make up `scale`. */
static void add_patches(mt_tile *tile, mt_target target, int scale, mt_image image)
{
    const data *d = tile->piece->data;
    for (guint i = 0; i < d->next; i++) {
        const spot *s = spot_at(d, i);
        if (s->form.scale == scale || (is_merged(d, s->form.scale) && is_merged(d, scale)))
            retouch_accumulate(tile, target, mt_tile_table(tile, s->patch), image, 1);
    }
}

static void gather(mt_tile *tile, mt_target target G_GNUC_UNUSED)
{
    const data *d = tile->piece->data;
    mt_tile_deposit(tile, mt_image_crop(tile->in, tile->out.rect), *region_at(d, d->region));
}

static void decompose(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const layer wanted = layer_of(tile->piece, spot_at(d, d->next)->form.scale);
    const mt_image region = *region_at(d, d->region), image = mt_tile_scratch(tile, region.rect, 3);
    mt_copy(tile, target, mt_tile_table(tile, region), image, 1);
    add_patches(tile, target, 0, image);
    layer_extract(tile, target, &wanted, image);
    mt_tile_deposit(tile, image, region);
}

/* The next spot's layer, as the earlier ones have left it. */
static mt_image read_layer(mt_tile *tile, mt_target target, mt_rect rect)
{
    const data *d = tile->piece->data;
    const mt_image image = mt_tile_scratch(tile, rect, 3);
    for (guint i = 0; i < d->regions->len; i++)
        if (!mt_rect_is_empty(mt_rect_intersect(rect, region_at(d, i)->rect)))
            mt_copy(tile, target, mt_tile_table(tile, *region_at(d, i)), image, 1);
    add_patches(tile, target, spot_at(d, d->next)->form.scale, image);
    return image;
}

static void work(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const spot *s = spot_at(d, d->next);
    const mt_image before = read_layer(tile, target, s->area);
    spot_work(s, tile, target, d->origins, before, read_layer(tile, target, s->source));
}

static void paste(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    for (guint i = 0; i < d->spots->len; i++)
        retouch_accumulate(tile, target, mt_tile_table(tile, spot_at(d, i)->patch), tile->out, 1);
}

MT_DEFINE_HOOKS(gather_hook, gather)
MT_DEFINE_HOOKS(decompose_hook, decompose)
MT_DEFINE_HOOKS(work_hook, work)
MT_DEFINE_HOOKS(process, paste)

/* Works through the next spot, and those that share its layer. */
static gboolean work_on_layer(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    const int scale = spot_at(d, d->next)->form.scale;
    const guint end = find_regions(piece, d->next);
    for (d->region = 0; d->region < d->regions->len; d->region++) {
        mt_image *region = region_at(d, d->region);
        *region = mt_piece_table(piece, region->rect, 3);
        if (!mt_piece_survey(piece,
                             &(mt_survey){.process = gather_hook,
                                          .process_cl = gather_hook_cl,
                                          .area = region->rect},
                             NULL, error) ||
            (scale > 0 && !mt_piece_derive(piece, decompose_hook, decompose_hook_cl, error)))
            return FALSE;
    }
    for (; d->next < end; d->next++) {
        spot *s = spot_at(d, d->next);
        s->patch = mt_piece_table(piece, s->area, 3);
        if (s->outline.rays) {
            s->mask = mt_piece_table(piece, s->area, 1);
            mt_rays_draw(s->outline.rays, s->mask);
        }
        if (!mt_piece_derive(piece, work_hook, work_hook_cl, error))
            return FALSE;
        if (s->outline.rays)
            mt_piece_drop_table(piece, s->mask);
    }
    for (guint i = 0; i < d->regions->len; i++)
        mt_piece_drop_table(piece, *region_at(d, i));
    return TRUE;
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    while (d->next < d->spots->len)
        if (!work_on_layer(piece, error))
            return FALSE;
    return TRUE;
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "retouch.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .exported_roi_in = exported_roi_in,
    .draws_shapes = TRUE,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
