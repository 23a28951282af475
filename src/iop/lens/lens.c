/* Lens correction. Whatever the model, it is asked once, on a coarse grid, where each colour comes
 * from and how much brighter it gets. Tiles interpolate that. */
#include "metol/filters/planes.h"
#include "metol/filters/warp.h"
#include "metol/iop.h"

#include "costs.h"
#include "lens.h"
#include "model.h"
#include "params.h"

typedef struct {
    int cell;
    mt_image grid; /* x, y and gain; for green alone, or for each colour */
} data;

/* An edit whose values were never set takes the photo's, but for its method. */
static params effective_params(const mt_photo *photo, const params *stored)
{
    if (stored->has_been_set)
        return *stored;
    g_autofree params *defaults = mt_params_new(&description.info);
    description.init_params(photo, FALSE, defaults);
    if (stored->method != EMBEDDED)
        defaults->method = stored->method;
    return *defaults;
}

static double manual_gain(const mt_signal *signal, const params *p, mt_point place)
{
    const double x = signal->full_width * signal->scale / 2,
                 y = signal->full_height * signal->scale / 2;
    const double radius = fmin(hypot(place.x - x, place.y - y) / hypot(x, y), 1);
    const double sharpness = 1 + 10.0 * p->v_radius;
    return 1 + 2.0 * p->v_strength * p->v_steepness *
                   (1 - tanh(sharpness * (1 - radius)) / tanh(sharpness));
}

/* A place that the model has no answer for is black. */
static mt_rgb node_of(const mt_signal *signal, const params *p, const lens_model *model,
                      mt_point place, mt_point source)
{
    const double width = signal->width, height = signal->height;
    if (!isfinite(source.x + source.y))
        return mt_rgb_of((float)place.x, (float)place.y, 0);
    const mt_point inside = {CLAMP(source.x, 0, width - 1), CLAMP(source.y, 0, height - 1)};
    double gain = p->v_strength > 0 ? manual_gain(signal, p, inside) : 1;
    if (model->gain)
        gain *= model->gain(model->state, model->shades_output ? place : inside);
    return mt_rgb_of((float)CLAMP(source.x, -width, 2 * width),
                     (float)CLAMP(source.y, -height, 2 * height), (float)fmin(fmax(gain, 0), 1e4));
}

static void fill_grid(mt_piece *piece, const params *p, const lens_model *model)
{
    enum {
        CELLS_ALONG_DIAGONAL = 300 /* which follows any lens to a hundredth of a pixel */
    };
    data *d = piece->data;
    const int colours = model->splits_colours ? 3 : 1;
    d->cell = (int)(hypot(piece->in.width, piece->in.height) / CELLS_ALONG_DIAGONAL) + 1;
    d->grid = mt_piece_table(
        piece, mt_rect_grow(mt_rect_cells(mt_signal_frame(&piece->in), d->cell), 1, 1),
        3 * colours);
    MT_FOR_EACH_ROW (d->grid.rect, y)
        for (int x = d->grid.rect.x; x < d->grid.rect.x + d->grid.rect.width; x++) {
            const mt_point place = {(x + 0.5) * d->cell - 0.5, (y + 0.5) * d->cell - 0.5};
            mt_point sources[] = {place, place, place};
            if (model->locate)
                model->locate(model->state, place, sources);
            for (int c = 0; c < colours; c++)
                mt_rgb_set(mt_image_planes(d->grid, 3 * c, 3), x, y,
                           node_of(&piece->in, p, model, place, sources[colours == 3 ? c : 1]));
        }
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    params p = effective_params(piece->photo, block);
    if (is_monochrome(piece->photo))
        p.modify_flags &= ~FIX_TCA;
    lens_model model = {0};
    if (p.method == LENSFUN)
        model = lensfun_model(piece, &p);
    else if (p.method == EMBEDDED)
        model = embedded_model(piece, &p);
    if (!model.locate && !model.gain && p.v_strength == 0) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    fill_grid(piece, &p, &model);
    piece->footprint = model.locate ? MT_FOOTPRINT_WARP : MT_FOOTPRINT_LOCAL;
    piece->edge = MT_EDGE_MIRROR;
    return TRUE;
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    if (piece->footprint != MT_FOOTPRINT_WARP)
        return out;
    const mt_rect nodes =
        mt_rect_intersect(mt_rect_grow(mt_rect_cells(out, d->cell), 1, 1), d->grid.rect);
    mt_bounds bounds = MT_NOWHERE;
    for (int plane = 0; plane < d->grid.layout.planes; plane += 3)
        MT_FOR_EACH_ROW (nodes, y)
            for (int x = nodes.x; x < nodes.x + nodes.width; x++)
                bounds =
                    mt_bounds_hull(bounds, mt_bounds_around(mt_at(d->grid, plane, x, y),
                                                            mt_at(d->grid, plane + 1, x, y), 0));
    return mt_warp_input(piece, bounds);
}

