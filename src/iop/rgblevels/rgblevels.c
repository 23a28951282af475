/* RGB levels: a black point, a white point and a power between them. */
#include "metol/error.h"
#include "metol/iop.h"
#include "metol/norm.h"
#include "metol/profile.h"

#include "rgblevels.h"

typedef struct {
    int autoscale, preserve_colors;
    float levels[9];
} params;

enum {
    LINKED,
    INDEPENDENT
};

static const mt_choice modes[] = {{"linked", LINKED}, {"independent", INDEPENDENT}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, autoscale), "channels", .choices = modes},
    {MT_FIELD(params, preserve_colors), "preserve colours", .initial = {MT_NORM_LUMINANCE},
     .choices = mt_norm_choices},
    {MT_FIELD(params, levels), "black, grey and white of each channel", .range = {0, 1},
     .flags = MT_PARAM_UNCHECKED},
    {0},
};

typedef struct {
    rgblevels_args args;
    gboolean by_norm;
} data;

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    for (int i = 0; i < 9; i++)
        ((params *)block)->levels[i] = (float)(i % 3) / 2;
    return TRUE;
}

/* The power is 1 with the grey half way, and 10 with the grey at the white. */
static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    float black[3], gain[3], power[3];
    for (int c = 0; c < 3; c++) {
        const float *levels = &p->levels[p->autoscale == LINKED ? 0 : 3 * c];
        if (!(levels[0] < levels[2]))
            return mt_fail(error, MT_ERROR_INPUT, "the black %g is not below the white %g",
                           levels[0], levels[2]);
        black[c] = levels[0];
        gain[c] = 1 / (levels[2] - levels[0]);
        power[c] = powf(10, 2 * (levels[1] - levels[0]) * gain[c] - 1);
    }
    *(data *)piece->data = (data){{mt_rgb_from(black), mt_rgb_from(gain), mt_rgb_from(power),
                                   mt_norm_new(p->preserve_colors, mt_signal_to_xyz(&piece->in))},
                                  p->autoscale == LINKED && p->preserve_colors != MT_NORM_NONE};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (d->by_norm)
        MT_RUN(target, tile, rgblevels_by_norm, &d->args, tile->out, tile->out);
    else
        MT_RUN(target, tile, rgblevels_each, &d->args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"rgblevels", "RGB levels",
     "Sets the black, middle and white points, together or by channel. Whatever lies below the "
     "black point is lost.",
     1, sizeof(params), fields},
    .program = "rgblevels.cl",
    .data_size = sizeof(data),
    .init_params = init_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
