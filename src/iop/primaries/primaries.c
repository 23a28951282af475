/* RGB primaries: a channel mixer, set by moving the working space's primaries and white. */
#include "metol/iop.h"
#include "metol/profile.h"

#include "primaries.h"

typedef struct {
    float achromatic_tint_hue, achromatic_tint_purity;
    float red_hue, red_purity, green_hue, green_purity, blue_hue, blue_purity;
} params;

#define HUE                            \
    "rad", {0}, {-3.141593, 3.141593}, \
    {                                  \
        -0.35, 0.35                    \
    }
#define PURITY            \
    NULL, {1}, {0.01, 5}, \
    {                     \
        0.5, 1.5          \
    }

static const mt_param fields[] = {
    {MT_FIELD(params, achromatic_tint_hue), "tint hue", "rad", .range = {-3.141593, 3.141593}},
    {MT_FIELD(params, achromatic_tint_purity), "tint purity", NULL, {0}, {0, 0.99}, {0, 0.2}},
    {MT_FIELD(params, red_hue), "red hue", HUE},
    {MT_FIELD(params, red_purity), "red purity", PURITY},
    {MT_FIELD(params, green_hue), "green hue", HUE},
    {MT_FIELD(params, green_purity), "green purity", PURITY},
    {MT_FIELD(params, blue_hue), "blue hue", HUE},
    {MT_FIELD(params, blue_purity), "blue purity", PURITY},
    {0},
};

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_matrix to_xyz = mt_signal_to_xyz(&piece->in);
    const mt_primaries work = mt_matrix_primaries(to_xyz);
    mt_primaries moved =
        mt_primaries_moved(work, (mt_vector){{p->red_purity, p->green_purity, p->blue_purity}},
                           (mt_vector){{p->red_hue, p->green_hue, p->blue_hue}});
    moved.white = mt_primary_moved(work, 0, p->achromatic_tint_purity, p->achromatic_tint_hue);
    *(mt_mat3 *)piece->data = mt_matrix_to_float(
        mt_matrix_product(mt_matrix_inverse(to_xyz), mt_primaries_to_xyz(moved)));
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const mt_mat3 *matrix = tile->piece->data;
    MT_RUN(target, tile, primaries, matrix, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"primaries", "RGB primaries",
     "Shifts the hue and purity of red, green and blue, and leaves greys neutral unless tinted. "
     "Use it to correct a camera or a light, or for a look.",
     1, sizeof(params), fields},
    .program = "primaries.cl",
    .data_size = sizeof(mt_mat3),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
