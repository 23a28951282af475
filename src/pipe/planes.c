#include "pipe/planes.h"

#include "common/paths.h"
#include "common/vectors.h"
#include "kernels/planes.h"
#include "metol/tile.h"
#include "pipe/append.h"

static void append(mt_pipe *pipe, const mt_iop *iop)
{
    g_autofree char *program = mt_data_path("kernels/planes.cl");
    mt_pipe_append(pipe, &(mt_node_spec){.iop = iop, .program = program}, NULL);
}

/* ---- Levels ---- */

static gboolean commit_levels(mt_piece *piece, const void *params G_GNUC_UNUSED,
                              GError **error G_GNUC_UNUSED)
{
    *(float *)piece->data = (float)piece->photo->white;
    return TRUE;
}

MT_INLINE void normalise(mt_tile *tile, mt_target target)
{
    const float *white = tile->piece->data;
    if (tile->piece->in.planes == 3)
        MT_RUN(target, tile, mt_normalise_rgb, white, tile->out, tile->out);
    else
        MT_RUN(target, tile, mt_normalise, white, tile->out.rect, mt_tile_io(tile, MT_NO_IMAGE));
}

MT_WIDEST_VECTORS static void normalise_on_cpu(mt_tile *tile)
{
    normalise(tile, MT_ON_CPU);
}

static void normalise_on_device(mt_tile *tile)
{
    normalise(tile, MT_ON_DEVICE);
}

void mt_pipe_normalise(mt_pipe *pipe)
{
    static const mt_iop levels = {
        .info = {.name = "(levels)"},
        .input = MT_INPUT_ANY,
        .data_size = sizeof(float),
        .commit_params = commit_levels,
        .process = normalise_on_cpu,
        .process_cl = normalise_on_device,
    };
    if (pipe->photo->is_picture && pipe->photo->white != 1)
        append(pipe, &levels);
}

/* ---- Grey and RGB ---- */

static gboolean commit_planes(mt_piece *piece, const void *params G_GNUC_UNUSED,
                              GError **error G_GNUC_UNUSED)
{
    piece->out.planes = piece->in.planes == 1 ? 3 : 1;
    piece->footprint = MT_FOOTPRINT_LOCAL; /* without a halo, but not in place */
    return TRUE;
}

static void change_planes(mt_tile *tile, mt_target target)
{
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    const int none = 0;
    if (tile->piece->out.planes == 3)
        MT_RUN(target, tile, mt_grey_to_rgb, &none, io.out.rect, io);
    else
        MT_RUN(target, tile, mt_rgb_to_grey, &none, io.out.rect, io);
}

static void change_planes_on_cpu(mt_tile *tile)
{
    change_planes(tile, MT_ON_CPU);
}

static void change_planes_on_device(mt_tile *tile)
{
    change_planes(tile, MT_ON_DEVICE);
}

void mt_pipe_set_planes(mt_pipe *pipe, int planes)
{
    static const mt_iop change = {
        .info = {.name = "(grey)"},
        .input = MT_INPUT_ANY,
        .commit_params = commit_planes,
        .process = change_planes_on_cpu,
        .process_cl = change_planes_on_device,
    };
    const mt_signal *last = mt_pipe_signal(pipe, mt_pipe_end(pipe));
    if (!last->cfa.period && last->planes != planes)
        append(pipe, &change);
}
