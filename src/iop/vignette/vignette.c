/* Vignetting. */
#include "metol/iop.h"

#include "vignette.h"

typedef struct {
    float scale, falloff_scale, brightness, saturation;
    struct {
        float x, y;
    } center;
    gboolean autoratio;
    float whratio, shape;
    int dithering;
    gboolean unbound;
} params;

static const mt_choice dithers[] = {{"off", 0}, {"8bit", 1}, {"16bit", 2}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, scale), "fall-off start", "%", {80}, {0, 200}},
    {MT_FIELD(params, falloff_scale), "fall-off width", "%", {50}, {0, 200}},
    {MT_FIELD(params, brightness), "brightness", .initial = {-0.5}, .range = {-1, 1}},
    {MT_FIELD(params, saturation), "saturation", .initial = {-0.5}, .range = {-2, 2}, {-1, 1}},
    {MT_FIELD(params, center.x), "centre across", .range = {-1, 1}},
    {MT_FIELD(params, center.y), "centre down", .range = {-1, 1}},
    {MT_FIELD(params, autoratio), "follow the picture's shape", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, whratio), "width to height", .initial = {1}, .range = {0, 2}},
    {MT_FIELD(params, shape), "shape", .initial = {1}, .range = {0, 5}},
    {MT_FIELD(params, dithering), "dithering", .choices = dithers},
    {MT_FIELD(params, unbound), "leave unclipped", .initial = {1}, .flags = MT_PARAM_SWITCH},
    {0},
};

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_signal *in = &piece->in;
    const float width = (float)(in->full_width * in->scale);
    const float height = (float)(in->full_height * in->scale), longer = MAX(width, height);
    const float ratio = CLAMP(p->whratio, 1e-4f, 2 - 1e-4f), shape = MAX(p->shape, 0.001f);
    const float one_pixel = 1 / (float)MIN(in->full_width, in->full_height);
    *(vignette_args *)piece->data = (vignette_args){
        .centre_x = width * (1 + p->center.x) / 2,
        .centre_y = height * (1 + p->center.y) / 2,
        .per_x = 2 / (p->autoratio ? width : longer * MIN(ratio, 1)),
        .per_y = 2 / (p->autoratio ? height : longer * MIN(2 - ratio, 1)),
        .power = 2 / shape,
        .root = shape / 2,
        .inner = p->scale / 100,
        .per_falloff = 1 / MAX(p->falloff_scale / 100, one_pixel),
        .darkening = MIN(p->brightness, 0),
        .lightening = MAX(p->brightness, 0),
        .saturation = p->saturation,
        .least = p->unbound ? -G_MAXFLOAT : 0,
        .most = p->unbound ? G_MAXFLOAT : 1,
        .dither = p->dithering ? ldexpf(1, -8 * p->dithering) : 0,
    };
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const vignette_args *args = tile->piece->data;
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    if (args->dither > 0)
        MT_RUN(target, tile, vignette_dithered, args, io.out.rect, io);
    else if (args->power == 2)
        MT_RUN(target, tile, vignette_elliptic, args, io.out.rect, io);
    else
        MT_RUN(target, tile, vignette, args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

typedef struct {
    double scale, falloff_scale, strength, uniformity, bsratio;
    gboolean invert_falloff, invert_saturation;
    double x, y;
} params_v1;

/* Versions 2 and 3 are the beginning of the present one. */
static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    const double brightness = (MAX(o->bsratio, 0) - 1) * o->strength / 100;
    const double saturation = -(MIN(o->bsratio, 0) + 1) * o->strength / 100;
    const params p = {(float)o->scale,
                      (float)o->falloff_scale,
                      (float)(o->invert_falloff ? -brightness : brightness),
                      (float)(o->invert_saturation ? -2 * saturation : saturation),
                      {(float)o->x, (float)o->y},
                      .autoratio = TRUE,
                      .whratio = 1,
                      .shape = 1};
    memcpy(next, &p, offsetof(params, dithering));
}

static const mt_legacy_step legacy_params[] = {{1, sizeof(params_v1), lift_v1},
                                               {2, offsetof(params, dithering)},
                                               {3, offsetof(params, unbound)},
                                               {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"vignette", "vignetting",
     "Darkens or lightens the edges of the cropped picture, and drains their colour, to lead the "
     "eye inwards. To remove a lens's vignetting, use lens correction.",
     4, sizeof(params), fields},
    .program = "vignette.cl",
    .data_size = sizeof(vignette_args),
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
