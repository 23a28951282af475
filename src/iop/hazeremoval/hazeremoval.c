/* Haze removal. The sky's colour is the mean of the brightest twentieth of the haziest twentieth of
 * the pixels. */
#include "metol/filters/box.h"
#include "metol/filters/guided.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "costs.h"
#include "hazeremoval.h"
#include "old_quantile.h"
#include "params.h"

typedef struct {
    params p;
    int radius; /* of the dark channel's window */
    mt_guided guided;
    int hazy_bin;
    mt_image samples; /* while version 1 looks for the sky */
    haze_levels levels;
    mt_rgb sky;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const double zoom = p->adaptive ? MIN(piece->in.scale, 1) : 1;
    *d = (data){*p, 2 + (int)ceil(4 * zoom),
                mt_guided_plan(3 + (int)ceil(6 * zoom), (guided_args){1, 0.025f, 0, G_MAXFLOAT})};
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = 2 * d->radius + d->guided.halo;
    piece->surveys = p->compatibility_mode ? 3 : 2;
    if (p->compatibility_mode)
        piece->analysis_bytes = (double)sizeof(float) * piece->in.width * piece->in.height;
    return TRUE;
}

/* ---- The sky ---- */

/* The surveys see what darktable sees: only the part that the export needs. */
static mt_image dark_channel(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image darkest =
        mt_tile_scratch(tile, mt_rect_intersect(tile->in.rect, tile->piece->exported), 1);
    const mt_image dark = mt_image_crop(darkest, tile->out.rect);
    const haze_dark_args plain = {mt_grey(1), 0, 1};
    MT_RUN(target, tile, haze_darkest, &plain, darkest.rect, (mt_io){tile->in, darkest});
    mt_box_run(tile, target, MT_BOX_LEAST, d->radius, darkest, dark);
    return dark;
}

static void count_darkness(mt_tile *tile, mt_target target)
{
    const mt_image dark = dark_channel(tile, target);
    MT_RUN(target, tile, haze_vote_darkness, &(int){0}, dark.rect, (mt_io){.out = dark, dark});
    mt_tile_tally(tile, dark);
}

MT_DEFINE_HOOKS(darkness_hook, count_darkness)

static void sum_hazy_colours(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = {tile->in, mt_tile_scratch(tile, tile->out.rect, 2),
                      dark_channel(tile, target)};
    for (int c = 0; c < 3; c++) {
        const haze_vote_args args = {d->hazy_bin, c};
        MT_RUN(target, tile, haze_vote_colour, &args, io.out.rect, io);
        mt_tile_tally(tile, io.out);
    }
}

MT_DEFINE_HOOKS(colours_hook, sum_hazy_colours)

/* The bin in which the highest twentieth begins. */
static int top_twentieth(const mt_tally *tallies, gsize step)
{
    gint64 total = 0;
    for (int bin = 0; bin < HAZE_BINS; bin++)
        total += tallies[bin * step].count;
    int bin = 0;
    for (gint64 below = tallies[0].count; below <= total * 19 / 20 && bin < HAZE_BINS - 1;)
        below += tallies[++bin * step].count;
    return bin;
}

/* Each bin has a tally for each channel. */
static mt_rgb mean_of(const mt_tally *tallies, int bins)
{
    double sums[3] = {0}, count = 0;
    for (int i = 0; i < 3 * bins; i++) {
        sums[i % 3] += (double)tallies[i].sum / MT_TALLY_ONE;
        count += (double)tallies[i].count / 3;
    }
    const mt_rgb sum = {(float)sums[0], (float)sums[1], (float)sums[2]};
    return mt_rgb_max(mt_scale(sum, (float)(1 / MAX(count, 1))), 1e-6f);
}

static gboolean find_sky(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    g_autofree mt_tally *tallies = g_new(mt_tally, (gsize)3 * HAZE_BINS);
    const mt_survey darkness = {.halo = d->radius,
                                .process = darkness_hook,
                                .process_cl = darkness_hook_cl,
                                .bins = HAZE_BINS,
                                .area = piece->exported};
    const mt_survey colours = {.halo = d->radius,
                               .process = colours_hook,
                               .process_cl = colours_hook_cl,
                               .bins = 3 * HAZE_BINS,
                               .area = piece->exported};
    if (!mt_piece_survey(piece, &darkness, tallies, error))
        return FALSE;
    d->hazy_bin = top_twentieth(tallies, 1);
    if (!mt_piece_survey(piece, &colours, tallies, error))
        return FALSE;
    const int bright_bin = top_twentieth(tallies, 3);
    d->sky = mean_of(tallies + (gsize)3 * bright_bin, HAZE_BINS - bright_bin);
    d->levels.haze =
        d->hazy_bin ? mt_bits_float((HAZE_FIRST_BIN + d->hazy_bin) << HAZE_BIN_SHIFT) : 0;
    return TRUE;
}

