/* Demosaic: its parameters, and the choice of method. */
#include "bayer.h"
#include "common/error.h"

typedef struct {
    int green_eq;
    float median_thrs;
    int color_smoothing, demosaicing_method, lmmse_refine;
    float dual_thrs, cs_radius, cs_thrs, cs_boost;
    int cs_iter;
    float cs_center;
    gboolean cs_enabled;
} params;

enum {
    PPG = 0,
    RCD = 5,
    XTRANS = 1024,
    DUAL = 2048
};

static const mt_choice methods[] = {
    {"rcd", RCD},
    {"ppg", PPG},
    {"amaze", 1, .missing = TRUE},
    {"vng4", 2, .missing = TRUE},
    {"passthrough_monochrome", 3, .missing = TRUE},
    {"passthrough_color", 4, .missing = TRUE},
    {"lmmse", 6, .missing = TRUE},
    {"mono", 7, .missing = TRUE},
    {"vng", XTRANS, .missing = TRUE},
    {"markesteijn", XTRANS | 1, .missing = TRUE},
    {"markesteijn_3", XTRANS | 2, .missing = TRUE},
    {"passthr_monox", XTRANS | 3, .missing = TRUE},
    {"fdc", XTRANS | 4, .missing = TRUE},
    {"passthr_colorx", XTRANS | 5, .missing = TRUE},
    {"amaze_dual", DUAL | 1, .missing = TRUE},
    {"rcd_dual", DUAL | RCD, .missing = TRUE},
    {"markest3_dual", DUAL | XTRANS | 2, .missing = TRUE},
    {0},
};

static const mt_choice green_matching[] = {
    {"no", 0}, {"local", 1, TRUE}, {"full", 2, TRUE}, {"both", 3, TRUE}, {0}};
static const mt_choice smoothing[] = {
    {"off", 0}, {"1", 1, TRUE}, {"2", 2, TRUE}, {"3", 3, TRUE}, {"4", 4, TRUE}, {"5", 5, TRUE},
    {0}};
static const mt_choice capture[] = {{"off", 0}, {"on", 1, TRUE}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, green_eq), "match greens", .choices = green_matching},
    {MT_FIELD(params, median_thrs), "edge threshold of PPG", .range = {0, 1}},
    {MT_FIELD(params, color_smoothing), "colour smoothing", .choices = smoothing},
    {MT_FIELD(params, demosaicing_method), "method", .initial = {RCD}, .choices = methods},
    {MT_FIELD(params, lmmse_refine), .initial = {1}, .range = {0, 4}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, dual_thrs), .initial = {0.2}, .range = {0, 1}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, cs_radius), .range = {0, 1.5}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, cs_thrs), .initial = {0.4}, .range = {0, 1}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, cs_boost), .range = {0, 1.5}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, cs_iter), .initial = {8}, .range = {1, 25}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, cs_center), .range = {0, 1}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, cs_enabled), "capture sharpening", .choices = capture},
    {0},
};

typedef struct {
    const bayer_method *method;
    bayer_args args;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    if (piece->in.cfa.period != 2)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol lacks a method for X-Trans sensors");
    d->method = &bayer_rcd;
    if (p->demosaicing_method == PPG)
        d->method = p->median_thrs > 0 ? &bayer_ppg_with_median : &bayer_ppg;
    d->args = bayer_args_for(d->method, &piece->in);
    d->args.threshold = p->median_thrs;

    piece->out.planes = 3;
    piece->out.cfa = (mt_cfa){0};
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = d->method->halo;
    piece->scratch_planes = (float)d->method->planes / 2;
    return TRUE;
}

/* darktable starts a cropped export on the pattern's grid and does not shift back, so its picture
 * lies a pixel or two off. Crops were judged by that picture. */
static mt_rect on_grid(const mt_piece *piece, mt_rect out)
{
    const int grid = piece->in.cfa.period == 2 ? 2 : 3;
    out.x -= piece->exported.x % grid;
    out.y -= piece->exported.y % grid;
    return out;
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    return bayer_input(((const data *)piece->data)->method, on_grid(piece, out));
}

/* darktable's RCD leaves the outermost pixels of an export to PPG. */
static void redo_rim(mt_tile *tile, mt_target target)
{
    enum {
        RIM = 7
    };
    const mt_image all = tile->out;
    const bayer_args args = bayer_args_for(&bayer_ppg, &tile->piece->in);
    mt_rect sides[4];
    mt_rect_rim(on_grid(tile->piece, tile->piece->exported), RIM, sides);
    for (int i = 0; i < 4; i++) {
        tile->out = mt_image_crop(all, mt_rect_intersect(all.rect, sides[i]));
        if (!mt_rect_is_empty(tile->out.rect))
            bayer_demosaic(&bayer_ppg, tile, target, &args);
    }
}

static void demosaic(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    tile->out = mt_image_move(tile->out, on_grid(tile->piece, tile->out.rect));
    bayer_demosaic(d->method, tile, target, &d->args);
    if (d->method == &bayer_rcd)
        redo_rim(tile, target);
}

static void process(mt_tile *tile)
{
    demosaic(tile, MT_ON_CPU);
}

static void process_cl(mt_tile *tile)
{
    demosaic(tile, MT_ON_DEVICE);
}

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"demosaic", "demosaic", "Interpolates the two colours that each photosite lacks.", 6,
     sizeof(params), fields},
    .program = "demosaic.cl",
    .input = MT_INPUT_MOSAIC,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .modify_roi_in = modify_roi_in,
    .process = process,
    .process_cl = process_cl,
};
