#include "pipe/cost.h"

#include "pipe/edges.h"
#include "pipe/pull.h"

enum {
    REHEARSED_SIDE = 4096,       /* large, so that the figures do not depend on a tile's margins */
    SLOW_WORKING_SET = 12 << 20, /* the bytes at which cache misses have doubled a tile's time */
    SLOWEST_WORKING_SET = 64 << 20, /* and tripled it */
    CYCLES_IN_A_NANOSECOND = 4,
    ROW_START = 24, /* in pixels' worth of time: a loop's set-up and its scalar remainder */
};

/* In nanoseconds for a sample: reading or writing a tile, which every node does at least. */
#define MOVING_WORK 0.15
/* For a pixel of a pass that was not measured. */
#define TYPICAL_PASS_WORK 0.5

/* ---- Counting ---- */

static double plane_size(mt_rect rect)
{
    return (double)sizeof(float) * (rect.width + 16) * rect.height;
}

static double pixels_of(mt_rect rect)
{
    return (double)rect.width * rect.height;
}

static mt_rect middle_of(mt_rect area)
{
    const int width = MIN(area.width, REHEARSED_SIDE), height = MIN(area.height, REHEARSED_SIDE);
    return (mt_rect){area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width,
                     height};
}

/* Returns the peak of its scratch, in bytes. */
static double rehearse_on(mt_worker *worker, const mt_node *node, const mt_survey *survey,
                          mt_rect in, mt_rect out)
{
    const mt_device *stand_in = worker->device;
    const mt_piece *piece = &node->piece;
    const mt_image input = mt_worker_take(worker, in, piece->in.planes);
    mt_image output = input;
    if (survey)
        output = (mt_image){.rect = out};
    else if (piece->footprint != MT_FOOTPRINT_POINT)
        output = mt_worker_take(worker, out, piece->out.planes);
    const double tile_bytes = mt_device_get_use(stand_in).peak;
    mt_worker_call(worker, node, NULL, survey ? survey->process_cl : node->iop->process_cl, input,
                   output);
    return mt_device_get_use(stand_in).peak - tile_bytes;
}

/* The same for the CPU's passes, which it appends to `counts`. */
static double rehearse(const mt_node *node, const mt_survey *survey, mt_rect in, mt_rect out,
                       GArray *counts)
{
    g_autoptr(mt_device) stand_in = mt_device_new_stand_in(NULL);
    g_autoptr(mt_worker) worker = mt_worker_new(node->pipe, stand_in);
    worker->counts = counts;
    return rehearse_on(worker, node, survey, in, out);
}

GArray *mt_count_passes(const mt_node *node, mt_rect out)
{
    GArray *counts = g_array_new(FALSE, FALSE, sizeof(mt_pass_count));
    rehearse(node, NULL, mt_node_input(node, out), out, counts);
    return counts;
}

double mt_survey_scratch(const mt_pass *pass)
{
    const mt_rect tile = middle_of(pass->area), in = mt_pass_input(pass, tile);
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(mt_pass_count));
    return rehearse(pass->surveyor, pass->survey, in, tile, counts) / plane_size(in);
}

static double work_of(const mt_pass_count *count)
{
    for (const mt_pass_cost *cost = count->iop->costs; cost && cost->pass; cost++)
        if (g_str_equal(cost->pass, count->pass))
            return count->pixels * cost->nanoseconds;
    return count->pixels * TYPICAL_PASS_WORK;
}

/* Only a module with measured costs has promised to bear a rehearsal before its analysis. */
static gboolean can_rehearse(const mt_node *node)
{
    return !node ||
           ((node->state != MT_NODE_COMMITTED || node->iop->costs) && can_rehearse(node->inner));
}

void mt_node_count_cost(mt_node *node)
{
    const mt_piece *piece = &node->piece, *module = &mt_node_module(node)->piece;
    node->cost.work = module->work / CYCLES_IN_A_NANOSECOND;
    node->cost.scratch_planes = MAX(node->cost.scratch_planes, module->scratch_planes);
    if (piece->footprint == MT_FOOTPRINT_NONE || !can_rehearse(node))
        return;
    const mt_rect out = middle_of(mt_signal_frame(&piece->out)), in = mt_node_input(node, out);
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(mt_pass_count));
    const double scratch = rehearse(node, NULL, in, out, counts);
    node->cost.scratch_planes = MAX(node->cost.scratch_planes, scratch / MAX(plane_size(in), 1));
    for (guint i = 0; i < counts->len; i++)
        node->cost.work += work_of(&g_array_index(counts, mt_pass_count, i)) * 2 /
                           (pixels_of(in) + pixels_of(out));
}

