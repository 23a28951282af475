/* A module from outside darktable that uses what the host offers: a place of its own in the order,
 * old versions, each kind of edge, the whole picture, and failing. */
#include "echo.h"
#include "metol/iop.h"

typedef struct {
    int percent;
} params_1;

typedef struct {
    float amount;
} params_2;

typedef struct {
    float amount;
    int distance;
    gboolean mirrors, is_opposite, fails;
} params;

static const mt_param fields[] = {
    {MT_FIELD(params, amount), "amount", .initial = {0.5}, .range = {0, 1}},
    {MT_FIELD(params, distance), "distance", "px", {3}, {0, 200}, {1, 9}},
    {MT_FIELD(params, mirrors), "mirror at the edges", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, is_opposite), "echo the opposite corner", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, fails), .flags = MT_PARAM_SWITCH | MT_PARAM_NO_EFFECT},
    {0},
};

static void lift_1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    ((params_2 *)next)->amount = (float)((const params_1 *)old)->percent / 100;
}

static void lift_2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    *(params *)next = (params){((const params_2 *)old)->amount, 1};
}

static const mt_legacy_step legacy_params[] = {
    {1, sizeof(params_1), lift_1}, {2, sizeof(params_2), lift_2}, {0}};

typedef struct {
    echo_args args;
    gboolean fails;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const int distance = (int)lround(p->distance * piece->in.scale);
    *(data *)piece->data = (data){{distance, p->is_opposite, p->amount}, p->fails};
    piece->footprint = p->is_opposite ? MT_FOOTPRINT_WHOLE : MT_FOOTPRINT_LOCAL;
    piece->halo = p->is_opposite ? 0 : distance;
    piece->edge = p->mirrors ? MT_EDGE_MIRROR : MT_EDGE_REPEAT;
    return TRUE;
}

static void process(mt_tile *tile)
{
    const data *d = tile->piece->data;
    if (d->fails)
        g_set_error(&tile->error, MT_ERROR, MT_ERROR_INPUT, "told to fail");
    else
        MT_RUN_STEP(echo, tile->out.rect, mt_tile_io(tile, MT_NO_IMAGE), &d->args);
}

static void process_cl(mt_tile *tile)
{
    const data *d = tile->piece->data;
    MT_LAUNCH_STEP(tile, echo, tile->out.rect, mt_tile_io(tile, MT_NO_IMAGE), &d->args);
}

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"echo", "echo", "Mixes each pixel with another.", 3, sizeof(params), fields},
    .follows = "exposure",
    .program = "echo.cl",
    .data_size = sizeof(data),
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
