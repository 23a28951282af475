/* Demosaic: the choice of stages, and their course through a tile. */
#include "metol/iop.h"

#include "costs.h"
#include "draft.h"
#include "params.h"
#include "stage.h"

enum {
    MOST_STAGES = 9
};

typedef struct {
    demosaic_params params;
    demosaic_stage stages[MOST_STAGES];
    int count;
    gboolean is_draft; /* then no stage runs */
} data;

/* An edit made for the other kind of sensor gets this one's usual method. */
static int method_for(int wanted, const mt_cfa *cfa)
{
    const gboolean is_xtrans = cfa->period == 6;
    if (!cfa->period)
        return MONOCHROME;
    if ((wanted & ~DUAL) == LEARNED || is_xtrans == ((wanted & FOR_XTRANS) != 0))
        return wanted;
    if (wanted & DUAL)
        return DUAL | (is_xtrans ? MARKESTEIJN_3 : RCD);
    return is_xtrans ? MARKESTEIJN : RCD;
}

static demosaic_stage stage_of(int method, const demosaic_params *p, const mt_cfa *cfa)
{
    switch (method & ~DUAL) {
    case RCD:
        return rcd;
    case AMAZE:
        return amaze;
    case LMMSE:
        return lmmse(p->lmmse_refine);
    case LEARNED:
        return learned(cfa);
    case VNG4:
        return vng4;
    case VNG:
        return vng;
    case MARKESTEIJN:
        return markesteijn;
    case MARKESTEIJN_3:
        return markesteijn_3;
    case FREQUENCY_DOMAIN:
        return frequency_domain_chroma();
    case MONOCHROME:
    case XTRANS_MONOCHROME:
        return monochrome;
    case PHOTOSITES:
    case XTRANS_PHOTOSITES:
        return photosites;
    default:
        return ppg(p->median_thrs > 0);
    }
}

static void add(data *d, demosaic_stage stage)
{
    d->stages[d->count++] = stage;
}

static void choose_stages(data *d, const mt_cfa *cfa)
{
    const demosaic_params *p = &d->params;
    const int method = method_for(p->demosaicing_method, cfa);
    const demosaic_stage interpolation = stage_of(method, p, cfa);
    const gboolean interpolates = interpolation.halo_x > 0;
    const int matching = cfa->period == 2 && interpolates ? p->green_eq : 0;

    if (matching & MATCH_MEANS)
        add(d, match_green_means);
    if (matching & MATCH_LOCALLY)
        add(d, match_greens_locally);
    add(d, interpolation);
    if (p->cs_enabled && (interpolates || !cfa->period))
        add(d, capture_sharpening(p));
    if (method & DUAL) {
        if (p->dual_thrs > 0)
            add(d, dual_blend);
    } else if (interpolates || cfa->period == 6) {
        for (int pass = 0; pass < p->color_smoothing; pass++)
            add(d, colour_smoothing);
    }
}

/* No other method can take four colours. */
static void choose_four_colour_stages(data *d, const mt_cfa *cfa)
{
    const demosaic_params *p = &d->params;
    const demosaic_stage wanted = stage_of(p->demosaicing_method, p, cfa);
    add(d, wanted.halo_x > 0 ? four_colours : wanted);
    for (int pass = 0; pass < p->color_smoothing; pass++)
        add(d, colour_smoothing);
}

