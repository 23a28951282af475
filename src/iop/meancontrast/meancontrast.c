/* TensorFlow's adjust_contrast: (x - mean) * factor + mean, with each channel's own mean. */
#include "metol/iop.h"

#include "costs.h"
#include "meancontrast.h"
#include "params.h"

enum {
    STRIP = MEANCONTRAST_FOLD * MEANCONTRAST_FOLD
};

typedef struct {
    meancontrast_args channels[3];
    mt_image sums; /* of each column, over strips of rows */
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    if (p->clamp && p->min > p->max) {
        g_set_error(error, MT_ERROR, MT_ERROR_USAGE, "min (%g) is above max (%g)", p->min, p->max);
        return FALSE;
    }
    for (int c = 0; c < 3; c++)
        d->channels[c] = (meancontrast_args){0, p->factor, p->clamp ? p->min : -G_MAXFLOAT,
                                             p->clamp ? p->max : G_MAXFLOAT};
    const mt_rect strips = {0, 0, piece->in.width, (piece->in.height + STRIP - 1) / STRIP};
    d->sums = mt_piece_table(piece, strips, piece->in.planes);
    return TRUE;
}

static mt_image fold(mt_tile *tile, mt_target target, mt_image in, meancontrast_fold_args args)
{
    const mt_rect rect = {in.rect.x, in.rect.y / MEANCONTRAST_FOLD, in.rect.width,
                          in.rect.height / MEANCONTRAST_FOLD};
    const mt_image out = mt_tile_scratch(tile, rect, in.layout.planes);
    for (int c = 0; c < in.layout.planes; c++) {
        const mt_io io = {mt_image_planes(in, c, 1), mt_image_planes(out, c, 1)};
        MT_RUN(target, tile, meancontrast_fold, &args, rect, io);
    }
    return out;
}

static void measure(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image once =
        fold(tile, target, tile->in, (meancontrast_fold_args){tile->piece->in.height, 0x1p32f});
    mt_tile_deposit(tile, fold(tile, target, once, (meancontrast_fold_args){G_MAXINT, G_MAXFLOAT}),
                    d->sums);
}

MT_DEFINE_HOOKS(measure_hook, measure)

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    const mt_rect strips = d->sums.rect;
    const mt_survey survey = {.process = measure_hook,
                              .process_cl = measure_hook_cl,
                              .area = {0, 0, strips.width, strips.height * STRIP},
                              .rows = STRIP};
    if (!mt_piece_survey(piece, &survey, NULL, error))
        return FALSE;
    for (int c = 0; c < piece->in.planes; c++) {
        double sum = 0;
        MT_FOR_EACH_ROW (strips, y)
            for (int x = 0; x < strips.width; x++)
                sum += mt_at(d->sums, c, x, y);
        d->channels[c].mean = (float)(sum / piece->in.width / piece->in.height);
        mt_piece_log(piece, MT_LOG_PIPE, "the mean of channel %d is %.9g", c, d->channels[c].mean);
    }
    return TRUE;
}

static void stretch(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    for (int c = 0; c < tile->piece->in.planes; c++) {
        const mt_image plane = mt_image_planes(tile->out, c, 1);
        MT_RUN(target, tile, meancontrast, &d->channels[c], plane.rect, (mt_io){plane, plane});
    }
}

MT_DEFINE_HOOKS(process, stretch)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "meancontrast.cl",
    .input = MT_INPUT_GREY_OR_RGB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
