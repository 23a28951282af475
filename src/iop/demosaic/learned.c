/* The method `learned`; kernels/learned.h explains it. */
#include "kernels/xtrans.h"
#include "network.h"
#include "stage.h"

#define STEP_FOR_SIDE(job, step, area, io, cells)          \
    do {                                                   \
        if ((cells)->side == 2)                            \
            DEMOSAIC_STEP(job, step##_2, area, io, cells); \
        else                                               \
            DEMOSAIC_STEP(job, step##_3, area, io, cells); \
    } while (0)

enum {
    STATE_PLANES = LEARNED_CHANNELS / 2
};

static learned_cells cells_of(const mt_cfa *cfa)
{
    if (cfa->period == 6) {
        const xtrans_args centre = xtrans_args_for(cfa);
        return (learned_cells){centre.x - 1, centre.y - 1, .side = 3};
    }
    int red = 0;
    while (red < 3 && mt_cfa_colour(cfa, red % 2, red / 2) != 0)
        red++;
    return (learned_cells){red % 2, red / 2, .side = 2};
}

static int cell_at(int offset, int side)
{
    return side == 2 ? offset >> 1 : xtrans_cell(offset - 1);
}

static mt_rect cells_over(const learned_cells *grid, mt_rect pixels)
{
    const int left = pixels.x - grid->x, top = pixels.y - grid->y, side = grid->side;
    const int x = cell_at(left, side), y = cell_at(top, side);
    return (mt_rect){x, y, cell_at(left + pixels.width - 1, side) - x + 1,
                     cell_at(top + pixels.height - 1, side) - y + 1};
}

static void describe(const demosaic_job *job, const learned_cells *grid, mt_image measures,
                     mt_image features)
{
    const mt_rect cells = features.rect, around = mt_rect_grow(cells, 1, 1);
    const mt_rect rows = {around.x, grid->side * around.y, around.width,
                          grid->side * around.height};
    const mt_image split = mt_tile_scratch_with_spare(job->tile, rows, grid->side);
    const mt_image last = mt_image_planes(features, features.layout.planes - 2, 2);
    /* What runs over into the start of the next row is written again with that. */
    const mt_rect rounded = mt_rect_rounded(job->target, cells);
    STEP_FOR_SIDE(job, learned_split, rows, ((mt_io){job->mosaic, split}), grid);
    STEP_FOR_SIDE(job, learned_measure, rounded, ((mt_io){split, measures, last}), grid);
    STEP_FOR_SIDE(job, learned_details, rounded, ((mt_io){split, features, measures}), grid);
    mt_tile_release(job->tile, split);
}

/* `last_input` has room for the gated filters, and then the features. Returns the outputs for the
 * cells that are far enough inside. */
static mt_image infer(const demosaic_job *job, mt_image last_input, mt_image features)
{
    const network *net = job->stage->table;
    mt_rect cells = features.rect;
    mt_image state = network_scratch(job->tile, cells, STATE_PLANES);
    mt_image other = network_scratch(job->tile, cells, STATE_PLANES);
    for (int layer = FIRST_LAYER; layer <= GATES; layer++) {
        cells = mt_rect_grow(cells, -net->layers[layer].dx, -net->layers[layer].dy);
        const mt_image next = mt_image_crop(other, cells);
        network_run_layer(net, layer, job->tile, job->target,
                          layer == FIRST_LAYER ? features : state, next);
        other = state;
        state = next;
    }
    other.rect = cells;
    network_run_layer(net, FILTERS, job->tile, job->target, features, other);
    const mt_rect rounded = mt_rect_rounded(job->target, cells);
    for (int plane = 0; plane < STATE_PLANES; plane++)
        DEMOSAIC_STEP(job, learned_gate, rounded, ((mt_io){state, last_input, other}), &plane);
    network_run_layer(net, LAST_LAYER, job->tile, job->target, last_input, state);
    mt_tile_release(job->tile, other);
    return state;
}

static void run(const demosaic_job *job)
{
    const mt_cfa *cfa = &job->tile->piece->in.cfa;
    const learned_cells grid = cells_of(cfa);
    const mt_rect cells = cells_over(&grid, mt_rect_grow(job->out.rect, 1, 1));
    const mt_rect seen = mt_rect_grow(cells, LEARNED_REACH, LEARNED_REACH);
    const int side = grid.side, planes = learned_feature_count(side) / 2;
    const mt_image measures = mt_tile_scratch_with_spare(job->tile, seen, LEARNED_MEASURES);
    const mt_image last_input = network_scratch(job->tile, seen, STATE_PLANES + planes);
    const mt_image features = mt_image_planes(last_input, STATE_PLANES, planes);
    describe(job, &grid, measures, features);
    const mt_image outputs = infer(job, last_input, features);
    mt_tile_release(job->tile, last_input);

    const mt_rect pixels = {grid.x + side * cells.x, grid.y + side * cells.y, side * cells.width,
                            side * cells.height};
    const mt_image found = mt_tile_scratch(job->tile, pixels, 3);
    STEP_FOR_SIDE(job, learned_assemble, cells, ((mt_io){outputs, found, measures}), &grid);
    DEMOSAIC_STEP(job, learned_deliver, job->out.rect, ((mt_io){found, job->out, job->mosaic}),
                  cfa);
}

static gboolean commit(demosaic_stage *stage, mt_piece *piece, GError **error)
{
    network *net = mt_piece_own(piece, g_new(network, 1), g_free);
    stage->table = net;
    return network_load(net, piece, cells_of(&piece->in.cfa).side, error);
}

demosaic_stage learned(const mt_cfa *cfa)
{
    const int halo = cells_of(cfa).side * (LEARNED_REACH + 2);
    return (demosaic_stage){.run = run,
                            .program = "kernels/learned.cl",
                            .halo_x = halo,
                            .halo_y = halo,
                            .commit = commit};
}