/* What the stages from `first` on read, for a rectangle of output. */
static mt_rect input_from(const data *d, int first, mt_rect out)
{
    for (int i = first; i < d->count; i++)
        out = mt_rect_grow(out, d->stages[i].halo_x, d->stages[i].halo_y);
    return out;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    data *d = piece->data;
    d->params = *(const demosaic_params *)block;
    /* Of files without a mosaic, only a monochrome camera's has anything to do: sharpening. */
    const gboolean is_monochrome = piece->in.planes == 1 && !piece->photo->is_picture;
    if (!piece->in.cfa.period && !(is_monochrome && d->params.cs_enabled)) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    if (piece->photo->fourth.exists && piece->in.cfa.period)
        choose_four_colour_stages(d, &piece->in.cfa);
    else
        choose_stages(d, &piece->in.cfa);

    piece->out.planes = 3;
    piece->out.cfa = (mt_cfa){0};
    piece->footprint = MT_FOOTPRINT_LOCAL;
    const mt_rect reach = input_from(d, 0, (mt_rect){0});
    piece->halo = MAX(-reach.x, -reach.y);
    piece->surveys = 0;
    for (demosaic_stage *stage = d->stages; stage < d->stages + d->count; stage++) {
        piece->surveys += stage->analyse != NULL;
        if (stage->commit && !stage->commit(stage, piece, error))
            return FALSE;
    }
    return TRUE;
}

/* A draft keeps at least a third more pixels than are wanted, for the scaling to filter. */
static void coarsen(mt_piece *piece, double scale)
{
    data *d = piece->data;
    const int factor = draft_factor(&piece->in.cfa);
    const int method = method_for(d->params.demosaicing_method, &piece->in.cfa);
    const gboolean interpolates = stage_of(method, &d->params, &piece->in.cfa).halo_x > 0;
    if (!interpolates || piece->photo->fourth.exists || scale > 1.0 / (factor + 1))
        return;
    *d = (data){.is_draft = TRUE};
    piece->footprint = MT_FOOTPRINT_WARP;
    piece->surveys = 0;
    piece->out.width = (piece->in.width + factor - 1) / factor;
    piece->out.height = (piece->in.height + factor - 1) / factor;
    piece->out.scale = 1.0 / factor;
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    for (demosaic_stage *stage = d->stages; stage < d->stages + d->count; stage++)
        if (stage->analyse && !stage->analyse(stage, piece, error))
            return FALSE;
    return TRUE;
}

/* darktable starts a cropped export on the pattern's grid and does not shift back, so its picture
 * lies a pixel or two off. Crops were judged by that picture. */
static mt_rect on_grid(const mt_piece *piece, mt_rect out)
{
    const int grid = piece->in.cfa.period == 6 ? 3 : MAX(piece->in.cfa.period, 1);
    out.x -= piece->exported.x % grid;
    out.y -= piece->exported.y % grid;
    return out;
}

mt_rect demosaic_exported(const mt_piece *piece)
{
    return on_grid(piece, piece->exported);
}

static mt_rect exported_roi_in(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    return d->is_draft ? draft_input(&piece->in.cfa, out) : on_grid(piece, out);
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    return d->is_draft ? draft_input(&piece->in.cfa, out) : input_from(d, 0, on_grid(piece, out));
}

static void run_stages(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image result = mt_image_move(tile->out, on_grid(tile->piece, tile->out.rect));
    demosaic_job job = {.tile = tile, .target = target, .mosaic = tile->in, .out = tile->in};
    for (int i = 0; i < d->count; i++) {
        job.stage = &d->stages[i];
        job.in = job.out;
        job.out = i == d->count - 1 ? result
                                    : mt_tile_scratch(tile, input_from(d, i + 1, result.rect),
                                                      job.stage->gives_mosaic ? 1 : 3);
        tile->program = job.stage->program;
        job.stage->run(&job);
        if (job.stage->gives_mosaic)
            job.mosaic = job.out;
    }
}

static void run(mt_tile *tile, mt_target target)
{
    (((const data *)tile->piece->data)->is_draft ? draft_run : run_stages)(tile, target);
}

MT_DEFINE_HOOKS(process, run)

static void substitute(const mt_photo *photo, void *block)
{
    demosaic_params *p = block;
    if ((p->demosaicing_method & ~DUAL) == LEARNED)
        p->demosaicing_method += (photo->cfa.period == 6 ? MARKESTEIJN_3 : AMAZE) - LEARNED;
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "demosaic.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .coarsen = coarsen,
    .modify_roi_in = modify_roi_in,
    .exported_roi_in = exported_roi_in,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
    .substitute = substitute,
};
