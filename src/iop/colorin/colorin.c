/* Input colour profile: from the camera's colours to the working space. */
#include "metol/error.h"
#include "metol/iop.h"
#include "metol/profile_tables.h"

#include "colorin.h"
#include "measured.h"
#include "params.h"

/* Each number is also that of the gamut's profile. */
static const mt_choice gamuts[] = {{"off", 0},
                                   {"srgb", MT_PROFILE_SRGB},
                                   {"adobe_rgb", MT_PROFILE_ADOBERGB},
                                   {"linear_rec709_rgb", MT_PROFILE_LIN_REC709},
                                   {"linear_rec2020_rgb", MT_PROFILE_LIN_REC2020},
                                   {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, type), "input profile", .initial = {MT_PROFILE_ENHANCED_MATRIX},
     .choices = mt_profile_choices},
    {MT_FIELD(params, filename), "input ICC file"},
    {MT_FIELD(params, intent), "rendering intent", .choices = mt_intent_choices},
    {MT_FIELD(params, normalize), "gamut clipping", .choices = gamuts},
    {MT_FIELD(params, blue_mapping), "map deep blues", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, type_work), "working profile", .initial = {MT_PROFILE_LIN_REC2020},
     .choices = mt_profile_choices},
    {MT_FIELD(params, filename_work), "working ICC file"},
    {0},
};

typedef struct {
    colorin_args args;
    mt_image curves, cube; /* at most one has data */
    gboolean balances, maps_blue, limits;
} data;

static gboolean is_colour_raw(const mt_photo *photo)
{
    return !photo->is_picture && (photo->cfa.period || photo->pixels.channels > 1);
}

/* darktable takes "embedded" for linear where a file has no profile, so an assumed one is named. */
static mt_profile_type type_for_picture(const mt_photo *photo)
{
    static const mt_profile_type assumed[] = {
        MT_PROFILE_SRGB,   MT_PROFILE_ADOBERGB,   MT_PROFILE_LIN_REC709, MT_PROFILE_LIN_REC2020,
        MT_PROFILE_REC709, MT_PROFILE_DISPLAY_P3, MT_PROFILE_PQ_REC2020, MT_PROFILE_HLG_REC2020,
        MT_PROFILE_PQ_P3,  MT_PROFILE_HLG_P3};
    for (gsize i = 0; i < G_N_ELEMENTS(assumed) && photo->icc && !photo->stored_icc; i++) {
        g_autoptr(mt_profile) profile = mt_profile_new(assumed[i], NULL, NULL, NULL);
        if (g_bytes_equal(profile->icc, photo->icc))
            return assumed[i];
    }
    return MT_PROFILE_EMBEDDED_ICC;
}

/* Demosaicing has already converted a sensor's four colours. */
static mt_profile_type type_for_raw(const mt_photo *photo)
{
    if (photo->fourth.exists)
        return MT_PROFILE_LIN_REC2020;
    if (!photo->has_matrix)
        return MT_PROFILE_LIN_REC709;
    return photo->has_own_matrix ? MT_PROFILE_EMBEDDED_MATRIX : MT_PROFILE_STANDARD_MATRIX;
}

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    ((params *)block)->type = photo->is_picture ? type_for_picture(photo) : type_for_raw(photo);
    return TRUE;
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
    return photo->is_picture ? is_measured && photo->stored_icc : is_measured || !photo->has_matrix;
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
    MT_IOP_ABI,
    {"colorin", "input colour profile",
     "Converts the camera's colours to the working space. It uses the camera's matrix or the "
     "file's own profile, unless you name another.",
     7, sizeof(params), fields},
    .program = "colorin.cl",
    .data_size = sizeof(data),
    .init_params = init_params,
    .legacy_params = colorin_legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
