/* Each band loses what lies within a threshold, which follows from the band's variance over the
 * whole picture (BayesShrink: Chang, Yu and Vetterli, 2000).
 *
 * A scale's blur at multiples of its spacing needs the finer blurs only there. So the analysis gets
 * exact samples of every band, on a grid, for a fraction of the work. */
#include "bands.h"

#include "metol/analysis.h"
#include "metol/filters/cascade.h"
#include "metol/filters/planes.h"
#include "metol/spline.h"

#include "kernels/bands.h"

enum {
    GRID_SHIFT = 2,           /* the grid has every fourth pixel of every fourth row */
    ENOUGH_SAMPLES = 1 << 18, /* for a variance within a percent, despite hot pixels */
};

static const int no_args;

/* What is left of noise of variance 1 at a scale. */
static double noise_variance(int scale)
{
    return pow(70.0 / 256, scale);
}

static float sharpness_at(int scale)
{
    return (float)(0.02 / noise_variance(scale));
}

static gboolean read_curves(band_filter *filter, const params *p, GError **error)
{
    float gains[CURVES][BANDS];
    for (gsize curve = 0; curve < CURVES; curve++) {
        if (!mt_spline_bands(p->x + curve * BANDS, p->y + curve * BANDS, BANDS, gains[curve],
                             error))
            return FALSE;
        for (int band = 0; band < BANDS; band++)
            gains[curve][band] = mt_square(2 * gains[curve][band]);
    }
    for (int scale = 0; scale < filter->scales; scale++) {
        const int b = filter->scales - 1 - scale;
        filter->force[scale] =
            p->wavelet_color_mode == IN_YUV
                ? mt_rgb_of(gains[CURVE_LUMA][b], gains[CURVE_CHROMA][b], gains[CURVE_CHROMA][b])
                : mt_scale(
                      mt_rgb_of(gains[CURVE_RED][b], gains[CURVE_GREEN][b], gains[CURVE_BLUE][b]),
                      gains[CURVE_ALL][b]);
    }
    return TRUE;
}

gboolean bands_commit(band_filter *filter, mt_piece *piece, const params *p, GError **error)
{
    while (filter->scales < BANDS &&
           mt_wavelet_place(&piece->in, MIN(piece->in.scale, 1), filter->scales, BANDS) >= 0)
        filter->scales++;
    if (!filter->scales || MIN(piece->in.width, piece->in.height) < 1 << filter->scales) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    mt_cascade_commit(piece, filter->scales);
    const mt_rect grid = mt_rect_reduce(mt_signal_frame(&piece->in), GRID_SHIFT);
    piece->analysis_bytes = 11.0 * sizeof(float) * grid.width * grid.height;
    filter->energy =
        mt_piece_table(piece, (mt_rect){0, 0, grid.width, grid.height / DENOISE_FOLD + 1}, 3);
    return read_curves(filter, p, error);
}

static void set_threshold(band_filter *filter, int scale, const double variances[3])
{
    const double noise = noise_variance(scale);
    float thresholds[3];
    for (int c = 0; c < 3; c++)
        thresholds[c] = (float)(8 * mt_channel(filter->force[scale], c) * noise /
                                sqrt(fmax(variances[c] - noise, 1e-6)));
    filter->thresholds[scale] = mt_rgb_from(thresholds);
}

/* ---- The survey: the two finest bands' variances, and the blur after them on the grid ---- */

static void split(mt_tile *tile, mt_target target, denoise_band_args args, mt_rect area, mt_io io)
{
    MT_RUN(target, tile, denoise_split, &args, area, io);
}

static mt_taps adjacent_taps(mt_image image)
{
    return mt_wavelet_taps(0, image.rect);
}

/* darktable sees only what the export needs. */
static mt_rect exported_part(const mt_tile *tile, mt_rect rect)
{
    return mt_rect_intersect(rect, tile->piece->exported);
}

