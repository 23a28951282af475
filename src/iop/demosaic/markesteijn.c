#include "kernels/markesteijn.h"
#include "stage.h"

/* How far the choice reads, and each pass before it, in cells. */
enum {
    CHOICE_COLUMNS = 3,
    CHOICE_ROWS = 2,
    PASS = 3,
};

#define HALO(choice, passes) (3 * ((choice) + PASS * (passes)) + 2)

typedef struct {
    const demosaic_job *job;
    xtrans_args args;
    mt_rect cells; /* those that hold the output */
    mt_image mosaic, versions;
    int sets;
} work;

/* The cells that the choice reads, and as many more to each side. */
static mt_rect cells_and(const work *w, int more)
{
    return mt_rect_grow(w->cells, CHOICE_COLUMNS + more, CHOICE_ROWS + more);
}

static mt_rect rows_of(const work *w, mt_rect cells)
{
    return (mt_rect){cells.x, w->args.y + 3 * cells.y - 1, cells.width, 3 * cells.height};
}

static mt_image set_of(const work *w, int set)
{
    return mt_image_planes(w->versions, set * MARK_SET_PLANES, MARK_SET_PLANES);
}

static work begin(const demosaic_job *job, int passes)
{
    work w = {job, xtrans_args_for(&job->tile->piece->in.cfa), .sets = MIN(passes, 2)};
    const mt_rect out = job->out.rect;
    const int x = xtrans_cell(out.x - w.args.x), y = xtrans_cell(out.y - w.args.y);
    w.cells = (mt_rect){x, y, xtrans_cell(out.x + out.width - 1 - w.args.x) - x + 1,
                        xtrans_cell(out.y + out.height - 1 - w.args.y) - y + 1};
    const mt_rect all = rows_of(&w, cells_and(&w, PASS * passes));
    w.mosaic = mt_tile_scratch_with_spare(job->tile, all, 3);
    w.versions = mt_tile_scratch_with_spare(job->tile, all, w.sets * MARK_SET_PLANES);
    DEMOSAIC_STEP(job, mark_split, all, ((mt_io){job->mosaic, .aux = w.mosaic}), &w.args);
    return w;
}

static void interpolate(const work *w, int pass, int passes)
{
    const int more = PASS * (passes - 1 - pass);
    const mt_io io = {set_of(w, pass > 1), set_of(w, pass > 0), w->mosaic};
    if (pass == 0)
        DEMOSAIC_INNER_STEP(w->job, mark_greens, cells_and(w, more + 2), io, &w->args);
    else
        DEMOSAIC_INNER_STEP(w->job, mark_refine_greens, cells_and(w, more + 2), io, &w->args);
    DEMOSAIC_INNER_STEP(w->job, mark_at_solitary_green, cells_and(w, more + 1), io, &w->args);
    DEMOSAIC_INNER_STEP(w->job, mark_opposites, cells_and(w, more + 1), io, &w->args);
    if (passes == 1)
        DEMOSAIC_INNER_STEP(w->job, mark_straight_corners, cells_and(w, more), io, &w->args);
    else
        DEMOSAIC_INNER_STEP(w->job, mark_all_corners, cells_and(w, more), io, &w->args);
}

static void measure_bends(const work *w, mt_rect area)
{
    for (int version = 0; version < 4 * w->sets; version++) {
        const mt_io io = {
            .out = mt_image_planes(w->versions, version * MARK_VERSION_PLANES, MARK_VERSION_PLANES),
            .aux = w->mosaic};
        const mark_offset direction = mark_direction(version & 3);
        const xtrans_args args = {w->args.x, w->args.y, direction.x, direction.y};
        DEMOSAIC_INNER_STEP(w->job, mark_to_ypbpr, cells_and(w, 0), io, &args);
        DEMOSAIC_INNER_STEP(w->job, mark_bend, area, io, &args);
    }
}

/* Three planes for each set. The mosaic is spent by now, and its planes take the least bend. */
static mt_image count_smooth_pixels(const work *w, mt_rect area)
{
    const mt_image counts = mt_tile_scratch_with_spare(w->job->tile, area, 3 * w->sets);
    for (int set = 0; set < w->sets; set++)
        DEMOSAIC_INNER_STEP(w->job, mark_least_bend, area,
                            ((mt_io){set_of(w, set), .aux = w->mosaic}),
                            &(float){set == 0 ? INFINITY : 0});
    for (int set = 0; set < w->sets; set++) {
        const mt_io io = {set_of(w, set), mt_image_planes(counts, 3 * set, 3), w->mosaic};
        DEMOSAIC_INNER_STEP(w->job, mark_count_smooth, area, io, &w->args);
    }
    return counts;
}

/* Returns the plane of mark_share_across(), if it is wanted. */
static mt_image choose(const work *w, gboolean wants_directions)
{
    const mt_image out = w->job->out;
    const mt_rect area = {w->cells.x, out.rect.y, w->cells.width, out.rect.height};
    const mt_rect pixels = {w->args.x + 3 * area.x - 1, area.y, 3 * (area.width + 7), area.height};
    measure_bends(w, mt_rect_grow(area, 2, 3));
    const mt_io io = {w->versions, mt_tile_scratch(w->job->tile, pixels, 3),
                      count_smooth_pixels(w, mt_rect_grow(area, 1, 2))};
    if (w->sets == 1)
        DEMOSAIC_INNER_STEP(w->job, mark_choose_of_four, area, io, &w->args);
    else
        DEMOSAIC_INNER_STEP(w->job, mark_choose_of_eight, area, io, &w->args);
    DEMOSAIC_STEP(w->job, mark_deliver, out.rect, ((mt_io){io.out, out}), &w->args);
    if (wants_directions)
        DEMOSAIC_INNER_STEP(w->job, mark_share_across, area, io, &w->args);
    return io.out;
}

static void run(const demosaic_job *job, int passes)
{
    const work w = begin(job, passes);
    for (int pass = 0; pass < passes; pass++)
        interpolate(&w, pass, passes);
    choose(&w, FALSE);
}

mt_image markesteijn_with_directions(const demosaic_job *job)
{
    const work w = begin(job, 1);
    interpolate(&w, 0, 1);
    DEMOSAIC_INNER_STEP(job, mark_diagonal_corners, cells_and(&w, 0),
                        ((mt_io){.out = set_of(&w, 0)}), &w.args);
    return choose(&w, TRUE);
}

static void run_once(const demosaic_job *job)
{
    run(job, 1);
}

static void run_thrice(const demosaic_job *job)
{
    run(job, 3);
}

const demosaic_stage markesteijn = {.run = run_once,
                                    .program = "kernels/markesteijn.cl",
                                    .halo_x = HALO(CHOICE_COLUMNS, 1),
                                    .halo_y = HALO(CHOICE_ROWS, 1)};
const demosaic_stage markesteijn_3 = {.run = run_thrice,
                                      .program = "kernels/markesteijn.cl",
                                      .halo_x = HALO(CHOICE_COLUMNS, 3),
                                      .halo_y = HALO(CHOICE_ROWS, 3)};
