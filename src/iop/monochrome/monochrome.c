/* Monochrome. The filter's transmission is smoothed, or it would turn colour noise into grain. */
#include "metol/filters/bilateral.h"
#include "metol/iop.h"

#include "monochrome.h"

typedef struct {
    float a, b, size, highlights;
} params;

static const mt_param fields[] = {
    {MT_FIELD(params, a), "filter: green to magenta", .range = {-256, 256}, .slider = {-128, 128}},
    {MT_FIELD(params, b), "filter: blue to yellow", .range = {-256, 256}, .slider = {-128, 128}},
    {MT_FIELD(params, size), "filter width", NULL, {2}, {0.01, 10}, {0.5, 3}},
    {MT_FIELD(params, highlights), "spare the highlights", .range = {0, 1}},
    {0},
};

static const mt_legacy_step legacy_params[] = {{1, offsetof(params, highlights)}, {0}};

typedef struct {
    monochrome_args args;
    mt_bilateral smoothing;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    *(data *)piece->data =
        (data){{p->a, p->b, 2 * mt_square(128 * p->size), p->highlights},
               mt_bilateral_commit(piece, 20 * (float)MIN(piece->in.scale, 1), 250, -1)};
    piece->scratch_planes += 1;
    return TRUE;
}

static mt_image transmission(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = {tile->in, mt_tile_scratch(tile, mt_tile_picture(tile).rect, 1)};
    MT_RUN(target, tile, monochrome_transmission, &d->args, io.out.rect, io);
    return io.out;
}

static void gather_grid(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_bilateral_gather(tile, target, &d->smoothing, transmission(tile, target));
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image plane = transmission(tile, target);
    const mt_io io = mt_tile_io(tile, mt_image_crop(plane, tile->out.rect));
    mt_bilateral_run(tile, target, &d->smoothing, plane, io.aux);
    MT_RUN(target, tile, monochrome_filter, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(gather, gather_grid)
MT_DEFINE_HOOKS(process, run)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    return mt_bilateral_analyse(piece, &d->smoothing, gather, gather_cl, error);
}

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"monochrome", "monochrome",
     "Converts to black and white, as if through a coloured filter. Colours near the filter's "
     "stay light, and the others darken.",
     2, sizeof(params), fields},
    .program = "monochrome.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
};