static void vote(mt_tile *tile, mt_target target, int scale, mt_image band)
{
    if (mt_rect_is_empty(band.rect))
        return;
    const mt_image votes = mt_tile_scratch(tile, band.rect, 2);
    for (int c = 0; c < 3; c++) {
        const denoise_vote_args args = {(float)(3 * scale + c), sharpness_at(scale)};
        MT_RUN(target, tile, denoise_vote, &args, band.rect,
               (mt_io){mt_image_planes(band, c, 1), votes});
        mt_tile_tally(tile, votes);
    }
    mt_tile_release(tile, votes);
}

/* Every seventh row meets all rows of any mosaic. */
static void probe_finest_band(mt_tile *tile, mt_target target)
{
    const mt_rect seen = tile->piece->exported;
    const int step = seen.width * (seen.height / 7) >= ENOUGH_SAMPLES ? 7 : 1;
    const mt_rect share = exported_part(tile, tile->out.rect);
    const int first = (share.y + step - 1) / step;
    const mt_rect rows = {share.x, first, share.width,
                          (share.y + share.height + step - 1) / step - first};
    if (mt_rect_is_empty(rows))
        return;
    const mt_image planes = mt_tile_scratch(tile, rows, 6), band = mt_image_planes(planes, 3, 3);
    split(tile, target, (denoise_band_args){adjacent_taps(tile->in), step, sharpness_at(0)}, rows,
          (mt_io){tile->in, planes, band});
    vote(tile, target, 0, band);
    mt_tile_release(tile, planes);
}

/* A scale's blur at the even samples of `in`. Its band, in even rows, is left in `band`. */
static mt_image halve(mt_tile *tile, mt_target target, int scale, mt_image in, mt_rect rect,
                      mt_image *band)
{
    const mt_rect rows = {2 * rect.x, rect.y, 2 * rect.width, rect.height};
    const mt_image blur = mt_tile_scratch(tile, rows, 6), half = mt_tile_scratch(tile, rect, 3);
    *band = mt_image_planes(blur, 3, 3);
    split(tile, target, (denoise_band_args){adjacent_taps(in), 2, sharpness_at(scale)}, rows,
          (mt_io){in, blur, *band});
    MT_RUN(target, tile, denoise_even_columns, &no_args, rect, (mt_io){blur, half});
    return half;
}

static void survey(mt_tile *tile, mt_target target)
{
    const band_filter *filter = tile->piece->data;
    stabilise(tile, target, &filter->stabiliser, tile->in, tile->in);
    probe_finest_band(tile, target);

    const mt_rect cells = mt_rect_reduce(tile->out.rect, GRID_SHIFT);
    if (mt_rect_is_empty(cells))
        return;
    const mt_rect halves = {2 * cells.x - 2, 2 * cells.y - 2, 2 * cells.width + 4,
                            2 * cells.height + 3};
    mt_image band;
    const mt_image half = halve(tile, target, 0, tile->in, halves, &band);
    mt_tile_repeat_edges(tile, half, mt_rect_reduce(mt_signal_frame(&tile->piece->in), 1));
    mt_tile_deposit(tile, halve(tile, target, 1, half, cells, &band), filter->grid);

    const mt_rect counted = mt_rect_reduce(exported_part(tile, tile->out.rect), GRID_SHIFT);
    vote(tile, target, 1,
         mt_image_crop(band,
                       (mt_rect){2 * counted.x, counted.y, 2 * counted.width, counted.height}));
}

MT_DEFINE_HOOKS(survey_hook, survey)

/* ---- The other scales, on the grid ---- */

static void measure_band(mt_tile *tile, mt_target target, band_filter *filter, int scale,
                         mt_image band)
{
    band.rect = mt_rect_intersect(band.rect, mt_rect_reduce(tile->piece->exported, GRID_SHIFT));
    double variances[3] = {0};
    if (!mt_rect_is_empty(band.rect)) {
        const mt_rect folded = {band.rect.x, 0, band.rect.width,
                                (band.rect.height + DENOISE_FOLD - 1) / DENOISE_FOLD};
        const mt_image energy = mt_tile_scratch(tile, folded, 3);
        MT_RUN(target, tile, denoise_energy, &no_args, folded, (mt_io){band, energy});
        mt_tile_deposit(tile, energy, filter->energy);
        mt_tile_release(tile, energy);
        const double share = 1 / ((double)band.rect.width * band.rect.height);
        MT_FOR_EACH_ROW (folded, y)
            for (int x = folded.x; x < folded.x + folded.width; x++)
                for (int c = 0; c < 3; c++)
                    variances[c] += share * mt_at(filter->energy, c, x, y);
    }
    set_threshold(filter, scale, variances);
}

