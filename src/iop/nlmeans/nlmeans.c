/* darktable's "astrophoto denoise": non-local means in Lab. */
#include "metol/filters/nlmeans.h"

#include "metol/iop.h"

typedef struct {
    float radius, strength, luma, chroma;
} params;

static const mt_param fields[] = {
    {MT_FIELD(params, radius),
     "patch radius",
     "px",
     {2},
     {0, 10},
     {0, 4},
     .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, strength), "strength", "%", {50}, {0, 100000}, {0, 100}},
    {MT_FIELD(params, luma), "share of the lightness", NULL, {0.5}, {0, 1}},
    {MT_FIELD(params, chroma), "share of the colour", NULL, {1}, {0, 1}},
    {0},
};

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const float scale = (float)MIN(piece->in.scale, 2);
    mt_nlmeans *filter = piece->data;
    *filter = (mt_nlmeans){
        .patch = {2 * (int)ceilf(p->radius * scale) + 1, .sharpness = 3000 / (1 + p->strength)},
        .channels = {{1.0f / 120, 1.0f / 512, 1.0f / 512},
                     {p->luma, p->chroma, p->chroma},
                     -G_MAXFLOAT,
                     G_MAXFLOAT},
        .search = 2 * (int)ceilf(7 * scale) + 1,
        .spacing = scale,
        .is_rough = TRUE,
    };
    mt_nlmeans_commit(filter, piece);
    return TRUE;
}

static void process(mt_tile *tile)
{
    mt_nlmeans_run(tile, MT_ON_CPU, tile->piece->data, tile->in, tile->out);
}

static void process_cl(mt_tile *tile)
{
    mt_nlmeans_run(tile, MT_ON_DEVICE, tile->piece->data, tile->in, tile->out);
}

typedef struct {
    float luma, chroma;
} params_v1;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    *(params *)next = (params){3, 100, o->luma, o->chroma};
}

static const mt_legacy_step legacy_params[] = {{1, sizeof(params_v1), lift_v1}, {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"nlmeans", "astrophoto denoise",
     "Removes noise from lightness and colour by comparing patches. It needs no noise profile, and "
     "suits flat areas such as a night sky.",
     2, sizeof(params), fields},
    .program = "filters/nlmeans.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(mt_nlmeans),
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
