/* DNG corrections: the levels and opcodes of a DNG that darktable passes over. Those that the file
 * has for the demosaiced picture are applied to the mosaic's sites, by their colours. */
#include "kernels/dngcorrect.h"
#include "common/error.h"
#include "imageio/dng_corrections.h"

typedef struct {
    gboolean levels, opcodes;
} params;

static const mt_param fields[] = {
    {MT_FIELD(params, levels), "uneven black and white levels", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, opcodes), "shading and curves", .initial = {TRUE}, .flags = MT_PARAM_SWITCH},
    {0},
};

typedef struct {
    dngcorrect_args args;
    mt_image table;
} pass;

typedef struct {
    pass *passes;
    int count;
} data;

static mt_image table_of(mt_piece *piece, const mt_dng_correction *c)
{
    const mt_image table = mt_piece_table(piece, (mt_rect){0, 0, c->columns, c->rows}, c->depth);
    const float *value = c->table;
    for (int y = 0; y < c->rows; y++)
        for (int x = 0; x < c->columns; x++)
            for (int plane = 0; plane < c->depth; plane++)
                mt_set(table, plane, x, y, *value++);
    return table;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    const mt_dng *dng = piece->photo->dng;
    data *d = piece->data;
    if (dng && dng->unsupported && p->opcodes)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "the DNG asks for %s, which Metol lacks",
                       dng->unsupported);

    mt_point centres[] = {{0.5, 0.5}, {1.5, 1.5}};
    mt_piece_trace(piece, NULL, centres, G_N_ELEMENTS(centres));
    dngcorrect_args args = {
        .cfa = piece->in.cfa,
        .first = {(float)centres[0].x, (float)centres[0].y},
        .step = {(float)(centres[1].x - centres[0].x), (float)(centres[1].y - centres[0].y)},
    };
    const guint count = dng ? dng->corrections->len : 0;
    d->passes = mt_piece_own(piece, g_new(pass, count + 1), g_free);
    for (guint i = 0; i < count; i++) {
        const mt_dng_correction *c = &g_array_index(dng->corrections, mt_dng_correction, i);
        args.rule = c->rule;
        if (c->is_level ? p->levels : p->opcodes)
            d->passes[d->count++] = (pass){.args = args, .table = table_of(piece, c)};
    }
    if (!d->count)
        piece->footprint = MT_FOOTPRINT_NONE;
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    for (const pass *next = d->passes; next < d->passes + d->count; next++) {
        const mt_io io = mt_tile_io(tile, mt_tile_table(tile, next->table));
        MT_STEP_ON(target, tile, dngcorrect, io.out.rect, io, &next->args);
    }
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"dngcorrect", "DNG corrections",
     "Applies the shading maps, curves and uneven levels that a DNG asks for and darktable passes "
     "over. A new edit has it if the file needs it.",
     1, sizeof(params), fields},
    .follows = "rawprepare",
    .program = "dngcorrect.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