/* ---- The sky of version 1, whose quantiles need every sample in the picture's order ---- */

static void gather_darkness(mt_tile *tile, mt_target target)
{
    mt_tile_deposit(tile, dark_channel(tile, target), ((const data *)tile->piece->data)->samples);
}

MT_DEFINE_HOOKS(old_darkness_hook, gather_darkness)

static void gather_brightness(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image dark = dark_channel(tile, target);
    MT_RUN(target, tile, haze_brightness, &d->levels, dark.rect, (mt_io){tile->in, dark, dark});
    mt_tile_deposit(tile, dark, d->samples);
}

MT_DEFINE_HOOKS(old_brightness_hook, gather_brightness)

static void sum_sky(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = {tile->in, mt_tile_scratch(tile, tile->out.rect, 2),
                      dark_channel(tile, target)};
    for (haze_levels args = d->levels; args.channel < 3; args.channel++) {
        MT_RUN(target, tile, haze_vote_sky, &args, io.out.rect, io);
        mt_tile_tally(tile, io.out);
    }
}

MT_DEFINE_HOOKS(old_sky_hook, sum_sky)

/* Surveys, and takes the quantile of those samples that are not marked as left out. */
static gboolean find_old_level(mt_piece *piece, void (*hook)(mt_tile *), void (*hook_cl)(mt_tile *),
                               float *level, GError **error)
{
    const data *d = piece->data;
    const mt_survey survey = {
        .halo = d->radius, .process = hook, .process_cl = hook_cl, .area = piece->exported};
    if (!mt_piece_survey(piece, &survey, NULL, error))
        return FALSE;
    float *samples = d->samples.data;
    gsize count = 0;
    for (int i = 0; i < d->samples.layout.plane; i++)
        if (samples[i] != HAZE_LEFT_OUT)
            samples[count++] = samples[i];
    *level = count ? old_quantile(samples, count, 0.95f) : 0;
    return TRUE;
}

static gboolean find_old_sky(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    const mt_survey sky = {.halo = d->radius,
                           .process = old_sky_hook,
                           .process_cl = old_sky_hook_cl,
                           .bins = 3,
                           .area = piece->exported};
    mt_tally sums[3];
    d->samples = mt_piece_table(piece, piece->exported, 1);
    const gboolean found =
        find_old_level(piece, old_darkness_hook, old_darkness_hook_cl, &d->levels.haze, error) &&
        find_old_level(piece, old_brightness_hook, old_brightness_hook_cl, &d->levels.brightness,
                       error) &&
        mt_piece_survey(piece, &sky, sums, error);
    mt_piece_drop_table(piece, d->samples);
    if (found)
        d->sky = mean_of(sums, 1);
    return found;
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    if (!(d->p.compatibility_mode ? find_old_sky : find_sky)(piece, error))
        return FALSE;
    /* The haziest pixels are the farthest, and `distance` is a share of their optical depth. */
    const float haze = d->levels.haze > 0 ? d->levels.haze : 1e-17f;
    d->guided.args.low = mt_clamp(powf(haze, 1.125f * d->p.distance), 1.0f / 1024, 1);
    mt_piece_log(piece, MT_LOG_PIPE,
                 "the sky is %.4f %.4f %.4f, and at least %.4f of the light gets through", d->sky.r,
                 d->sky.g, d->sky.b, d->guided.args.low);
    return TRUE;
}

/* ---- Removing it ---- */

static mt_image within(mt_image image, mt_rect rect, int margin)
{
    return mt_image_crop(image, mt_rect_intersect(image.rect, mt_rect_grow(rect, margin, margin)));
}

/* The transmission is closed, which moves its edges back to the objects', and then guided. */
static void dehaze(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = tile->out.rect;
    const mt_image guide = mt_tile_scratch(tile, mt_tile_picture(tile).rect, 3),
                   map = mt_tile_scratch(tile, guide.rect, 1);
    const mt_image widened = within(map, area, d->guided.halo + d->radius),
                   closed = within(map, area, d->guided.halo);
    const haze_dark_args transmission = {
        {1 / d->sky.r, 1 / d->sky.g, 1 / d->sky.b}, 1, -d->p.strength};
    mt_limit(tile, target, tile->in, guide, -1, 1e3f);
    MT_RUN(target, tile, haze_darkest, &transmission, map.rect, (mt_io){guide, map});
    mt_box_run(tile, target, MT_BOX_GREATEST, d->radius, map, widened);
    mt_box_run(tile, target, MT_BOX_LEAST, d->radius, widened, closed);
    mt_guided_run(tile, target, &d->guided, guide, closed, mt_image_crop(map, area));
    MT_RUN(target, tile, haze_remove, &d->sky, area, mt_tile_io(tile, map));
}

MT_DEFINE_HOOKS(process, dehaze)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "hazeremoval.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
