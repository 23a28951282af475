#include "pipe/pull.h"

#include "pipe/edges.h"
#include "pipe/transfer.h"

/* Pixels that pass through a run of point modules together: three planes of them fit into L1. */
enum {
    STRIP_PIXELS = 1536
};

static gboolean works_in_place(const mt_node *node)
{
    return node->piece.footprint == MT_FOOTPRINT_POINT ||
           node->piece.footprint == MT_FOOTPRINT_NONE;
}

/* Where the run of in-place nodes that ends at `point` begins. */
static int start_of_run(const mt_pipe *pipe, int point)
{
    while (!mt_pipe_held(pipe, point) && works_in_place(mt_pipe_node(pipe, point - 1)))
        point--;
    return point;
}

static void run_in_place(mt_worker *worker, int from, int to, mt_image image)
{
    const mt_rect all = image.rect;
    const int rows = worker->device ? all.height : MAX(STRIP_PIXELS / all.width, 1);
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
}

mt_image mt_pull(mt_worker *worker, int point, mt_rect rect, mt_edge edge)
{
    const mt_pipe *pipe = worker->pipe;
    const mt_signal *signal = mt_pipe_signal(pipe, point);
    const mt_edge_args rule = mt_edge_rule(signal, edge);
    const mt_rect inside = mt_edge_sources(rect, rule);
    const int start = start_of_run(pipe, point);

    mt_image image;
    if (mt_pipe_held(pipe, start)) {
        image = mt_worker_take(worker, mt_rect_hull(rect, inside), signal->planes);
        mt_worker_load(worker, mt_pipe_held(pipe, start), mt_image_crop(image, inside));
    } else {
        const mt_node *node = mt_pipe_node(pipe, start - 1);
        const mt_image in =
            mt_pull(worker, start - 1, mt_node_input(node, inside), node->piece.edge);
        image = mt_worker_take(worker, mt_rect_hull(rect, inside), signal->planes);
        mt_worker_call(worker, node, node->iop->process, node->iop->process_cl, in,
                       mt_image_crop(image, inside));
        mt_worker_give_back(worker, in);
    }
    run_in_place(worker, start, point, mt_image_crop(image, inside));
    image = mt_image_crop(image, rect);
    mt_continue_edges(worker, image, rule);
    return image;
}

static double plane_size(mt_rect rect)
{
    return (double)sizeof(float) * (rect.width + 16) * rect.height;
}

mt_pull_cost mt_pull_estimate(const mt_pipe *pipe, int point, mt_rect rect)
{
    const mt_signal *signal = mt_pipe_signal(pipe, point);
    const mt_rect inside = mt_edge_sources(rect, mt_edge_rule(signal, MT_EDGE_REPEAT));
    const double size = plane_size(rect) * signal->planes;
    const int start = start_of_run(pipe, point);
    if (mt_pipe_held(pipe, start))
        return (mt_pull_cost){(double)rect.width * rect.height, size, size};

    const mt_node *node = mt_pipe_node(pipe, start - 1);
    const mt_rect in = mt_node_input(node, inside);
    const double scratch = plane_size(in) * node->piece.scratch_planes;
    const mt_pull_cost before = mt_pull_estimate(pipe, start - 1, in);
    return (mt_pull_cost){
        before.pixels + MAX((double)in.width * in.height, (double)rect.width * rect.height),
        MAX(before.peak, plane_size(in) * node->piece.in.planes + scratch + size),
        MAX(before.largest, MAX(scratch, size)),
    };
}
