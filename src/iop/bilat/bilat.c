/* Local contrast of lightness, by the local Laplacian filter or the bilateral grid. */
#include "metol/filters/bilateral.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "laplacian.h"

enum {
    BILATERAL,
    LAPLACIAN
};

typedef struct {
    int mode;
    float sigma_r, sigma_s, detail, midtone;
} params;

static const mt_choice modes[] = {{"bilateral", BILATERAL}, {"local_laplacian", LAPLACIAN}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, mode), "mode", .initial = {LAPLACIAN}, .choices = modes},
    {MT_FIELD(params, sigma_r),
     "highlights (bilateral: range in L*)",
     NULL,
     {0.5},
     {0, 100},
     {0, 2}},
    {MT_FIELD(params, sigma_s), "shadows (bilateral: width in px)", NULL, {0.5}, {0, 100}, {0, 2}},
    {MT_FIELD(params, detail), "detail", NULL, {0.25}, {-1, 4}},
    {MT_FIELD(params, midtone), "midtone range", NULL, {0.5}, {0.001, 1}},
    {0},
};

typedef struct {
    local_laplacian laplacian;
    mt_bilateral bilateral;
    int mode;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    d->mode = p->mode;
    if (p->mode == LAPLACIAN)
        laplacian_commit(&d->laplacian, piece,
                         (laplacian_args){p->midtone, p->sigma_s, p->sigma_r, p->detail});
    else
        d->bilateral = mt_bilateral_commit(piece, p->sigma_s * (float)MIN(piece->in.scale, 1),
                                           p->sigma_r, p->detail);
    return TRUE;
}

static void gather(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_bilateral_gather(tile, target, &d->bilateral, mt_tile_picture(tile));
}

MT_DEFINE_HOOKS(gather_hook, gather)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    return d->mode == LAPLACIAN
               ? laplacian_analyse(piece, error)
               : mt_bilateral_analyse(piece, &d->bilateral, gather_hook, gather_hook_cl, error);
}

static void add_contrast(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (d->mode == LAPLACIAN)
        laplacian_run(tile, target, &d->laplacian);
    else
        mt_bilateral_run(tile, target, &d->bilateral, mt_tile_picture(tile), tile->out);
    mt_copy(tile, target, mt_image_planes(tile->in, 1, 2), mt_image_planes(tile->out, 1, 2), 1);
}

MT_DEFINE_HOOKS(process, add_contrast)

typedef struct {
    float sigma_r, sigma_s, detail;
} params_v1;

typedef struct {
    int mode;
    params_v1 rest;
} params_v2;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    *(params_v2 *)next = (params_v2){BILATERAL, *(const params_v1 *)old};
}

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v2 *o = old;
    *(params *)next = (params){o->mode, o->rest.sigma_r, o->rest.sigma_s, o->rest.detail, 0.2f};
}

static const mt_legacy_step legacy_params[] = {
    {1, sizeof(params_v1), lift_v1}, {2, sizeof(params_v2), lift_v2}, {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"bilat", "local contrast",
     "Strengthens detail while it holds back the range of the whole. The local Laplacian filter "
     "makes no halos; the bilateral grid is faster, and works at one size.",
     3, sizeof(params), fields},
    .program = "bilat.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
};
