/* Spot removal. The analysis copies each spot's source from the input and draws its mask. Tiles
 * then lay these patches over the picture, one after the other. */
#include "metol/clones.h"
#include "metol/device.h"
#include "metol/filters/drawing.h"
#include "metol/filters/spot.h"
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "spots.h"

typedef struct {
    mt_spot outline;
    float opacity;
    mt_image mask, source;
} patch;

typedef struct {
    patch patches[MOST_SPOTS];
    int count;
    int next; /* where the analysis is */
    mt_image origins;
} data;

static gboolean allocate(patch *self, mt_piece *piece, mt_rect wanted)
{
    const mt_rect area = mt_spot_with_source(&self->outline, piece, wanted);
    if (mt_rect_is_empty(area))
        return FALSE;
    self->mask = mt_piece_table(piece, area, 1);
    self->source = mt_piece_device_table(piece, mt_spot_source(&self->outline, area), 3);
    return TRUE;
}

/* A smooth step from 1 in the middle to 0 at `radius`. */
static float fade(int distance, int radius)
{
    const float t = 1 - (float)ABS(distance) / (float)radius;
    return t * t * (3 - 2 * t);
}

static int whole(double position)
{
    return (int)fmin(fmax(position, -MT_MAX_SIDE), MT_MAX_SIDE);
}

/* The first kind of spot has neither a feather nor an opacity. */
static gboolean place_square(patch *self, mt_piece *piece, const mt_shape *shape)
{
    const mt_pixels *sensor = &piece->photo->pixels;
    const int radius =
        whole(shape->circle->radius * piece->in.scale * MIN(sensor->width, sensor->height));
    const mt_point to = mt_spot_project(piece, shape->circle->center),
                   from = mt_spot_project(piece, shape->source);
    const mt_rect box = {whole(to.x - radius), whole(to.y - radius), 2 * radius, 2 * radius};
    self->outline.figure = NULL;
    self->outline.dx = box.x - whole(from.x - radius);
    self->outline.dy = box.y - whole(from.y - radius);
    self->opacity = 1;
    if (!allocate(self, piece, box))
        return FALSE;
    MT_FOR_EACH_PIXEL (self->mask.rect, x, y)
        mt_set(self->mask, 0, x, y,
               fade(x + 1 - box.x - radius, radius) * fade(y + 1 - box.y - radius, radius));
    return TRUE;
}

static gboolean place(patch *self, mt_piece *piece, const mt_shape *shape, int kind)
{
    if (!shape || shape->kind == MT_SHAPE_BRUSH || !mt_spot_init(&self->outline, piece, shape))
        return FALSE;
    if (shape->kind == MT_SHAPE_CIRCLE && kind == SQUARE)
        return place_square(self, piece, shape);
    return (self->outline.dx != 0 || self->outline.dy != 0) &&
           allocate(self, piece, mt_rect_grow(self->outline.box, -1, -1));
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const mt_shape *group = mt_piece_shape(piece, piece->mask_id);
    const int members = group && group->kind == MT_SHAPE_GROUP ? MIN(group->count, MOST_SPOTS) : 0;
    for (int i = 0; i < members; i++) {
        patch next = {.opacity = group->members[i].opacity};
        if (!place(&next, piece, mt_piece_shape(piece, group->members[i].formid), p->clone_algo[i]))
            continue;
        d->patches[d->count++] = next;
        mt_piece_add_clone(piece, (mt_clone){.shares = next.mask,
                                             .opacity = next.opacity,
                                             .dx = next.outline.dx,
                                             .dy = next.outline.dy});
    }
    if (d->count == 0)
        piece->footprint = MT_FOOTPRINT_NONE;
    else
        d->origins = mt_origins_new(piece, NULL, 0);
    return TRUE;
}

/* darktable also takes the source of each spot that it shows. */
static mt_rect exported_roi_in(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    mt_rect all = out;
    for (const patch *p = d->patches; p < d->patches + d->count; p++)
        if (!mt_rect_is_empty(mt_rect_intersect(out, p->outline.box)))
            all = mt_rect_hull(all, p->outline.source_box);
    return all;
}

/* A tile of the source also draws the part of the mask that it will lie under. */
static void gather(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const patch *p = &d->patches[d->next];
    const mt_rect part = tile->out.rect;
    mt_tile_deposit(tile, mt_image_crop(tile->in, part), p->source);
    if (!p->outline.figure)
        return;
    const mt_image mask = mt_tile_scratch(
        tile, (mt_rect){part.x + p->outline.dx, part.y + p->outline.dy, part.width, part.height},
        1);
    mt_draw(tile, target, p->outline.figure, d->origins, mask);
    mt_tile_deposit(tile, mask, p->mask);
}

static void cover(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    for (const patch *p = d->patches; p < d->patches + d->count; p++) {
        const mt_rect area = mt_rect_intersect(tile->out.rect, p->mask.rect);
        if (mt_rect_is_empty(area))
            continue;
        const mt_io io = {mt_image_move(mt_tile_table(tile, p->source), p->mask.rect), tile->out,
                          mt_tile_table(tile, p->mask)};
        MT_RUN(target, tile, spots_cover, &p->opacity, area, io);
    }
}

MT_DEFINE_HOOKS(gather_hook, gather)
MT_DEFINE_HOOKS(process, cover)

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    for (d->next = 0; d->next < d->count; d->next++) {
        const patch *p = &d->patches[d->next];
        if (p->outline.rays)
            mt_rays_draw(p->outline.rays, p->mask);
        const mt_survey survey = {
            .process = gather_hook, .process_cl = gather_hook_cl, .area = p->source.rect};
        if (!mt_piece_survey(piece, &survey, NULL, error))
            return FALSE;
    }
    return TRUE;
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "spots.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .exported_roi_in = exported_roi_in,
    .draws_shapes = TRUE,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
