/* Colour reconstruction. */
#include "kernels/hsl.h"
#include "kernels/lab.h"
#include "metol/iop.h"

#include "colorreconstruct.h"
#include "costs.h"
#include "params.h"

enum {
    BLUR_REACH = 2,      /* in nodes */
    MOST_BINS = 1 << 18, /* of one survey, since each thread has its own */
    RUN = 32,            /* pixels */
};

typedef struct {
    reconstruct_vote_args args;
    int rows_in_survey;
    mt_image grid;
} data;

static int cells_for(float size, float wanted, float most)
{
    return (int)mt_clamp(roundf(size / wanted), 4, most);
}

static reconstruct_grid plan_grid(const params *p, const mt_signal *in)
{
    const float wanted = MAX(p->spatial, 1) * (float)MIN(in->scale, 1), width = (float)in->width,
                height = (float)in->height;
    const int across = cells_for(width, wanted, 500), down = cells_for(height, wanted, 500);
    const int top = cells_for(100, MAX(p->range, 0.1f), 100);
    const float step = 100 / (float)top;
    /* From the lowest level that a repaired pixel feels, to the first that stays empty. */
    const int lowest = MAX(MIN((int)(0.949f * p->threshold / step), top - 1) - BLUR_REACH, 0);
    const int highest = MIN(reconstruct_nearest(p->threshold / step, top) + BLUR_REACH + 1, top);
    return (reconstruct_grid){.columns = across + 1,
                              .rows = down + 1,
                              .levels = highest + 1 - lowest,
                              .lowest = lowest,
                              .top = top,
                              .spacing = MAX(width / (float)across, height / (float)down),
                              .level_step = step,
                              .threshold = p->threshold};
}

/* The angle in Lab of a pure colour of sRGB's primaries. */
static float lab_hue(float hsl_hue)
{
    const mt_mat3 to_xyz = {{0.452266f, 0.399362f, 0.148372f},
                            {0.222504f, 0.716879f, 0.060617f},
                            {0.016890f, 0.117717f, 0.865393f}};
    const mt_rgb lab = mt_rgb_to_lab(mt_hexagon_colour(hsl_hue, 0, 1), &to_xyz);
    return mt_angle(lab.g, lab.b);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const reconstruct_grid g = plan_grid(p, &piece->in);
    const float by_chroma = (float)(p->precedence == PREFERS_CHROMA),
                by_hue = (float)(p->precedence == PREFERS_HUE);
    d->args = (reconstruct_vote_args){.grid = g,
                                      .plain = 1 - by_chroma - by_hue,
                                      .by_chroma = by_chroma,
                                      .by_hue = by_hue,
                                      .hue = lab_hue(p->hue)};
    d->rows_in_survey = MIN(MOST_BINS / (3 * g.columns * g.levels), g.rows);
    d->grid = mt_piece_table(piece, (mt_rect){0, 0, g.columns * g.levels, g.rows}, 3);
    piece->analysis_bytes = 2.0 * sizeof(mt_tally) * 3 * d->grid.rect.width * d->rows_in_survey;
    return TRUE;
}

/* ---- The grid ---- */

static void vote(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = tile->out.rect;
    const mt_io io = {tile->in, mt_tile_scratch(tile, area, 2), mt_tile_scratch(tile, area, 2)};
    MT_RUN(target, tile, reconstruct_weigh, &d->args, area, (mt_io){io.in, io.aux});
    for (int channel = 0; channel < 3; channel++) {
        MT_RUN(target, tile, reconstruct_vote, &channel, area, io);
        mt_tile_tally(tile, io.out);
    }
}

MT_DEFINE_HOOKS(vote_hook, vote)

/* Votes for later rows name no bin. */
static gboolean sum_rows(mt_piece *piece, int first, int count, GError **error)
{
    data *d = piece->data;
    const float spacing = d->args.grid.spacing;
    const int top = (int)((float)(first - 1) * spacing), width = d->grid.rect.width;
    const mt_rect band = {0, top, piece->in.width, (int)((float)(count + 1) * spacing) + 2};
    const mt_survey survey = {.process = vote_hook,
                              .process_cl = vote_hook_cl,
                              .bins = 3 * width * count,
                              .area = mt_rect_intersect(band, mt_signal_frame(&piece->in))};
    if (mt_rect_is_empty(survey.area))
        return TRUE;
    g_autofree mt_tally *tallies = g_new(mt_tally, survey.bins);
    d->args.first_row = first;
    if (!mt_piece_survey(piece, &survey, tallies, error))
        return FALSE;
    for (int bin = 0; bin < survey.bins; bin++)
        mt_set(d->grid, bin % 3, bin / 3 % width, first + bin / 3 / width,
               (float)tallies[bin].sum * (RECONSTRUCT_TALLY_UNIT / MT_TALLY_ONE));
    return TRUE;
}

/* With the binomial weights 1, 4, 6, 4, 1, in place. Past its ends a line is 0. */
static void blur_line(float *line, gsize stride, int length)
{
    float near[2 * BLUR_REACH + 1] = {0};
    for (int i = 0; i < length + BLUR_REACH; i++) {
        memmove(near, near + 1, sizeof near - sizeof *near);
        near[4] = i < length ? line[i * stride] : 0;
        if (i >= BLUR_REACH)
            line[(i - BLUR_REACH) * stride] =
                (near[0] + near[4] + 4 * (near[1] + near[3]) + 6 * near[2]) / 16;
    }
}

static void blur_axis(mt_image grid, gsize stride, int length)
{
    for (gsize start = 0; start < (gsize)grid.layout.plane * 3; start += stride * length)
        for (gsize i = 0; i < stride; i++)
            blur_line(grid.data + start + i, stride, length);
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    const reconstruct_grid g = d->args.grid;
    for (int row = 0; row < g.rows; row += d->rows_in_survey)
        if (!sum_rows(piece, row, MIN(d->rows_in_survey, g.rows - row), error))
            return FALSE;
    blur_axis(d->grid, 1, g.levels);
    blur_axis(d->grid, g.levels, g.columns);
    blur_axis(d->grid, d->grid.layout.stride, g.rows);
    return TRUE;
}

/* ---- The repair ---- */

/* Most of a picture lies below the threshold. */
static void repair_on_cpu(mt_io io, reconstruct_grid g)
{
    const mt_rect all = io.out.rect;
    MT_FOR_EACH_ROW (all, y)
        for (int x = 0; x < all.width; x += RUN) {
            const mt_rect pixels = {all.x + x, y, MIN(all.width - x, RUN), 1};
            int bright = 0;
            for (int i = 0; i < pixels.width; i++)
                bright += reconstruct_share(&g, mt_at(io.in, 0, pixels.x + i, y)) > 0.0f;
            if (bright)
                MT_RUN(MT_ON_CPU, NULL, reconstruct_repair, &g, pixels, io);
        }
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->grid));
    if (target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, tile, reconstruct_repair, &d->args.grid, io.out.rect, io);
    else
        repair_on_cpu(io, d->args.grid);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colorreconstruct.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
