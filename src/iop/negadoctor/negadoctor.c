/* Negadoctor: from a scanned negative to a print. */
#include "metol/iop.h"

#include "negadoctor.h"

/* The fourth value of each colour is unused. */
typedef struct {
    int film_stock;
    float Dmin[4], wb_high[4], wb_low[4];
    float D_max, offset, black, gamma, soft_clip, exposure;
} params;

enum {
    BLACK_AND_WHITE,
    COLOUR
};

static const mt_choice stocks[] = {{"colour", COLOUR}, {"black_and_white", BLACK_AND_WHITE}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, film_stock), "film stock", .initial = {COLOUR}, .choices = stocks},
    {MT_FIELD(params, Dmin),
     "colour of the film base",
     NULL,
     {1, 0.45, 0.25, 1},
     {1e-5, 1.5},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, wb_high),
     "highlights white balance",
     NULL,
     {1, 1, 1, 1},
     {0.25, 2},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, wb_low),
     "shadows colour cast",
     NULL,
     {1, 1, 1, 1},
     {0.25, 2},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, D_max), "greatest density", NULL, {2.046}, {0.1, 6}},
    {MT_FIELD(params, offset), "scan exposure bias", NULL, {-0.05}, {-1, 1}},
    {MT_FIELD(params, black), "paper black", NULL, {0.0755}, {-0.5, 0.5}},
    {MT_FIELD(params, gamma), "paper grade", NULL, {4}, {1, 8}},
    {MT_FIELD(params, soft_clip), "paper gloss", NULL, {0.75}, {0.0001, 1}},
    {MT_FIELD(params, exposure), "print exposure", NULL, {0.9245}, {0.5, 2}},
    {0},
};

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    float slope[3], offset[3];
    for (int c = 0; c < 3; c++) {
        slope[c] = p->wb_high[c] / p->D_max;
        offset[c] = p->wb_high[c] * p->wb_low[c] * p->offset * log2f(10) -
                    slope[c] * mt_log2(p->Dmin[p->film_stock == COLOUR ? c : 0]);
    }
    *(negadoctor_args *)piece->data = (negadoctor_args){
        mt_rgb_from(slope), mt_rgb_from(offset), p->exposure, p->black, p->gamma, p->soft_clip};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const negadoctor_args *args = tile->piece->data;
    MT_RUN(target, tile, negadoctor, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

/* Version 1 had its colours aligned to 16 bytes. */
typedef struct {
    int film_stock, padding[3];
    float values[18], more_padding[2];
} params_v1;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    ((params *)next)->film_stock = o->film_stock;
    memcpy((char *)next + offsetof(params, Dmin), o->values, sizeof o->values);
}

static const mt_legacy_step legacy_params[] = {{1, sizeof(params_v1), lift_v1}, {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"negadoctor", "negadoctor",
     "Turns a scan of negative film into a positive, as printing does. Set the colour of the "
     "film base first, and switch the tone mapper off.",
     2, sizeof(params), fields},
    .program = "negadoctor.cl",
    .data_size = sizeof(negadoctor_args),
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
