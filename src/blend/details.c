/* A node after demosaicing that changes nothing, and gives the plane in which the details
 * thresholds of later masks find their edges. */
#include "mask.h"

typedef struct {
    const mt_port *port;
} data;

static gboolean commit_params(mt_piece *piece, const void *params G_GNUC_UNUSED,
                              GError **error G_GNUC_UNUSED)
{
    const mt_rect area = mt_rect_grow(mt_signal_frame(&piece->in), DETAILS_HALO, DETAILS_HALO);
    ((data *)piece->data)->port = mt_piece_give(piece, MT_PORT_DETAILS, area, 1);
    piece->surveys = 0; /* the host adds the port's */
    return TRUE;
}

static void keep_root(mt_tile *tile, mt_target target)
{
    const float *balance = tile->piece->in.balance;
    const mt_detail_args args = {{1 / balance[0], 1 / balance[1], 1 / balance[2]}};
    const mt_io io = {tile->in, mt_tile_scratch(tile, tile->out.rect, 1)};
    MT_RUN(target, tile, mt_detail_root, &args, io.out.rect, io);
    mt_tile_deposit(tile, io.out, ((const data *)tile->piece->data)->port->planes);
}

MT_DEFINE_HOOKS(keep, keep_root)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const mt_image planes = ((const data *)piece->data)->port->planes;
    const mt_survey survey = {.process = keep, .process_cl = keep_cl, .area = planes.rect};
    return !planes.data || mt_piece_survey(piece, &survey, NULL, error);
}

static void pass_on(mt_tile *tile G_GNUC_UNUSED)
{
}

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"details", .params = (const mt_param[]){{0}}},
    .program = "blend.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = pass_on,
    .process_cl = pass_on,
};