static void measure_grid(mt_tile *tile, mt_target target)
{
    band_filter *filter = tile->piece->data;
    const mt_rect frame = filter->grid.rect;
    const mt_rect room = mt_rect_grow(frame, 2 << (BANDS - 1 - GRID_SHIFT), 0);
    const mt_image blurs[2] = {mt_tile_scratch(tile, room, 3), mt_tile_scratch(tile, room, 3)};
    const mt_image band = mt_tile_table(tile, filter->grid); /* which is used up */
    MT_RUN(target, tile, denoise_copy, &no_args, frame, (mt_io){band, blurs[0]});
    for (int scale = GRID_SHIFT; scale < filter->scales; scale++) {
        const int step = scale - GRID_SHIFT;
        const mt_io io = {blurs[step % 2], blurs[(step + 1) % 2], band};
        mt_tile_repeat_edges(tile, io.in, frame);
        split(tile, target,
              (denoise_band_args){mt_wavelet_taps(step, frame), 1, sharpness_at(scale)}, frame, io);
        measure_band(tile, target, filter, scale, band);
    }
}

MT_DEFINE_HOOKS(measure_grid_hook, measure_grid)

gboolean bands_analyse(mt_piece *piece, GError **error)
{
    band_filter *filter = piece->data;
    filter->grid =
        mt_piece_device_table(piece, mt_rect_reduce(mt_signal_frame(&piece->in), GRID_SHIFT), 3);
    mt_tally tallies[GRID_SHIFT][3];
    const mt_survey pass = {
        .halo = 12, .process = survey_hook, .process_cl = survey_hook_cl, .bins = GRID_SHIFT * 3};
    if (!mt_piece_survey(piece, &pass, tallies[0], error))
        return FALSE;
    for (int scale = 0; scale < GRID_SHIFT; scale++) {
        double variances[3];
        for (int c = 0; c < 3; c++)
            variances[c] = (double)tallies[scale][c].sum / MT_TALLY_ONE / sharpness_at(scale) /
                           (double)MAX(tallies[scale][c].count, 1);
        set_threshold(filter, scale, variances);
    }
    const gboolean done = mt_piece_derive(piece, measure_grid_hook, measure_grid_hook_cl, error);
    mt_piece_drop_table(piece, filter->grid);
    return done;
}

/* ---- Filtering ---- */

static void begin(mt_tile *tile, mt_target target, mt_image in, mt_image out)
{
    stabilise(tile, target, &((const band_filter *)tile->piece->data)->stabiliser, in, out);
}

static void shrink(mt_tile *tile, mt_target target, int scale, mt_taps taps, mt_io io)
{
    const band_filter *filter = tile->piece->data;
    const denoise_band_args args = {taps, 1, sharpness_at(scale), filter->thresholds[scale]};
    if (mt_tile_has_groups(tile))
        mt_wavelet_launch(tile, (mt_blocks_launch){"blocks.cl", "denoise_shrink_blocks"}, io, &taps,
                          &args, sizeof args);
    else
        MT_RUN(target, tile, denoise_shrink, &args, io.out.rect, io);
}

static void end(mt_tile *tile, mt_target target, mt_image in, mt_image out)
{
    restore(tile, target, &((const band_filter *)tile->piece->data)->stabiliser, in, out);
}

void bands_run(mt_tile *tile, mt_target target, const band_filter *filter)
{
    mt_cascade_run(tile, target,
                   &(mt_cascade){filter->scales, begin, shrink, end, .has_blocks = TRUE});
}