void mt_pipe_count_costs(mt_pipe *pipe)
{
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        mt_node *node = mt_pipe_node(pipe, i);
        if (!node->cost.is_counted)
            mt_node_count_cost(node);
        node->cost.is_counted = TRUE;
    }
}

void mt_pipe_rehearse(const mt_pipe *pipe, mt_device *stand_in)
{
    g_autoptr(mt_worker) worker = mt_worker_new(pipe, stand_in);
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        const mt_node *node = mt_pipe_node(pipe, i);
        const mt_rect out = middle_of(mt_signal_frame(&node->piece.out));
        if (node->piece.footprint != MT_FOOTPRINT_NONE && can_rehearse(node))
            rehearse_on(worker, node, NULL, mt_node_input(node, out), out);
    }
}

/* ---- Estimates from those counts ---- */

double mt_estimate_launch(const mt_node *node, const mt_pass_count *count)
{
    return work_of(count) + count->pixels * node->piece.work / CYCLES_IN_A_NANOSECOND;
}

/* A module that blends is counted with the node around it. */
double mt_node_work(const mt_node *node)
{
    return node->stage < mt_pipe_end(node->pipe) ? mt_pipe_node(node->pipe, node->stage)->cost.work
                                                 : 0;
}

double mt_scratch_size(const mt_node *node, mt_rect in, gboolean on_cpu)
{
    const mt_piece *piece = &node->piece;
    if (on_cpu && piece->scratch_rows)
        return plane_size((mt_rect){0, 0, in.width + piece->halo, piece->scratch_rows});
    return plane_size(in) * node->cost.scratch_planes;
}

/* Work is slower once it falls out of a core's own cache, and again out of the shared one. */
static double slowed(double work, double working_set)
{
    return work *
           (1 + MIN(working_set / SLOW_WORKING_SET, 1) + MIN(working_set / SLOWEST_WORKING_SET, 1));
}

double mt_estimate_in_place(const mt_node *node)
{
    const mt_rect all = mt_signal_frame(&node->piece.in);
    return slowed(node->cost.work * pixels_of(all), mt_scratch_size(node, all, TRUE));
}

/* It follows mt_pull(). Point modules work on a few rows at a time, whatever the tile's size. */
static double charged_pixels(mt_rect rect, gboolean on_cpu)
{
    return (double)(rect.width + (on_cpu ? ROW_START : 0)) * rect.height;
}

static mt_tile_cost estimate_pull(const mt_pipe *pipe, int from, int stage, mt_rect rect,
                                  gboolean on_cpu)
{
    const mt_signal *signal = mt_pipe_signal(pipe, stage);
    const mt_rect inside = mt_edge_sources(rect, mt_edge_rule(signal, MT_EDGE_REPEAT));
    const double size = plane_size(rect) * signal->planes, pixels = charged_pixels(inside, on_cpu);
    const int start = mt_start_of_run(pipe, from, stage);
    double work = slowed(charged_pixels(rect, on_cpu) * signal->planes * MOVING_WORK, size);
    for (int i = start; i < stage; i++)
        work += pixels * mt_pipe_node(pipe, i)->cost.work;
    if (start == from)
        return (mt_tile_cost){.work = work, .peak = size, .largest = size};

    /* A module's passes shrink from its input to its output. */
    const mt_node *node = mt_pipe_node(pipe, start - 1);
    const mt_rect in = mt_node_input(node, inside);
    const mt_tile_cost before = estimate_pull(pipe, from, start - 1, in, on_cpu);
    const double own =
        plane_size(in) * node->piece.in.planes + mt_scratch_size(node, in, on_cpu) + size;
    const double own_work = (charged_pixels(in, on_cpu) + pixels) / 2 * node->cost.work;
    return (mt_tile_cost){
        .work = before.work + work + (on_cpu ? slowed(own_work, own) : own_work),
        .peak = MAX(before.peak, own),
        .largest = MAX(before.largest, size),
    };
}

mt_tile_cost mt_estimate_tile(const mt_pipe *pipe, const mt_pass *pass, mt_rect tile,
                              gboolean on_cpu)
{
    const mt_rect rect = mt_pass_input(pass, tile);
    mt_tile_cost cost = estimate_pull(pipe, pass->from, pass->stage, rect, on_cpu);
    if (pass->survey) {
        const double scratch = plane_size(rect) * pass->survey_scratch;
        cost.peak += scratch;
        cost.work += slowed(charged_pixels(rect, on_cpu) * TYPICAL_PASS_WORK, scratch);
    }
    return cost;
}
