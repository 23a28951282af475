/* White balance. With the preset d65_late it shares the work: this module applies the camera's
 * balance, which highlights and demosaicing need; the input profile turns that into the balance
 * for D65, which the camera's matrix needs; and colour calibration adapts from there. */
#include "metol/error.h"
#include "metol/iop.h"

#include "temperature.h"

typedef struct {
    float red, green, blue, various;
    int preset;
} params;

enum {
    UNKNOWN = -1,
    D65_LATE = 4
};

static const mt_choice presets[] = {
    {"unknown", UNKNOWN}, {"as_shot", 0},         {"spot", 1}, {"user", 2},
    {"d65", 3},           {"d65_late", D65_LATE}, {0}};

/* Infrared and underwater balances exceed darktable's own range, and presets above 4 are the
 * camera's. */
static const mt_param fields[] = {
    {MT_FIELD(params, red), "red", .initial = {1}, .range = {0, 8}, .slider = {0.5, 4},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, green), "green", .initial = {1}, .range = {0, 8}, .slider = {0.5, 4},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, blue), "blue", .initial = {1}, .range = {0, 8}, .slider = {0.5, 4},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, various), "fourth colour", .range = {0, 8}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, preset), "preset", .choices = presets, .flags = MT_PARAM_UNCHECKED},
    {0},
};

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    *(params *)block = (params){photo->as_shot[0], photo->as_shot[1], photo->as_shot[2],
                                photo->fourth.as_shot, photo->has_matrix ? D65_LATE : 0};
    return !photo->is_picture;
}

/* Where darktable cannot read a camera's balance, it takes the one for D65 as shot. */
static gboolean is_daylight(const mt_photo *photo, const float gains[3])
{
    for (int c = 0; c < 3; c++)
        if (fabsf(gains[c] - photo->daylight[c]) > 1e-4f)
            return FALSE;
    return TRUE;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    const mt_photo *photo = piece->photo;
    const float gains[4] = {p->red, p->green, p->blue, photo->fourth.exists ? p->various : 1};
    if (!piece->in.cfa.period && piece->in.planes != 3)
        piece->footprint = MT_FOOTPRINT_NONE;
    for (int c = 0; c < 4; c++)
        if (!(gains[c] >= 0 && gains[c] <= 100))
            return mt_fail(error, MT_ERROR_INPUT, "%s is %g, which is no white balance",
                           fields[c].name, gains[c]);
    for (int c = 0; c < 3; c++) {
        piece->out.white[c] *= gains[c];
        piece->out.balance[c] *= gains[c];
        if (p->preset == D65_LATE && !is_daylight(photo, gains))
            piece->out.late_balance[c] = photo->daylight[c] / photo->as_shot[c];
    }
    temperature_args *args = piece->data;
    *args = (temperature_args){.gains = mt_rgb_from(gains), .cfa = piece->in.cfa};
    for (int site = 0; site < 4; site++)
        args->by_site[site] = gains[mt_site_colour(piece, site)];
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const temperature_args *args = tile->piece->data;
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    if (args->cfa.period && tile->piece->photo->fourth.exists)
        MT_RUN(target, tile, temperature_sites, args, io.out.rect, io);
    else if (args->cfa.period)
        MT_RUN(target, tile, temperature_mosaic, args, io.out.rect, io);
    else
        MT_RUN(target, tile, temperature_rgb, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

typedef struct {
    float kelvin, gains[3];
} params_v2;

typedef struct {
    float red, green, blue, various;
} params_v3;

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v2 *o = old;
    *(params_v3 *)next = (params_v3){o->gains[0], o->gains[1], o->gains[2]};
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v3 *o = old;
    *(params *)next = (params){o->red, o->green, o->blue, .preset = UNKNOWN};
}

/* darktable has never read version 1 into a later one. */
static const mt_legacy_step legacy_params[] = {
    {2, sizeof(params_v2), lift_v2}, {3, sizeof(params_v3), lift_v3}, {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"temperature", "white balance",
     "Multiplies each colour so that grey is neutral. With colour calibration on, leave it as it "
     "is, and set the light there.",
     4, sizeof(params), fields},
    .program = "temperature.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(temperature_args),
    .init_params = init_params,
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
