/* Output colour profile: from the working space to that of the file. */
#include "metol/iop.h"
#include "metol/profile_tables.h"

#include "colorout.h"
#include "costs.h"
#include "params.h"

typedef struct {
    colorout_args args;
    mt_image table; /* of curves or a cube, as the profile needs */
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    const mt_profile *profile = mt_piece_own_profile(
        piece, mt_piece_find_profile(piece, p->type, p->filename, "out", error));
    if (!profile)
        return FALSE;
    piece->out.profile = profile;

    /* A cube spans a gamut wide enough for any printer, whatever the working space. */
    const mt_matrix to_xyz =
        profile->is_matrix ? profile->to_xyz : mt_space_to_xyz(MT_PROFILE_LIN_REC2020);
    d->args.matrix = mt_matrix_to_float(
        mt_matrix_product(mt_matrix_inverse(to_xyz), mt_signal_to_xyz(&piece->in)));
    if (!profile->is_matrix)
        return mt_profile_cube(piece, profile, MT_ENCODE, to_xyz, p->intent, &d->table, error);
    if (profile->curve == MT_CURVE_POWER)
        d->args.curve = mt_profile_encoding(profile);
    else if (profile->curve == MT_CURVE_OTHER)
        d->table = mt_profile_curves(piece, profile, MT_ENCODE);
    return TRUE;
}

static void convert(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_profile *profile = tile->piece->out.profile;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->table));
    if (!profile->is_matrix)
        MT_RUN(target, tile, colorout_cube, &d->args, io.out.rect, io);
    else if (profile->curve == MT_CURVE_OTHER)
        MT_RUN(target, tile, colorout_curves, &d->args, io.out.rect, io);
    else if (profile->curve == MT_CURVE_POWER)
        MT_RUN(target, tile, colorout_power, &d->args, tile->out, tile->out);
    else
        MT_RUN(target, tile, colorout_linear, &d->args, tile->out, tile->out);
}

static void process(mt_tile *tile)
{
    convert(tile, MT_ON_CPU);
}

static void process_cl(mt_tile *tile)
{
    convert(tile, MT_ON_DEVICE);
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colorout.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
