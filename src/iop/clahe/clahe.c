/* Contrast-limited adaptive histogram equalisation, as OpenCV's createCLAHE() does it. */
#include "metol/iop.h"
#include "metol/profile.h"

#include "clahe.h"
#include "costs.h"
#include "params.h"
#include "sliding.h"

enum {
    MOST_BINS = 1 << 24, /* in all histograms together; a float names each exactly */
    FEW_BINS = 1024,
    BATCH = 128,           /* pixels */
    SURVEY_BINS = 1 << 19, /* one survey counts as many rows of zones as fit into this */
};

typedef struct {
    int across, down, width, height; /* the zones, and the size of one */
    int channels;                    /* that are equalised */
    gboolean through_lab;
    clahe_colour_args colour;
    clahe_curve_args curve;
    mt_image counts, curves;
    int first_row;   /* of zones, in the survey under way */
    gboolean slides; /* then nothing but the next member counts */
    sliding_args sliding;
} data;

static int zone_index(const data *d, int column, int row, int channel)
{
    return (CLAMP(row, 0, d->down - 1) * d->across + CLAMP(column, 0, d->across - 1)) *
               d->channels +
           channel;
}

/* The values are encoded for a file. Unless their profile is a simple one, they count as sRGB. */
static clahe_colour_args colour_of(const mt_signal *signal)
{
    g_autoptr(mt_profile) srgb = mt_profile_new(MT_PROFILE_SRGB, NULL, NULL, NULL);
    const mt_profile *profile = signal->profile;
    if (!profile || !profile->is_matrix || profile->curve == MT_CURVE_OTHER)
        profile = srgb;
    const mt_power_curve c =
        profile->curve == MT_CURVE_POWER ? profile->power : (mt_power_curve){1, 0, 1, 0};
    const mt_matrix to_xyz = mt_matrix_for_lab(profile->to_xyz);
    return (clahe_colour_args){
        {(float)(1 / c.gamma), (float)(1 + c.offset), (float)c.offset, (float)c.slope,
         (float)(c.knee / c.slope)},
        {(float)c.gamma, (float)(1 / (1 + c.offset)), (float)c.offset, (float)(1 / c.slope),
         (float)c.knee},
        mt_matrix_to_float(to_xyz),
        mt_matrix_to_float(mt_matrix_inverse(to_xyz)),
    };
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    if (p->sliding) {
        piece->footprint = MT_FOOTPRINT_LOCAL;
        piece->halo = (int)(p->radius * MIN(piece->in.scale, 1));
        piece->surveys = 0;
        piece->work = (float)(8 * piece->halo);
        *d = (data){.slides = TRUE, .sliding = {.radius = piece->halo, .slope = p->slope}};
        return TRUE;
    }
    /* If either side does not divide, OpenCV pads both, and one that does by a pixel per zone. */
    const int padding = piece->in.width % p->tiles_x || piece->in.height % p->tiles_y;
    *d = (data){p->tiles_x,
                p->tiles_y,
                piece->in.width / p->tiles_x + padding,
                piece->in.height / p->tiles_y + padding,
                .channels = p->luma_only ? 1 : piece->in.planes,
                .through_lab = p->luma_only && piece->in.planes == 3};
    const mt_rect table = {0, 0, p->bins, d->across * d->down * d->channels};
    if ((gint64)table.width * table.height > MOST_BINS) {
        g_set_error(error, MT_ERROR, MT_ERROR_LIMIT,
                    "%d histograms of %d bins are more than %d bins in all", table.height,
                    table.width, MOST_BINS);
        return FALSE;
    }
    if (d->through_lab)
        d->colour = colour_of(&piece->in);

    const int area = d->width * d->height, run = (int)ceil(sqrt(p->bins));
    const double limit = p->clip_limit > 0 ? (double)p->clip_limit * area / p->bins : area;
    d->curve = (clahe_curve_args){p->bins, run, (p->bins + run - 1) / run,
                                  (int)CLAMP(limit, 1, area), area};
    d->counts = mt_piece_table(piece, table, 1);
    d->curves = mt_piece_table(piece, table, 1);
    piece->edge = MT_EDGE_MIRROR;
    return TRUE;
}

/* ---- Analysis ---- */

static void count_channel(mt_tile *tile, mt_target target, mt_image values, int channel)
{
    const data *d = tile->piece->data;
    const mt_rect all = values.rect;
    for (int row = all.y / d->height; row * d->height < all.y + all.height; row++)
        for (int column = all.x / d->width; column * d->width < all.x + all.width; column++) {
            const mt_rect zone = {column * d->width, row * d->height, d->width, d->height};
            const clahe_vote_args args = {(float)(d->curve.bins - 1),
                                          zone_index(d, column, row - d->first_row, channel) *
                                              d->curve.bins};
            MT_RUN(target, tile, clahe_vote, &args, mt_rect_intersect(zone, all),
                   (mt_io){values, values});
        }
    mt_tile_tally(tile, values);
}

/* The input is this survey's alone, so it is turned into votes in place. */
static void count(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image in = tile->in;
    if (d->through_lab) {
        MT_RUN(target, tile, clahe_linear, &d->colour, in, in);
        MT_RUN(target, tile, clahe_lightness, &d->colour, in.rect, (mt_io){in, in});
    }
    for (int c = 0; c < d->channels; c++)
        count_channel(tile, target, mt_image_planes(in, c, 1), c);
}

MT_DEFINE_HOOKS(count_hook, count)

