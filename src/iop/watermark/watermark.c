/* A watermark. The analysis draws it once, with Cairo, and tiles only mix it in. */
#include "metol/error.h"
#include "metol/forecast.h"
#include "metol/iop.h"

#include "costs.h"
#include "mark.h"
#include "watermark.h"

enum {
    OVERHANG =
        3, /* a drawing may stick out by so many units, and twice that to the right and down */
    BLOCK = 16384 /* pixels, so that a turned block still fits into one of Cairo's surfaces */
};

typedef struct {
    mt_image layer;
    float opacity;
    mark mark;
    mt_pose pose;
} data;

const mark *mark_of(const mt_piece *piece)
{
    return &((const data *)piece->data)->mark;
}

/* What may be seen of a drawing, in whole pixels from its first corner, before it is turned. */
static mt_bounds sheet_of(const data *d)
{
    const double zoom = d->pose.zoom, margin = ceil(OVERHANG * zoom);
    return (mt_bounds){-margin, -margin, floor(d->mark.width * zoom) + 2 * margin,
                       floor(d->mark.height * zoom) + 2 * margin};
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    if (!*p->filename) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    if (!mark_read(&d->mark, piece, p, error))
        return FALSE;
    d->pose = mt_placement_pose(&p->placement, &piece->in, d->mark.width, d->mark.height);
    const double spill = OVERHANG + 1 / MAX(d->pose.zoom, 1e-9);
    const mt_rect area = mt_pose_cover(
        &d->pose, &piece->in,
        (mt_bounds){-spill, -spill, d->mark.width + 2 * spill, d->mark.height + 2 * spill});
    if (mt_rect_is_empty(area))
        piece->footprint = MT_FOOTPRINT_NONE;
    else
        d->layer = mt_piece_table(piece, area, 1);
    d->opacity = p->placement.opacity / 100;
    piece->surveys = 0;
    if (d->mark.drawing) /* for its upright copy */
        mt_piece_forecast(piece, (mt_forecast){.table_bytes = (double)sizeof(guint32) * area.width *
                                                              area.height});
    return TRUE;
}

/* As in darktable, a drawing is first rendered upright, and then turned and moved as a picture.
 * Only the part that lands on the canvas is rendered. */
static gboolean set_drawing_as_source(const data *d, cairo_t *canvas, GError **error)
{
    const mt_bounds sheet = sheet_of(d);
    mt_bounds seen;
    cairo_clip_extents(canvas, &seen.left, &seen.top, &seen.right, &seen.bottom);
    const double left = MAX(floor(seen.left) - 1, sheet.left),
                 top = MAX(floor(seen.top) - 1, sheet.top);
    cairo_surface_t *upright = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)MAX(MIN(ceil(seen.right) + 1, sheet.right) - left, 1),
        (int)MAX(MIN(ceil(seen.bottom) + 1, sheet.bottom) - top, 1));
    const double told = MIN(d->pose.zoom, d->mark.most_zoom), untold = d->pose.zoom / told;
    cairo_surface_set_device_scale(upright, untold, untold);
    cairo_t *pen = cairo_create(upright);
    cairo_translate(pen, -left / untold, -top / untold);
    cairo_scale(pen, told, told);
    g_autoptr(GError) cause = NULL;
    const gboolean is_drawn = rsvg_handle_render_document(
        d->mark.drawing, pen, &(RsvgRectangle){.width = d->mark.width, .height = d->mark.height},
        &cause);
    cairo_destroy(pen);
    cairo_surface_set_device_scale(upright, 1, 1);
    cairo_set_source_surface(canvas, upright, left, top);
    cairo_surface_destroy(upright);
    return is_drawn ||
           mt_fail(error, MT_ERROR_LIMIT, "watermark: it cannot be drawn: %s", cause->message);
}

static gboolean draw_block(const data *d, mt_rect block, GError **error)
{
    const mt_image words = d->layer;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guint8 *)mt_sample(words, 0, block.x, block.y), CAIRO_FORMAT_ARGB32, block.width,
        block.height, (int)sizeof(guint32) * words.layout.stride);
    cairo_t *canvas = cairo_create(surface);
    cairo_translate(canvas, d->pose.corner.x - block.x, d->pose.corner.y - block.y);
    cairo_rotate(canvas, d->pose.angle);
    if (d->mark.picture) {
        cairo_scale(canvas, d->pose.zoom, d->pose.zoom);
        cairo_set_source_surface(canvas, d->mark.picture, 0, 0);
    }
    const gboolean has_source = d->mark.picture || set_drawing_as_source(d, canvas, error);
    if (has_source)
        cairo_paint(canvas);
    const cairo_status_t status = cairo_status(canvas);
    cairo_destroy(canvas);
    cairo_surface_destroy(surface);
    return has_source && (status == CAIRO_STATUS_SUCCESS ||
                          mt_fail(error, MT_ERROR_LIMIT, "watermark: it cannot be drawn: %s",
                                  cairo_status_to_string(status)));
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    const mt_rect all = d->layer.rect;
    for (int y = all.y; y < all.y + all.height; y += BLOCK)
        for (int x = all.x; x < all.x + all.width; x += BLOCK)
            if (!draw_block(d, mt_rect_intersect(all, (mt_rect){x, y, BLOCK, BLOCK}), error))
                return FALSE;
    return TRUE;
}

static void mix_in(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = mt_rect_intersect(tile->out.rect, d->layer.rect);
    if (!mt_rect_is_empty(area))
        MT_RUN(target, tile, watermark_mix, &d->opacity, area,
               mt_tile_io(tile, mt_tile_table(tile, d->layer)));
}

MT_DEFINE_HOOKS(process, mix_in)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "watermark.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
