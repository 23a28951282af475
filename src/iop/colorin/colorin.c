/* Input colour profile: from the camera's colours to the working space. */
#include "metol/error.h"
#include "metol/iop.h"
#include "metol/profile_tables.h"

#include "colorin.h"
#include "costs.h"
#include "measured.h"
#include "params.h"

typedef struct {
    colorin_args args;
    mt_image curves, cube; /* at most one has data */
    gboolean balances, maps_blue, limits;
} data;

static gboolean is_colour_raw(const mt_photo *photo)
{
    return !photo->is_picture && (photo->cfa.period || photo->pixels.channels > 1);
}

static mt_matrix adapted_to_d50(mt_primaries primaries)
{
    return mt_matrix_product(mt_adaptation(mt_bradford, mt_xy_to_xyz(primaries.white), MT_D50_XYZ),
                             mt_primaries_to_xyz(primaries));
}

/* The camera's primaries, with the white that its balance for D65 gives. */
static mt_matrix camera_to_xyz(const mt_photo *photo)
{
    mt_primaries primaries =
        mt_matrix_primaries(mt_matrix_inverse(mt_matrix_of(photo->xyz_to_camera)));
    primaries.white = mt_xyz_to_xy(MT_D65_XYZ);
    return adapted_to_d50(primaries);
}

/* For a matrix that the photo lacks. darktable otherwise takes a picture for linear. */
static gboolean falls_back_on_icc(const mt_photo *photo, gboolean is_measured)
{
    return photo->is_picture ? photo->has_own_matrix || (is_measured && photo->stored_icc)
                             : is_measured || !photo->has_matrix;
}

static mt_profile *input_profile(const params *p, const mt_piece *piece, GError **error)
{
    const mt_photo *photo = piece->photo;
    if (p->type < MT_PROFILE_EMBEDDED_ICC || p->type > MT_PROFILE_ALTERNATE_MATRIX)
        return mt_piece_find_profile(piece, p->type, p->filename, "in", error);
    const gboolean is_measured = p->type >= MT_PROFILE_ENHANCED_MATRIX;
    if (is_measured) {
        mt_primaries primaries = {0};
        if (!find_measured_primaries(photo, p->type, &primaries, error))
            return NULL;
        if (primaries.white.y > 0)
            return mt_profile_new_matrix(adapted_to_d50(primaries));
    }
    if (photo->icc &&
        (p->type == MT_PROFILE_EMBEDDED_ICC || falls_back_on_icc(photo, is_measured))) {
        mt_profile *embedded = mt_profile_new_icc(photo->icc, NULL);
        if (embedded)
            return embedded;
    }
    return mt_profile_new_matrix(photo->has_matrix ? camera_to_xyz(photo)
                                                   : mt_space_to_xyz(MT_PROFILE_LIN_REC709));
}

static gboolean commit_work_space(mt_piece *piece, const params *p, GError **error)
{
    mt_matrix to_xyz = mt_space_to_xyz(p->type_work);
    if (p->type_work == MT_PROFILE_FILE) {
        g_autoptr(mt_profile) file =
            mt_piece_find_profile(piece, MT_PROFILE_FILE, p->filename_work, "in", error);
        if (!file)
            return FALSE;
        if (!file->is_matrix)
            return mt_fail(error, MT_ERROR_INPUT,
                           "the working profile '%s' is not a matrix profile", p->filename_work);
        to_xyz = file->to_xyz;
    }
    piece->out.profile = mt_piece_own_profile(piece, mt_profile_new_matrix(to_xyz));
    return TRUE;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    const mt_profile *input = mt_piece_own_profile(piece, input_profile(p, piece, error));
    piece->out.camera_profile = input;
    if (!input || !commit_work_space(piece, p, error))
        return FALSE;

    const mt_matrix work_to_xyz = piece->out.profile->to_xyz;
    mt_matrix to_xyz = input->is_matrix ? input->to_xyz : work_to_xyz;
    if (!input->is_matrix &&
        !mt_profile_cube(piece, input, MT_DECODE, to_xyz, p->intent, &d->cube, error))
        return FALSE;
    if (input->is_matrix && input->curve != MT_CURVE_LINEAR)
        d->curves = mt_profile_curves(piece, input, MT_DECODE);

    /* The late balance comes first, and joins the matrix if nothing lies between them. Where
     * blues are mapped, darktable leaves it out. */
    const float *late = piece->in.late_balance;
    d->maps_blue = p->blue_mapping && is_colour_raw(piece->photo);
    d->balances = !d->maps_blue && (d->curves.data || d->cube.data);
    if (!d->balances && !d->maps_blue)
        to_xyz =
            mt_matrix_product(to_xyz, mt_matrix_diagonal((mt_vector){{late[0], late[1], late[2]}}));

    d->limits = p->normalize != 0;
    const mt_matrix gamut_to_xyz = d->limits ? mt_space_to_xyz(p->normalize) : work_to_xyz;
    d->args = (colorin_args){
        mt_rgb_from(late),
        mt_matrix_to_float(mt_matrix_product(mt_matrix_inverse(gamut_to_xyz), to_xyz)),
        mt_matrix_to_float(mt_matrix_product(mt_matrix_inverse(work_to_xyz), gamut_to_xyz)),
    };
    return TRUE;
}

static void convert(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = tile->out.rect;
    if (d->balances)
        MT_RUN(target, tile, colorin_balance, &d->args, tile->out, tile->out);
    if (d->curves.data)
        MT_RUN(target, tile, colorin_curves, &d->args, area,
               mt_tile_io(tile, mt_tile_table(tile, d->curves)));
    if (d->maps_blue)
        MT_RUN(target, tile, colorin_map_blue, &d->args, tile->out, tile->out);
    if (d->cube.data)
        MT_RUN(target, tile, colorin_cube, &d->args, area,
               mt_tile_io(tile, mt_tile_table(tile, d->cube)));
    MT_RUN(target, tile, colorin_matrix, &d->args, tile->out, tile->out);
    if (d->limits)
        MT_RUN(target, tile, colorin_limit, &d->args, tile->out, tile->out);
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
    .program = "colorin.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
