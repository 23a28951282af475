/* LUT 3D. */
#include "metol/conf.h"
#include "metol/error.h"
#include "metol/iop.h"
#include "metol/profile.h"

#include "costs.h"
#include "files.h"
#include "keypoints.h"
#include "lut3d.h"
#include "params.h"

static const mt_profile_type profiles[] = {MT_PROFILE_SRGB,        MT_PROFILE_ADOBERGB,
                                           MT_PROFILE_REC709,      MT_PROFILE_LIN_REC709,
                                           MT_PROFILE_LIN_REC2020, MT_PROFILE_PROPHOTO_RGB};

typedef struct {
    lut3d_args args;
    mt_image nodes;
    int interpolation;
} data;

/* A sidecar names the file from darktable's folder of tables. */
static char *locate(const mt_piece *piece, const char *name)
{
    const char *folder = mt_piece_conf(piece, MT_CONF_LUT_FOLDER);
    if (!folder || !*folder)
        return g_strdup(name);
    g_autofree char *in_folder = g_build_filename(folder, name, NULL);
    const gboolean as_given =
        !g_file_test(in_folder, G_FILE_TEST_EXISTS) && g_file_test(name, G_FILE_TEST_EXISTS);
    return g_strdup(as_given ? name : in_folder);
}

/* A compressed table is stored in the edit itself, which needs no file. */
static gboolean get_table(mt_piece *piece, const params *p, colour_table *table, GError **error)
{
    if (p->nb_keypoints < 0 || p->nb_keypoints > MOST_KEYPOINTS)
        return mt_fail(error, MT_ERROR_INPUT, "a compressed table has up to %d key colours, not %d",
                       MOST_KEYPOINTS, p->nb_keypoints);
    if (p->nb_keypoints)
        return colour_table_expand(piece, (const guint8 *)p->c_clut, p->nb_keypoints, table, error);
    g_autofree char *path = locate(piece, p->filepath);
    return colour_table_read(piece, path, table, error);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    if (!*p->filepath) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    g_autoptr(mt_profile) space = mt_profile_new(profiles[p->colorspace], NULL, NULL, error);
    colour_table t;
    if (!space || !get_table(piece, p, &t, error))
        return FALSE;

    const mt_matrix to_table =
        mt_matrix_product(mt_matrix_inverse(space->to_xyz), mt_signal_to_xyz(&piece->in));
    const mt_rgb per_range = {1 / (t.high[0] - t.low[0]), 1 / (t.high[1] - t.low[1]),
                              1 / (t.high[2] - t.low[2])};
    *(data *)piece->data =
        (data){{mt_matrix_to_float(to_table), mt_matrix_to_float(mt_matrix_inverse(to_table)),
                mt_profile_encoding(space), mt_rgb_from(t.low), per_range, t.size},
               t.nodes,
               p->interpolation};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->nodes));
    MT_RUN(target, tile, lut3d_enter, &d->args, tile->out, tile->out);
    if (d->interpolation == TETRAHEDRAL)
        MT_RUN(target, tile, lut3d_tetrahedral, &d->args, io.out.rect, io);
    else if (d->interpolation == TRILINEAR)
        MT_RUN(target, tile, lut3d_trilinear, &d->args, io.out.rect, io);
    else
        MT_RUN(target, tile, lut3d_pyramid, &d->args, io.out.rect, io);
    MT_RUN(target, tile, lut3d_leave, &d->args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "lut3d.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
