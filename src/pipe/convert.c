#include "pipe/convert.h"

#include "common/paths.h"
#include "common/vectors.h"
#include "kernels/lab.h"
#include "metol/profile.h"
#include "metol/tile.h"
#include "pipe/append.h"

static gboolean commit_params(mt_piece *piece, const void *params G_GNUC_UNUSED,
                              GError **error G_GNUC_UNUSED)
{
    const mt_matrix to_xyz = mt_matrix_for_lab(mt_signal_to_xyz(&piece->in));
    piece->out.is_lab = !piece->in.is_lab;
    *(mt_mat3 *)piece->data =
        mt_matrix_to_float(piece->out.is_lab ? to_xyz : mt_matrix_inverse(to_xyz));
    return TRUE;
}

MT_WIDEST_VECTORS static void convert_on_cpu(mt_image pixels, const mt_mat3 *matrix,
                                             gboolean to_lab)
{
    if (to_lab)
        MT_RUN(MT_ON_CPU, NULL, mt_rgb_to_lab, matrix, pixels, pixels);
    else
        MT_RUN(MT_ON_CPU, NULL, mt_lab_to_rgb, matrix, pixels, pixels);
}

static void process(mt_tile *tile)
{
    convert_on_cpu(tile->out, tile->piece->data, tile->piece->out.is_lab);
}

static void process_cl(mt_tile *tile)
{
    const mt_mat3 *matrix = tile->piece->data;
    if (tile->piece->out.is_lab)
        MT_RUN(MT_ON_DEVICE, tile, mt_rgb_to_lab, matrix, tile->in, tile->out);
    else
        MT_RUN(MT_ON_DEVICE, tile, mt_lab_to_rgb, matrix, tile->in, tile->out);
}

void mt_pipe_convert(mt_pipe *pipe, gboolean to_lab)
{
    static const mt_iop conversion = {
        .info = {.name = "(Lab)"},
        .input = MT_INPUT_ANY,
        .data_size = sizeof(mt_mat3),
        .commit_params = commit_params,
        .process = process,
        .process_cl = process_cl,
    };
    if (mt_pipe_signal(pipe, mt_pipe_end(pipe))->is_lab == to_lab)
        return;
    g_autofree char *program = mt_data_path("kernels/lab.cl");
    mt_pipe_append(pipe, &(mt_node_spec){.iop = &conversion, .program = program}, NULL);
}
