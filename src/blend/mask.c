#include "mask.h"

#include "metol/filters/drawing.h"
#include "metol/filters/planes.h"

static mask_line line_of(gboolean inverts, float gain)
{
    return inverts ? (mask_line){gain, -gain} : (mask_line){0, gain};
}

/* A positive level selects edges, and a negative one what lies between them. */
static void commit_details(raw_mask *self, float level)
{
    const float threshold = 0.005f * (level > 0 ? level * level : 1 - sqrtf(-level));
    self->details.details.steepness = 16 / MAX(threshold, 1e-7f);
    self->details.line = line_of(level < 0, 1);
}

static void commit_shapes(raw_mask *self, const mt_piece *piece, const mt_blend_params *p)
{
    const mt_shape *shape = mt_piece_shape(piece, p->mask_id);
    const gboolean inverts = (p->mask_combine & MT_COMBINE_DRAWN_INVERTED) != 0;
    self->shape = shape;
    self->inverts_figure = inverts;
    /* No shape at all selects everything, and an empty one nothing. */
    self->level = (shape == NULL) != inverts ? 1 : 0;
}

static void commit_settings(raw_mask *self, mt_piece *piece, const mt_blend_params *p,
                            gboolean ignores_shapes)
{
    const float opacity = p->opacity / 100;
    self->level = 1;
    self->last = line_of(FALSE, opacity);
    commit_details(self, p->details);
    if (p->mask_mode != MT_MASK_UNIFORM && p->details != 0)
        self->details.port = mt_piece_take(piece, MT_PORT_DETAILS, NULL, 0);
    if (p->mask_mode & MT_MASK_RASTER) {
        self->raster.port =
            mt_piece_take(piece, MT_PORT_MASK, p->raster_mask_source, p->raster_mask_instance);
        self->lacks_raster = !self->raster.port;
        self->level = self->lacks_raster ? 0 : 1;
        self->raster.line = line_of(p->raster_mask_invert, 1);
    }
    if (!(p->mask_mode & (MT_MASK_DRAWN | MT_MASK_PARAMETRIC)))
        return;

    const gboolean inclusive = (p->mask_combine & MT_COMBINE_INCLUSIVE) != 0;
    if ((p->mask_mode & MT_MASK_DRAWN) && !ignores_shapes)
        commit_shapes(self, piece, p);
    else
        self->level = inclusive ? 0 : 1;
    self->channels = parametric_of(p);
    self->is_inclusive = inclusive && (self->channels.channels || self->channels.passes_nothing);
    self->last =
        line_of(((p->mask_combine & MT_COMBINE_INVERTED) != 0) != self->is_inclusive, opacity);
    if (self->channels.passes_nothing)
        *self = (raw_mask){.last = self->last};
}

void raw_mask_commit(raw_mask *self, mt_piece *piece, const mt_blend_params *p,
                     gboolean ignores_shapes)
{
    commit_settings(self, piece, p, ignores_shapes);
    if ((self->figure = mt_figure_new(piece, self->shape, MT_FIGURE_MASK)))
        self->origins = mt_origins_new(piece, NULL, 0);
    borrowed_plane_commit(&self->raster, piece);
    borrowed_plane_commit(&self->details, piece);
}

mt_rect raw_mask_extent(const raw_mask *self, mt_rect area)
{
    if (self->is_inclusive || self->last.offset != 0)
        return area;
    if (self->figure && !self->inverts_figure)
        return mt_origins_find(self->origins, area, self->figure->bounds);
    return self->figure || self->level > 0 ? area : (mt_rect){0};
}

static void remap(const layers *l, mt_image mask, mask_line line)
{
    const mt_io io = {.out = mask};
    if (line.offset != 0 || line.gain != 1)
        MT_RUN(l->target, l->tile, mask_remap, &line, mask.rect, io);
}

void raw_mask_make(const raw_mask *self, const layers *l, mt_image mask)
{
    if (self->figure) {
        mt_draw(l->tile, l->target, self->figure, self->origins, mask);
        remap(l, mask, line_of(self->inverts_figure, 1));
    } else {
        mt_fill(l->tile, l->target, mask, self->level);
    }
    borrowed_plane_multiply(&self->raster, l, mask);
    borrowed_plane_multiply(&self->details, l, mask);
    remap(l, mask, line_of(self->is_inclusive, 1));
    parametric_apply(&self->channels, l, mask);
    remap(l, mask, self->last);
}
