/* Zone system, after Ansel Adams's: a curve of lightness that is straight within each zone. */
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "zonesystem.h"

typedef struct {
    zonesystem_args args;
    mt_image borders;
} data;

/* Black and white stay, and the borders that are not set lie evenly between those that are. */
static void place_borders(const params *p, float *borders)
{
    const int last = p->size - 1;
    for (int from = 0, to = 1; to <= last; to++) {
        if (to < last && p->zone[to] == UNSET)
            continue;
        const float level = to < last ? 100 * p->zone[to] : 100;
        for (int k = from + 1; k <= to; k++)
            borders[k] = mt_mix(borders[from], level, (float)(k - from) / (float)(to - from));
        from = to;
    }
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    d->borders = mt_piece_table(piece, (mt_rect){0, 0, p->size, 1}, 1);
    place_borders(p, d->borders.data);
    d->args.zones = (float)(p->size - 1);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->borders));
    MT_RUN(target, tile, zonesystem, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "zonesystem.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
