#include "pipe/pull.h"

#include "pipe/edges.h"
#include "pipe/fusion.h"
#include "pipe/transfer.h"

/* Pixels that pass through a run of point modules together: three planes of them fit into L1. */
enum {
    STRIP_PIXELS = 1536,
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

static void run_in_place(mt_worker *worker, int from, int to, mt_image image)
{
    const mt_rect all = image.rect;
    const int rows = worker->device ? all.height : MAX(STRIP_PIXELS / all.width, 1);
    mt_fusion_begin(worker, image);
    for (int y = all.y; y < all.y + all.height; y += rows) {
        const mt_image strip =
            mt_image_crop(image, mt_rect_intersect(all, (mt_rect){all.x, y, all.width, rows}));
        for (int i = from; i < to; i++) {
            const mt_node *node = mt_pipe_node(worker->pipe, i);
            if (node->piece.footprint == MT_FOOTPRINT_POINT)
                mt_worker_call(worker, node, node->iop->process, node->iop->process_cl, strip,
                               strip);
        }
    }
    mt_fusion_end(worker);
}

/* The end of a row that fills no vector is done pixel by pixel, and each of those takes as long as
 * a vector. So it is cheaper to compute a few columns more. */
static mt_rect in_whole_vectors(mt_rect rect, const mt_signal *signal)
{
    rect.width = MIN(mt_rect_rounded(MT_ON_CPU, rect).width, signal->width);
    rect.x = MIN(rect.x, signal->width - rect.width);
    return rect;
}

mt_image mt_pull(mt_worker *worker, int stage, mt_rect rect, mt_edge edge)
{
    const mt_pipe *pipe = worker->pipe;
    const mt_signal *signal = mt_pipe_signal(pipe, stage);
    const mt_edge_args rule = mt_edge_rule(signal, edge);
    const mt_rect sources = mt_edge_sources(rect, rule);
    const mt_rect inside = worker->device ? sources : in_whole_vectors(sources, signal);
    const mt_held held = mt_cache_latest(pipe->cache);
    const int start = mt_start_of_run(pipe, held.stage, stage);

    mt_image image;
    if (stage == held.stage && worker->device) {
        image = mt_worker_take(worker, rect, signal->planes);
        mt_worker_load(worker, image, rule);
        return image;
    }
    if (start == held.stage) {
        image = mt_worker_take(worker, mt_rect_hull(rect, inside), signal->planes);
        mt_worker_load(worker, mt_image_crop(image, inside), rule);
    } else {
        const mt_node *node = mt_pipe_node(pipe, start - 1);
        const mt_image in =
            mt_pull(worker, start - 1, mt_node_input(node, inside), node->piece.edge);
        image = mt_worker_take(worker, mt_rect_hull(rect, inside), signal->planes);
        mt_worker_call(worker, node, node->iop->process, node->iop->process_cl, in,
                       mt_image_crop(image, inside));
        mt_worker_give_back(worker, in);
    }
    run_in_place(worker, start, stage, mt_image_crop(image, inside));
    image = mt_image_crop(image, rect);
    mt_continue_edges(worker, image, rule);
    return image;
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
