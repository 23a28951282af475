/* The shared smoothing filters as a module, so that they get every module's tests. */
#include "metol/filters/blur.h"
#include "metol/filters/box.h"
#include "metol/filters/guided.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

typedef struct {
    int filter, radius;
} params;

enum {
    GAUSSIAN = MT_BOX_GREATEST + 1,
    DERICHE,
    GUIDED
};

static const mt_choice filters[] = {{"mean", MT_BOX_MEAN},
                                    {"least", MT_BOX_LEAST},
                                    {"greatest", MT_BOX_GREATEST},
                                    {"gaussian", GAUSSIAN},
                                    {"deriche", DERICHE},
                                    {"guided", GUIDED},
                                    {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, filter), "filter", .choices = filters},
    {MT_FIELD(params, radius), "radius or sigma", "px", {2}, {0, 20}, {1, 7}},
    {0},
};

typedef struct {
    params p;
    mt_blur blur;
    mt_guided guided;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    *d = (data){*p, (p->filter == GAUSSIAN ? mt_blur_gaussian : mt_blur_deriche)(p->radius),
                mt_guided_plan(p->radius, (guided_args){10, 0.25f, -2, 2})};
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = p->filter == GUIDED ? d->guided.halo : d->blur.halo;
    if (p->filter < GAUSSIAN)
        piece->halo = p->radius;
    return TRUE;
}

static void smooth(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image in = mt_tile_scratch(tile, mt_tile_picture(tile).rect, 3);
    mt_limit(tile, target, tile->in, in, -2, 2);
    if (d->p.filter < GAUSSIAN)
        mt_box_run(tile, target, d->p.filter, d->p.radius, in, tile->out);
    else if (d->p.filter < GUIDED)
        mt_blur_run(tile, target, &d->blur, in, tile->out);
    for (int c = 0; c < 3 && d->p.filter == GUIDED; c++)
        mt_guided_run(tile, target, &d->guided, in, mt_image_planes(in, c, 1),
                      mt_image_planes(tile->out, c, 1));
}

static void process(mt_tile *tile)
{
    smooth(tile, MT_ON_CPU);
}

static void process_cl(mt_tile *tile)
{
    smooth(tile, MT_ON_DEVICE);
}

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"smooth", "smooth", "Runs a shared filter.", 1, sizeof(params), fields},
    .follows = "exposure",
    .program = "smooth.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
