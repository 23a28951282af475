/* Lens correction. Whatever the model, it is asked once, on a coarse grid, where each colour comes
 * from and how much brighter it gets. Tiles interpolate that. */
#include "metol/error.h"
#include "metol/filters/planes.h"
#include "metol/filters/warp.h"
#include "metol/iop.h"

#include "lens.h"
#include "model.h"

static const mt_choice methods[] = {
    {"embedded_metadata", EMBEDDED}, {"lensfun", LENSFUN}, {"onlyvignette", ONLY_VIGNETTE}, {0}};
static const mt_choice corrections[] = {{"none", 0},
                                        {"all", 7},
                                        {"dist_tca", 5},
                                        {"dist_vign", 6},
                                        {"tca_vign", 3},
                                        {"dist", FIX_DISTORTION},
                                        {"tca", FIX_TCA},
                                        {"vign", FIX_VIGNETTING},
                                        {0}};
static const mt_choice modes[] = {{"correct", FALSE}, {"distort", TRUE}, {0}};
static const mt_choice geometries[] = {{"unknown", 0},
                                       {"rectilinear", 1},
                                       {"fisheye", 2},
                                       {"panoramic", 3},
                                       {"equirectangular", 4},
                                       {"fisheye_orthographic", 5},
                                       {"fisheye_stereographic", 6},
                                       {"fisheye_equisolid", 7},
                                       {"fisheye_thoby", 8},
                                       {0}};
static const mt_choice algorithms[] = {
    {"version_1", FIRST_ALGORITHM}, {"version_2", SECOND_ALGORITHM}, {0}};

#define STRENGTH .initial = {1}, .range = {0, 2}

static const mt_param fields[] = {
    {MT_FIELD(params, method), "method", .initial = {LENSFUN}, .choices = methods},
    {MT_FIELD(params, modify_flags), "corrections", .initial = {7}, .choices = corrections,
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, inverse), "mode", .choices = modes},
    {MT_FIELD(params, scale), "scale; 0 fills the frame", NULL, {1}, {0, 10}, {0.8, 1.3}},
    {MT_FIELD(params, crop), .range = {0, 1000}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, focal), "focal length", "mm", .range = {0, 1e6}, .slider = {8, 200}},
    {MT_FIELD(params, aperture), "f-number", .range = {0, 1e6}, .slider = {1.4, 16}},
    {MT_FIELD(params, distance), "distance", "m", {1000}, {0, G_MAXFLOAT}, {0.25, 1000}},
    {MT_FIELD(params, target_geom), "target geometry", .initial = {1}, .choices = geometries},
    {MT_FIELD(params, camera), "camera"},
    {MT_FIELD(params, lens), "lens"},
    {MT_FIELD(params, tca_override), "own chromatic aberration", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, tca_r), "scale of red", NULL, {1}, {0, 2}, {0.99, 1.01}},
    {MT_FIELD(params, tca_b), "scale of blue", NULL, {1}, {0, 2}, {0.99, 1.01}},
    {MT_FIELD(params, cor_dist_ft), "embedded distortion", STRENGTH},
    {MT_FIELD(params, cor_vig_ft), "embedded vignetting", STRENGTH},
    {MT_FIELD(params, cor_ca_r_ft), STRENGTH, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, cor_ca_b_ft), STRENGTH, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, scale_md_v1),
     "scale, first algorithm",
     NULL,
     {1},
     {0.9, 1.1},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, md_version), "embedded algorithm", .initial = {SECOND_ALGORITHM},
     .choices = algorithms},
    {MT_FIELD(params, scale_md),
     "embedded scale",
     NULL,
     {1},
     {0.1, 2},
     {0.8, 1.3},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, has_been_set), "use these values, and not the photo's", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, v_strength), "manual vignetting: strength", .range = {0, 1}},
    {MT_FIELD(params, v_radius), "manual vignetting: radius", .initial = {0.5}, .range = {0, 1}},
    {MT_FIELD(params, v_steepness), "manual vignetting: steepness", .initial = {0.5},
     .range = {0, 1}},
    {MT_FIELD(params, reserved), .flags = MT_PARAM_NO_EFFECT},
    {0},
};

