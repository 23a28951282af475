/* A node after demosaicing that changes nothing, and keeps the plane in which the details
 * thresholds of later masks find their edges. Its data is that mt_image. */
#include "blend/mask.h"
#include "pipe/blending.h"

static gboolean commit_params(mt_piece *piece, const void *params G_GNUC_UNUSED,
                              GError **error G_GNUC_UNUSED)
{
    *(mt_image *)piece->data = mt_piece_table(
        piece, mt_rect_grow(mt_signal_frame(&piece->in), DETAILS_HALO, DETAILS_HALO), 1);
    return TRUE;
}

static void keep_root(mt_tile *tile, mt_target target)
{
    const float *balance = tile->piece->in.balance;
    const mt_detail_args args = {{1 / balance[0], 1 / balance[1], 1 / balance[2]}};
    const mt_io io = {tile->in, mt_tile_scratch(tile, tile->out.rect, 1)};
    MT_RUN(target, tile, mt_detail_root, &args, io.out.rect, io);
    mt_tile_deposit(tile, io.out, *(const mt_image *)tile->piece->data);
}

static void keep(mt_tile *tile)
{
    keep_root(tile, MT_ON_CPU);
}

static void keep_cl(mt_tile *tile)
{
    keep_root(tile, MT_ON_DEVICE);
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    const mt_rect area = ((const mt_image *)piece->data)->rect;
    return mt_piece_survey(piece, &(mt_survey){0, 1, keep, keep_cl, .area = area}, NULL, error);
}

static void pass_on(mt_tile *tile G_GNUC_UNUSED)
{
}

const mt_iop mt_module = {
    MT_IOP_ABI,
    {MT_DETAILS_PLUGIN, .params = (const mt_param[]){{0}}},
    .program = "blend.cl",
    .data_size = sizeof(mt_image),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = pass_on,
    .process_cl = pass_on,
};