/* Past the grid, its last mesh goes on. */
static mt_point source_of(const data *d, int plane, mt_point place)
{
    const double u = (place.x + 0.5) / d->cell - 0.5, v = (place.y + 0.5) / d->cell - 0.5;
    const int x = (int)fmin(fmax(floor(u), -1), d->grid.rect.width - 3);
    const int y = (int)fmin(fmax(floor(v), -1), d->grid.rect.height - 3);
    mt_point source = {0};
    for (int k = 0; k < 4; k++) {
        const double weight = (k & 1 ? u - x : x + 1 - u) * (k & 2 ? v - y : y + 1 - v);
        source.x += weight * mt_at(d->grid, plane, x + k % 2, y + k / 2);
        source.y += weight * mt_at(d->grid, plane + 1, x + k % 2, y + k / 2);
    }
    return source;
}

/* darktable moves a shape's places as it moves the indices of pixels, without the half. */
static void trace(const mt_piece *piece, mt_point *points, gsize count)
{
    const data *d = piece->data;
    const int green = d->grid.layout.planes > 3 ? 3 : 0;
    for (gsize i = 0; i < count; i++)
        points[i] = source_of(d, green, points[i]);
}

/* darktable follows the outline, in each colour. */
static mt_rect exported_roi_in(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    if (piece->footprint != MT_FOOTPRINT_WARP)
        return out;
    mt_bounds bounds = MT_NOWHERE;
    mt_rect sides[4];
    mt_rect_rim(out, 1, sides);
    for (int side = 0; side < 4; side++)
        for (int i = 0; i < sides[side].width * sides[side].height; i++)
            for (int plane = 0; plane < d->grid.layout.planes; plane += 3) {
                const int x = sides[side].x + i % sides[side].width,
                          y = sides[side].y + i / sides[side].width;
                const mt_point source = source_of(d, plane, (mt_point){x, y});
                bounds = mt_bounds_hull(bounds, mt_bounds_around(source.x, source.y, 0));
            }
    return mt_warp_exported(piece, bounds, mt_warp_reach(piece));
}

static void correct_band(mt_tile *tile, mt_target target, mt_image out)
{
    const data *d = tile->piece->data;
    const mt_image grid = mt_tile_table(tile, d->grid), places = mt_tile_scratch(tile, out.rect, 3);
    const int colours = grid.layout.planes / 3, planes = 3 / colours;
    for (int c = 0; c < colours; c++) {
        const mt_io io = {mt_image_planes(tile->in, c, planes), mt_image_planes(out, c, planes),
                          places};
        mt_enlarge(tile, target, mt_image_planes(grid, 3 * c, 3), places, d->cell);
        if (tile->piece->footprint == MT_FOOTPRINT_WARP)
            mt_warp_run(tile, target, io.in, places, io.out);
        else
            MT_RUN(target, tile, lens_shade, &c, out.rect, io);
    }
    mt_tile_release(tile, places);
}

static void process(mt_tile *tile)
{
    enum {
        BAND = 32 /* rows, whose places stay in the cache */
    };
    const mt_rect all = tile->out.rect;
    for (int y = all.y; y < all.y + all.height; y += BAND)
        correct_band(
            tile, MT_ON_CPU,
            mt_image_crop(tile->out, mt_rect_intersect(all, (mt_rect){all.x, y, all.width, BAND})));
}

static void process_cl(mt_tile *tile)
{
    correct_band(tile, MT_ON_DEVICE, tile->out);
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "lens.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .modify_roi_in = modify_roi_in,
    .exported_roi_in = exported_roi_in,
    .trace = trace,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
