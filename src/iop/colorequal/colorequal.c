/* Colour equaliser: its parameters and its curves. colorequal.h explains it. */
#include "metol/gamut.h"
#include "metol/iop.h"
#include "metol/linear.h"
#include "metol/profile.h"

#include "filters.h"

enum {
    NODES = 8
};

typedef struct {
    float threshold, smoothing_hue, contrast, white_level, chroma_size, param_size;
    gboolean use_filter;
    float sat_red, sat_orange, sat_yellow, sat_green, sat_cyan, sat_blue, sat_lavender, sat_magenta;
    float hue_red, hue_orange, hue_yellow, hue_green, hue_cyan, hue_blue, hue_lavender, hue_magenta;
    float bright_red, bright_orange, bright_yellow, bright_green, bright_cyan, bright_blue,
        bright_lavender, bright_magenta;
    float hue_shift;
} params;

/* The same block, with each curve's nodes as an array. */
typedef union {
    params named;
    struct {
        char before[offsetof(params, sat_red)];
        float saturation[NODES], hue[NODES], brightness[NODES];
    };
} curves;

#define FACTOR         \
    NULL, {1}, {0, 2}, \
    {                  \
        0.5, 1.5       \
    }
#define SHIFT              \
    "°", {0}, {-180, 180}, \
    {                      \
        -60, 60            \
    }

static const mt_param fields[] = {
    {MT_FIELD(params, threshold), "saturation threshold", NULL, {0.1}, {0, 0.3}},
    {MT_FIELD(params, smoothing_hue),
     "smoothing of the hue curve",
     NULL,
     {1},
     {0.05, 2},
     {0.05, 1.5}},
    {MT_FIELD(params, contrast), "contrast of the threshold", .range = {-1, 1}},
    {MT_FIELD(params, white_level), "white level", "EV", {1}, {-2, 16}, {-2, 2}},
    {MT_FIELD(params, chroma_size), "hue analysis radius", "px", {1.5}, {1, 10}},
    {MT_FIELD(params, param_size), "effect radius", "px", {1}, {1, 128}},
    {MT_FIELD(params, use_filter), "use guided filters", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, sat_red), "saturation: red", FACTOR},
    {MT_FIELD(params, sat_orange), "saturation: orange", FACTOR},
    {MT_FIELD(params, sat_yellow), "saturation: yellow", FACTOR},
    {MT_FIELD(params, sat_green), "saturation: green", FACTOR},
    {MT_FIELD(params, sat_cyan), "saturation: cyan", FACTOR},
    {MT_FIELD(params, sat_blue), "saturation: blue", FACTOR},
    {MT_FIELD(params, sat_lavender), "saturation: lavender", FACTOR},
    {MT_FIELD(params, sat_magenta), "saturation: magenta", FACTOR},
    {MT_FIELD(params, hue_red), "hue: red", SHIFT},
    {MT_FIELD(params, hue_orange), "hue: orange", SHIFT},
    {MT_FIELD(params, hue_yellow), "hue: yellow", SHIFT},
    {MT_FIELD(params, hue_green), "hue: green", SHIFT},
    {MT_FIELD(params, hue_cyan), "hue: cyan", SHIFT},
    {MT_FIELD(params, hue_blue), "hue: blue", SHIFT},
    {MT_FIELD(params, hue_lavender), "hue: lavender", SHIFT},
    {MT_FIELD(params, hue_magenta), "hue: magenta", SHIFT},
    {MT_FIELD(params, bright_red), "brightness: red", FACTOR},
    {MT_FIELD(params, bright_orange), "brightness: orange", FACTOR},
    {MT_FIELD(params, bright_yellow), "brightness: yellow", FACTOR},
    {MT_FIELD(params, bright_green), "brightness: green", FACTOR},
    {MT_FIELD(params, bright_cyan), "brightness: cyan", FACTOR},
    {MT_FIELD(params, bright_blue), "brightness: blue", FACTOR},
    {MT_FIELD(params, bright_lavender), "brightness: lavender", FACTOR},
    {MT_FIELD(params, bright_magenta), "brightness: magenta", FACTOR},
    {MT_FIELD(params, hue_shift), "node placement", "°", .range = {-23, 23}},
    {0},
};