static gboolean take_histograms(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    const int bins_in_row = d->across * d->channels * d->curve.bins;
    const int step = CLAMP(SURVEY_BINS / bins_in_row, 1, d->down);
    g_autofree mt_tally *tallies = g_new(mt_tally, (gsize)step * bins_in_row);
    for (d->first_row = 0; d->first_row < d->down; d->first_row += step) {
        const int rows = MIN(step, d->down - d->first_row);
        const mt_survey survey = {
            .process = count_hook,
            .process_cl = count_hook_cl,
            .bins = rows * bins_in_row,
            .area = {0, d->first_row * d->height, d->across * d->width, rows * d->height}};
        if (!mt_piece_survey(piece, &survey, tallies, error))
            return FALSE;
        float *counts = mt_sample(d->counts, 0, 0, zone_index(d, 0, d->first_row, 0));
        for (int i = 0; i < survey.bins; i++)
            counts[i] = mt_bits_float((int)tallies[i].count);
    }
    return TRUE;
}

static void integrate(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image counts = mt_tile_table(tile, d->counts);
    const mt_image runs =
        mt_tile_scratch(tile, (mt_rect){0, 0, d->curve.runs, counts.rect.height}, 1);
    const mt_image curves = mt_tile_scratch(tile, counts.rect, 1);
    MT_RUN(target, tile, clahe_sum_run, &d->curve, runs.rect, (mt_io){counts, runs});
    MT_RUN(target, tile, clahe_integrate_run, &d->curve, runs.rect, (mt_io){counts, curves, runs});
    mt_tile_deposit(tile, curves, d->curves);
}

MT_DEFINE_HOOKS(integrate_hook, integrate)

static gboolean analyse(mt_piece *piece, GError **error)
{
    return ((const data *)piece->data)->slides ||
           (take_histograms(piece, error) &&
            mt_piece_derive(piece, integrate_hook, integrate_hook_cl, error));
}

/* ---- Equalising ---- */

/* What clahe_equalise() does. With few bins it is cheaper to blend whole curves for each row, and
 * a pixel's four results are then neighbours, which one load fetches. */
static void equalise_row(mt_io io, const clahe_blend_args args, mt_rect row)
{
    float curves[FEW_BINS][2];
    MT_FOR_EACH_COLUMN (((mt_rect){.width = args.last_bin + 1}), bin)
        for (int side = 0; side < 2; side++)
            curves[bin][side] = clahe_blend_down(&args, mt_at(io.aux, 0, bin, args.zones[0][side]),
                                                 mt_at(io.aux, 0, bin, args.zones[1][side]), row.y);
    for (int x = row.x; x < row.x + row.width; x += BATCH) {
        const mt_rect batch = {.width = MIN(row.x + row.width - x, BATCH)};
        float *values = mt_sample(io.out, 0, x, row.y), results[BATCH][4];
        int bins[BATCH];
        MT_FOR_EACH_COLUMN (batch, i) {
            const clahe_place place = clahe_locate(&args, values[i]);
            bins[i] = place.bin;
            values[i] = place.share;
        }
        for (int i = 0; i < batch.width; i++)
            memcpy(results[i], &curves[bins[i]], sizeof results[i]);
        MT_FOR_EACH_COLUMN (batch, i)
            values[i] = clahe_blend_across(&args, results[i], values[i], x + i);
    }
}

static void equalise_cell(mt_tile *tile, mt_target target, mt_io io, const clahe_blend_args *args,
                          mt_rect area)
{
    if (target == MT_ON_CPU && args->last_bin < MIN(FEW_BINS, 8 * area.width))
        MT_FOR_EACH_ROW (area, y)
            equalise_row(io, *args, mt_rect_row(area, y));
    else
        MT_RUN(target, tile, clahe_equalise, args, area, io);
}

/* A cell lies between the centres of the zones before it and those with its own numbers. */
static void equalise_channel(mt_tile *tile, mt_target target, int c)
{
    const data *d = tile->piece->data;
    const mt_image plane = mt_image_planes(tile->out, c, 1);
    const mt_io io = {plane, plane, mt_tile_table(tile, d->curves)};
    const mt_rect all = plane.rect;
    const int left = d->width / 2, top = d->height / 2;
    for (int j = (all.y + top) / d->height; j * d->height - top < all.y + all.height; j++)
        for (int i = (all.x + left) / d->width; i * d->width - left < all.x + all.width; i++) {
            const mt_rect cell = {i * d->width - left, j * d->height - top, d->width, d->height};
            const clahe_blend_args args = {
                {{zone_index(d, i - 1, j - 1, c), zone_index(d, i, j - 1, c)},
                 {zone_index(d, i - 1, j, c), zone_index(d, i, j, c)}},
                1 / (float)d->width,
                1 / (float)d->height,
                (float)i - 0.5f,
                (float)j - 0.5f,
                d->curve.bins - 1};
            equalise_cell(tile, target, io, &args, mt_rect_intersect(cell, all));
        }
}

static void equalise(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (d->slides) {
        sliding_run(tile, target, &d->sliding);
        return;
    }
    if (d->through_lab) {
        MT_RUN(target, tile, clahe_linear, &d->colour, tile->out, tile->out);
        MT_RUN(target, tile, clahe_to_lab, &d->colour, tile->out, tile->out);
    }
    for (int c = 0; c < d->channels; c++)
        equalise_channel(tile, target, c);
    if (d->through_lab) {
        MT_RUN(target, tile, clahe_from_lab, &d->colour, tile->out, tile->out);
        MT_RUN(target, tile, clahe_encode, &d->colour, tile->out, tile->out);
    }
}

MT_DEFINE_HOOKS(process, equalise)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "clahe.cl",
    .input = MT_INPUT_GREY_OR_RGB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