typedef struct {
    int cell;
    mt_image grid; /* x, y and gain; for green alone, or for each colour */
} data;

static gboolean has_opcodes(const mt_photo *photo)
{
    return photo->lens.warp_planes > 0 || photo->lens.has_vignette;
}

static gboolean is_monochrome(const mt_photo *photo)
{
    return !photo->is_picture && !photo->cfa.period && photo->pixels.channels == 1;
}

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    params *p = block;
    p->method = has_opcodes(photo) ? EMBEDDED : LENSFUN;
    p->crop = (float)photo->lens.crop_factor;
    p->focal = (float)photo->lens.focal_length;
    p->aperture = (float)photo->lens.aperture;
    if (photo->lens.distance > 0)
        p->distance = (float)photo->lens.distance;
    if (is_monochrome(photo))
        p->modify_flags &= ~FIX_TCA;
    lensfun_find_defaults(photo, p);
    return TRUE;
}

/* darktable reads corrections from the maker notes of these. */
static gboolean has_maker_corrections(const mt_photo *photo)
{
    return !photo->is_picture &&
           g_regex_match_simple("^(sony|fujifilm|olympus|om )", photo->make ? photo->make : "",
                                G_REGEX_CASELESS, 0);
}

/* An edit whose values were never set takes the photo's, but for its method. */
static params effective_params(const mt_photo *photo, const params *stored)
{
    if (stored->has_been_set)
        return *stored;
    g_autofree params *defaults = mt_params_new(&mt_module.info);
    init_params(photo, FALSE, defaults);
    if (stored->method != EMBEDDED || has_maker_corrections(photo))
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

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    params p = effective_params(piece->photo, block);
    if (is_monochrome(piece->photo))
        p.modify_flags &= ~FIX_TCA;
    lens_model model = {0};
    if (p.method == LENSFUN)
        model = lensfun_model(piece, &p);
    else if (p.method == EMBEDDED && has_opcodes(piece->photo))
        model = opcodes_model(piece, &p);
    else if (p.method == EMBEDDED && has_maker_corrections(piece->photo))
        return mt_fail(error, MT_ERROR_UNSUPPORTED,
                       "Metol lacks the corrections in %s's maker notes; set lens.method=lensfun",
                       piece->photo->make);
    if (!model.locate && !model.gain && p.v_strength == 0) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    fill_grid(piece, &p, &model);
    piece->footprint = model.locate ? MT_FOOTPRINT_WARP : MT_FOOTPRINT_LOCAL;
    piece->edge = MT_EDGE_MIRROR;
    piece->scratch_planes = 1;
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

static void trace(const mt_piece *piece, mt_point *points, gsize count)
{
    const data *d = piece->data;
    const int green = d->grid.layout.planes > 3 ? 3 : 0;
    for (gsize i = 0; i < count; i++) {
        const mt_point source =
            source_of(d, green, (mt_point){points[i].x - 0.5, points[i].y - 0.5});
        points[i] = (mt_point){source.x + 0.5, source.y + 0.5};
    }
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
    MT_IOP_ABI,
    {"lens", "lens correction",
     "Undoes a lens's distortion, colour fringes and vignetting. It takes them from a DNG's own "
     "data, or finds the lens in Lensfun's database.",
     10, sizeof(params), fields},
    .program = "lens.cl",
    .data_size = sizeof(data),
    .init_params = init_params,
    .legacy_params = lens_legacy_params,
    .commit_params = commit_params,
    .modify_roi_in = modify_roi_in,
    .exported_roi_in = exported_roi_in,
    .trace = trace,
    .process = process,
    .process_cl = process_cl,
};
