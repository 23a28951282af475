#include "pipe/pull.h"

#include "pipe/edges.h"
#include "pipe/fusion.h"
#include "pipe/transfer.h"

/* What passes through a run of point modules together, and fits into L1. */
enum {
    STRIP_SAMPLES = 3 * 1536,
};

static gboolean works_in_place(const mt_node *node)
{
    return node->piece.footprint == MT_FOOTPRINT_POINT ||
           node->piece.footprint == MT_FOOTPRINT_NONE;
}

int mt_start_of_run(const mt_pipe *pipe, int from, int stage)
{
    while (stage > from && works_in_place(mt_pipe_node(pipe, stage - 1)))
        stage--;
    return stage;
}

static void call(mt_worker *worker, const mt_node *node, mt_image in, mt_image out)
{
    mt_worker_call(worker, node, node->iop->process, node->iop->process_cl, in, out);
}

static mt_image pull_input(mt_worker *worker, const mt_node *node, mt_rect out)
{
    return mt_pull(worker, node->stage, mt_node_input(node, out), node->piece.edge);
}

static void use_input(mt_worker *worker, const mt_node *node, mt_image in, mt_image out)
{
    call(worker, node, in, out);
    mt_worker_give_back(worker, in);
}

static void run_in_place(mt_worker *worker, int from, int to, mt_image strip)
{
    mt_fusion_begin(worker, strip);
    for (int i = from; i < to; i++)
        if (mt_pipe_node(worker->pipe, i)->piece.footprint == MT_FOOTPRINT_POINT)
            call(worker, mt_pipe_node(worker->pipe, i), strip, strip);
    mt_fusion_end(worker);
}

/* A crop of the held stage repeats nothing if it runs a few rows at a time. */
static gboolean suits_strips(const mt_node *node, int held, mt_rect out)
{
    const mt_rect row = mt_node_input(node, mt_rect_row(out, out.y));
    return node->stage == held && node->piece.footprint == MT_FOOTPRINT_WARP &&
           row.width == out.width && row.height == 1;
}

/* The end of a row that fills no vector is done pixel by pixel, and each of those takes as long as
 * a vector. So it is cheaper to compute a few columns more. */
static mt_rect in_whole_vectors(mt_rect rect, const mt_signal *signal)
{
    rect.width = MIN(mt_rect_rounded(MT_ON_CPU, rect).width, signal->width);
    rect.x = MIN(rect.x, signal->width - rect.width);
    return rect;
}

/* A stage is a run of point modules, after a node that makes their input or after the held stage.
 */
mt_image mt_pull(mt_worker *worker, int stage, mt_rect rect, mt_edge edge)
{
    const mt_pipe *pipe = worker->pipe;
    const mt_signal *signal = mt_pipe_signal(pipe, stage);
    const mt_edge_args rule = mt_edge_rule(signal, edge);
    const int held = mt_cache_latest(pipe->cache).stage;
    if (stage == held && worker->device) {
        const mt_image image = mt_worker_take(worker, rect, signal->planes);
        mt_worker_load(worker, image, rule);
        return image;
    }
    const mt_rect sources = mt_edge_sources(rect, rule);
    const mt_rect inside = worker->device ? sources : in_whole_vectors(sources, signal);
    const int start = mt_start_of_run(pipe, held, stage);
    const mt_node *maker = start > held ? mt_pipe_node(pipe, start - 1) : NULL;
    const gboolean makes_all = maker && !suits_strips(maker, held, inside);

    const mt_image in = makes_all ? pull_input(worker, maker, inside) : MT_NO_IMAGE;
    const mt_image image = mt_worker_take(worker, mt_rect_hull(rect, inside), signal->planes);
    if (makes_all)
        use_input(worker, maker, in, mt_image_crop(image, inside));
    const int rows =
        worker->device ? inside.height : MAX(STRIP_SAMPLES / signal->planes / inside.width, 1);
    for (int y = inside.y; y < inside.y + inside.height; y += rows) {
        const mt_rect part = mt_rect_intersect(inside, (mt_rect){inside.x, y, inside.width, rows});
        const mt_image strip = mt_image_crop(image, part);
        if (!maker)
            mt_worker_load(worker, strip, rule);
        else if (!makes_all)
            use_input(worker, maker, pull_input(worker, maker, part), strip);
        run_in_place(worker, start, stage, strip);
    }
    mt_continue_edges(worker, mt_image_crop(image, rect), rule);
    return mt_image_crop(image, rect);
}

mt_rect mt_pull_source(const mt_pipe *pipe, int stage, mt_rect rect, mt_edge edge)
{
    const mt_signal *signal = mt_pipe_signal(pipe, stage);
    const mt_rect inside =
        in_whole_vectors(mt_edge_sources(rect, mt_edge_rule(signal, edge)), signal);
    const mt_held held = mt_cache_latest(pipe->cache);
    const int start = mt_start_of_run(pipe, held.stage, stage);
    if (start == held.stage)
        return inside;
    const mt_node *node = mt_pipe_node(pipe, start - 1);
    return mt_pull_source(pipe, start - 1, mt_node_input(node, inside), node->piece.edge);
}
