/* Colour zones: curves for lightness, chroma and hue, over one of the three. */
#include "metol/iop.h"
#include "metol/spline.h"

#include "colorzones.h"

typedef struct {
    int channel;
    float curve[3 * MT_CURVE_SIZE];
    int curve_num_nodes[3], curve_type[3];
    float strength;
    int mode, splines_version;
} params;

enum {
    LIGHTNESS,
    CHROMA,
    HUE
};

enum {
    SMOOTH,
    STRONG
};

static const mt_choice channels[] = {
    {"hue", HUE}, {"lightness", LIGHTNESS}, {"chroma", CHROMA}, {0}};
static const mt_choice modes[] = {{"smooth", SMOOTH}, {"strong", STRONG}, {0}};
static const mt_choice families[] = {{"v1", MT_SPLINE_FIRST}, {"v2", MT_SPLINE_SECOND}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, channel), "select by", .initial = {HUE}, .choices = channels},
    {MT_FIELD(params, curve), "curves of lightness, chroma and hue", MT_CURVES_FIELD},
    {MT_FIELD(params, curve_num_nodes), "nodes", NULL, {2, 2, 2}, {1, MT_CURVE_NODES}},
    {MT_FIELD(params, curve_type), "interpolation", .choices = mt_spline_choices,
     .initial = {MT_SPLINE_CATMULL, MT_SPLINE_CATMULL, MT_SPLINE_CATMULL}},
    {MT_FIELD(params, strength), "mix", "%", .range = {-200, 200}},
    {MT_FIELD(params, mode), "process mode", .choices = modes},
    {MT_FIELD(params, splines_version), "splines", .initial = {MT_SPLINE_SECOND},
     .choices = families},
    {0},
};

typedef struct {
    colorzones_args args;
    mt_image curves;
} data;

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    for (int c = 0; c < 3; c++)
        memcpy(&((params *)block)->curve[c * MT_CURVE_SIZE], (float[]){0.25f, 0.5f, 0.75f, 0.5f},
               4 * sizeof(float));
    return TRUE;
}

/* The first splines cannot be periodic, so they get a further node past each end. */
static gboolean spline_of(const params *p, int index, mt_spline *spline, GError **error)
{
    const int count = p->curve_num_nodes[index], type = p->curve_type[index];
    const gboolean wraps = p->channel == HUE;
    float padded[MT_CURVE_NODES + 2][2], (*nodes)[2] = padded + 1;
    memcpy(nodes, &p->curve[index * MT_CURVE_SIZE], sizeof(float) * MT_CURVE_SIZE);
    for (int k = 0; k < count; k++)
        nodes[k][1] += (nodes[k][1] - 0.5f) * p->strength / 100;
    if (p->splines_version != MT_SPLINE_FIRST || count < 2)
        return mt_spline_init(spline, nodes[0], count, type,
                              wraps ? MT_SPLINE_PERIODIC : MT_SPLINE_SECOND, error);
    padded[0][0] = nodes[count - 2][0] - 1;
    padded[0][1] = nodes[wraps ? count - 2 : 0][1];
    nodes[count][0] = nodes[1][0] + 1;
    nodes[count][1] = nodes[wraps ? 1 : count - 1][1];
    /* For a curve like its default one, darktable makes no room for them. */
    const gboolean is_cut = count == 2 && type == MT_SPLINE_CATMULL;
    return mt_spline_init(spline, padded[0], is_cut ? 2 : count + 2, type, MT_SPLINE_FIRST, error);
}

/* `strength` can push an end node out of 0..1. Beyond it, darktable's 16-bit table overflows. */
static double value_at(const mt_spline *spline, double x)
{
    const int end = x < spline->x[0] ? 0 : spline->count - 1;
    const double y = spline->y[end];
    const gboolean is_beyond = !spline->is_periodic && (x < spline->x[0] || x > spline->x[end]);
    return is_beyond && (y < 0 || y > 1) ? y - floor(y) : mt_spline_at(spline, x);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const int steps = 2048;
    const params *p = block;
    data *d = piece->data;
    const float most_chroma = p->mode == SMOOTH ? 128 : 128 * (float)G_SQRT2;
    d->args =
        (colorzones_args){{p->channel == LIGHTNESS ? 0.01f : 0,
                           p->channel == CHROMA ? 1 / most_chroma : 0, p->channel == HUE ? 1 : 0},
                          p->channel == HUE && p->mode == SMOOTH ? 1 : 0};
    d->curves = mt_piece_table(piece, (mt_rect){0, 0, steps + 1, 1}, 3);
    for (int c = 0; c < 3; c++) {
        mt_spline spline;
        if (!spline_of(p, c, &spline, error))
            return FALSE;
        for (int i = 0; i <= steps; i++)
            mt_set(d->curves, c, i, 0, (float)value_at(&spline, (double)i / steps));
    }
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->curves));
    MT_RUN(target, tile, colorzones, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

typedef struct {
    int channel;
    float x[3][6], y[3][6];
} params_v1;

typedef struct {
    int channel;
    float x[3][8], y[3][8];
} params_v2;

typedef struct {
    params_v2 bands;
    float strength;
} params_v3;

/* The end nodes are doubled. */
static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    static const float nudges[8] = {[1] = 0.001f, [6] = -0.001f};
    const params_v1 *o = old;
    params_v2 *p = next;
    p->channel = o->channel;
    for (int c = 0; c < 3; c++)
        for (int k = 0; k < 8; k++) {
            p->x[c][k] = o->x[c][CLAMP(k - 1, 0, 5)] + nudges[k];
            p->y[c][k] = o->y[c][CLAMP(k - 1, 0, 5)];
        }
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v3 *o = old;
    params p = {o->bands.channel, .strength = o->strength};
    for (int c = 0; c < 3; c++) {
        p.curve_num_nodes[c] = 8;
        p.curve_type[c] = MT_SPLINE_CATMULL;
        for (int k = 0; k < 8; k++) {
            p.curve[c * MT_CURVE_SIZE + 2 * k] = o->bands.x[c][k];
            p.curve[c * MT_CURVE_SIZE + 2 * k + 1] = o->bands.y[c][k];
        }
    }
    memcpy(next, &p, offsetof(params, splines_version));
}

static const mt_legacy_step legacy_params[] = {{1, sizeof(params_v1), lift_v1},
                                               {2, sizeof(params_v2)},
                                               {3, sizeof(params_v3), lift_v3},
                                               {4, offsetof(params, splines_version)},
                                               {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"colorzones", "colour zones",
     "Changes the lightness, chroma and hue of colours that are picked by one of the three. "
     "Steep curves bring out noise, which the colour equaliser avoids.",
     5, sizeof(params), fields},
    .program = "colorzones.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .init_params = init_params,
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
