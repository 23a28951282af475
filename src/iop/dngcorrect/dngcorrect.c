/* DNG corrections: the levels and opcodes of a DNG that darktable passes over. Those that the file
 * has for the demosaiced picture are applied to the mosaic's sites, by their colours. */
#include "metol/dng.h"
#include "metol/error.h"
#include "metol/iop.h"

#include "costs.h"
#include "dngcorrect.h"
#include "params.h"

/* A correction of one plane, or of one colour of a mosaic. */
typedef struct {
    dngcorrect_args args;
    int plane;
    mt_image table;
} pass;

typedef struct {
    GArray *passes;
} data;

static mt_image table_of(mt_piece *piece, const mt_dng_correction *c, int layer)
{
    const mt_image table = mt_piece_table(piece, (mt_rect){0, 0, c->columns, c->rows}, 1);
    for (gsize i = 0; i < (gsize)c->columns * c->rows; i++)
        table.data[i] = c->table[i * c->depth + layer];
    return table;
}

/* The last plane of a map also serves for all further ones. */
static void add_passes(mt_piece *piece, const mt_dng_correction *c, dngcorrect_args args)
{
    const mt_dng_rule *rule = &c->rule;
    const int end =
        MIN(rule->first_plane + rule->planes, rule->is_by_colour ? 3 : piece->in.planes);
    args.rule = *rule;
    if (rule->kind == MT_DNG_POLYNOMIAL)
        memcpy(args.terms, c->table, sizeof *c->table * c->columns);
    for (int plane = rule->first_plane; plane < end; plane++) {
        args.colour = rule->is_by_colour ? plane : -1;
        const pass next = {.args = args,
                           .plane = rule->is_by_colour ? 0 : plane,
                           .table =
                               table_of(piece, c, MIN(plane - rule->first_plane, c->depth - 1))};
        g_array_append_val(((data *)piece->data)->passes, next);
    }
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
    const dngcorrect_args args = {
        .cfa = piece->in.cfa,
        .first = {(float)centres[0].x, (float)centres[0].y},
        .step = {(float)(centres[1].x - centres[0].x), (float)(centres[1].y - centres[0].y)},
    };
    d->passes =
        mt_piece_own(piece, g_array_new(FALSE, FALSE, sizeof(pass)), (GDestroyNotify)g_array_unref);
    for (guint i = 0; dng && i < dng->corrections->len; i++) {
        const mt_dng_correction *c = &g_array_index(dng->corrections, mt_dng_correction, i);
        if (c->is_level ? p->levels : p->opcodes)
            add_passes(piece, c, args);
    }
    if (d->passes->len == 0)
        piece->footprint = MT_FOOTPRINT_NONE;
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const GArray *passes = ((const data *)tile->piece->data)->passes;
    for (guint i = 0; i < passes->len; i++) {
        const pass *next = &g_array_index(passes, pass, i);
        const mt_image plane = mt_image_planes(tile->out, next->plane, 1);
        const mt_io io = {plane, plane, mt_tile_table(tile, next->table)};
        const int kind = next->args.rule.kind;
        if (kind == MT_DNG_POLYNOMIAL)
            MT_RUN(target, tile, dngcorrect_polynomial, &next->args, plane.rect, io);
        else if (kind == MT_DNG_TABLE)
            MT_RUN(target, tile, dngcorrect_table, &next->args, plane.rect, io);
        else if (kind == MT_DNG_PATTERN)
            MT_RUN(target, tile, dngcorrect_pattern, &next->args, plane.rect, io);
        else
            MT_RUN(target, tile, dngcorrect_map, &next->args, plane.rect, io);
    }
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "dngcorrect.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
