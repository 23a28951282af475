/* A module built outside Metol's tree. docs/plugin-tutorial.md walks through it. */
#include <metol/iop.h>

#include "fade.h"

typedef struct {
    float amount;
    float grey;
} params;

static const mt_param fields[] = {
    {MT_FIELD(params, amount), .label = "amount", .initial = {0.1}, .range = {0, 1}},
    {MT_FIELD(params, grey), .label = "grey to fade to", .initial = {0.5}, .range = {0, 1}},
    {0},
};

/* Frozen, because sidecars hold it. It always faded to middle grey. */
typedef struct {
    float amount;
} params_v1;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    *(params *)next = (params){.amount = ((const params_v1 *)old)->amount, .grey = 0.18f};
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {0},
};

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    *(fade_args *)piece->data = (fade_args){.amount = p->amount, .grey = p->grey};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const fade_args *args = tile->piece->data;
    MT_RUN(target, tile, fade, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .info = {.name = "fade",
             .label = "fade",
             .purpose = "Fades the picture towards a grey.",
             .version = 2,
             .params_size = sizeof(params),
             .params = fields},
    .follows = "filmicrgb",
    .program = "fade.cl",
    .data_size = sizeof(fade_args),
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
