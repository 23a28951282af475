/* LUT 3D. */
#include "metol/conf.h"
#include "metol/error.h"
#include "metol/iop.h"
#include "metol/profile.h"

#include "files.h"
#include "lut3d.h"

typedef struct {
    char filepath[512];
    int colorspace, interpolation;
    int nb_keypoints; /* of a table that G'MIC has compressed */
    guint16 c_clut[6144];
    char lutname[128];
} params;

enum {
    TETRAHEDRAL,
    TRILINEAR,
    PYRAMID,
};

static const mt_choice interpolations[] = {
    {"tetrahedral", TETRAHEDRAL}, {"trilinear", TRILINEAR}, {"pyramid", PYRAMID}, {0}};

static const mt_choice spaces[] = {
    {"srgb", 0},         {"argb", 1}, {"rec709", 2}, {"lin_rec709", 3}, {"lin_rec2020", 4},
    {"lin_prophoto", 5}, {0}};
static const mt_profile_type profiles[] = {MT_PROFILE_SRGB,        MT_PROFILE_ADOBERGB,
                                           MT_PROFILE_REC709,      MT_PROFILE_LIN_REC709,
                                           MT_PROFILE_LIN_REC2020, MT_PROFILE_PROPHOTO_RGB};

static const mt_param fields[] = {
    {MT_FIELD(params, filepath), "file"},
    {MT_FIELD(params, colorspace), "the table's colour space", .choices = spaces},
    {MT_FIELD(params, interpolation), "interpolation", .choices = interpolations},
    {MT_FIELD(params, nb_keypoints), .range = {0, 2048}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, c_clut), .range = {0, G_MAXUINT16}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, lutname), .flags = MT_PARAM_NO_EFFECT},
    {0},
};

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

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    if (!*p->filepath) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    if (p->nb_keypoints)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol lacks G'MIC's compressed tables: '%s'",
                       p->filepath);
    g_autofree char *path = locate(piece, p->filepath);
    g_autoptr(mt_profile) space = mt_profile_new(profiles[p->colorspace], NULL, NULL, error);
    colour_table t;
    if (!space || !colour_table_read(piece, path, &t, error))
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

/* Version 2 ended with G'MIC's version number. */
static const mt_legacy_step legacy_params[] = {
    {1, offsetof(params, nb_keypoints)}, {2, sizeof(params) + sizeof(guint32)}, {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"lut3d", "LUT 3D",
     "Applies a film look or a grade from a .cube, .3dl or Hald PNG file, of up to 256 nodes a "
     "side. The file is looked for in darktable's folder of tables, and then as it is named.",
     3, sizeof(params), fields},
    .program = "lut3d.cl",
    .data_size = sizeof(data),
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