/* A periodic radial basis function, over a distance in turns. */
static double basis(double distance, double sharpness)
{
    double sum = 0;
    for (int harmonic = 0; harmonic < 3 * sqrt(sharpness); harmonic++)
        sum += exp(-harmonic * harmonic / sharpness) * cos(2 * G_PI * harmonic * distance);
    return exp(sum);
}

/* Fills a plane with the curve through the nodes, of which the first lies at the hue `red`. */
static void tabulate(mt_image table, int plane, const float nodes[NODES], double red,
                     double sharpness, double unit, double least)
{
    double matrix[NODES * NODES], weights[NODES];
    for (int i = 0; i < NODES; i++) {
        weights[i] = unit * nodes[i];
        for (int j = 0; j < NODES; j++)
            matrix[i * NODES + j] = basis((double)(i - j) / NODES, sharpness);
    }
    mt_solve(NODES, matrix, weights);
    for (int x = 0; x < table.rect.width; x++) {
        double sum = 0;
        for (int i = 0; i < NODES; i++)
            sum += weights[i] *
                   basis(x / (table.rect.width - 1.0) - red - (double)i / NODES, sharpness);
        mt_set(table, plane, x, 0, (float)MAX(sum, least));
    }
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const curves c = {*p};
    data *d = piece->data;
    const double red = (20 + p->hue_shift) / 360;
    d->curves = mt_piece_table(piece, (mt_rect){0, 0, 257, 1}, 3);
    tabulate(d->curves, 0, c.hue, red, G_PI / p->smoothing_hue, 1.0 / 360, -INFINITY);
    tabulate(d->curves, 1, c.saturation, red, G_PI, 1, 0);
    tabulate(d->curves, 2, c.brightness, red, G_PI, 1, 0);

    float brightest = 1;
    for (int i = 0; i < NODES; i++)
        brightest = mt_max(c.brightness[i], brightest);
    const mt_matrix work = mt_signal_to_xyz(&piece->in);
    const float threshold = 7.5f * mt_square(p->threshold) - 0.015f;
    d->gamut = mt_gamut_in_ucs(piece, work);
    d->args = (equal_args){
        mt_matrix_to_float(mt_matrix_for_d65(work)),
        mt_matrix_to_float(mt_matrix_inverse(mt_matrix_for_d65(work))),
        .white = mt_ucs_lightness(exp2f(p->white_level)),
        .steepness = 30 + 20 * p->contrast,
        .saturate_from = threshold,
        .brighten_from = threshold + 0.01f * brightest * mt_min(sqrtf(p->param_size), 5),
        .edge_gain = 4 * sqrtf(brightest) * mt_square((float)piece->in.scale),
    };
    if (p->use_filter)
        filters_commit(piece, p->chroma_size, p->param_size);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = {find_changes(tile, target), tile->out, mt_tile_table(tile, d->gamut)};
    MT_RUN(target, tile, equal_change, &d->args, io.out.rect, io);
    MT_RUN(target, tile, equal_leave, &d->args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    curves c = {*(const params *)old};
    c.named.threshold = 0.024f;
    for (int i = 0; i < NODES; i++) {
        c.saturation[i] = mt_mix(1, c.saturation[i], 0.75f);
        c.brightness[i] = mt_mix(1, c.brightness[i], 0.75f);
    }
    *(params *)next = c.named;
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = next;
    *p = *(const params *)old;
    p->contrast = -5 * mt_max(p->threshold - 0.024f, 0);
    p->threshold += 0.1f;
}

static const mt_legacy_step legacy_params[] = {{1, offsetof(params, hue_shift)},
                                               {2, sizeof(params), lift_v2},
                                               {3, sizeof(params), lift_v3},
                                               {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"colorequal", "colour equaliser",
     "Changes the hue, saturation and brightness of eight ranges of hue. Nearly grey colours are "
     "spared, since their hue is noise.",
     4, sizeof(params), fields},
    .program = "colorequal.cl",
    .data_size = sizeof(data),
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
