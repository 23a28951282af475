/* Points, followed through the modules that move or copy pixels. */
#include "pipe/trace.h"

#include "metol/clones.h"

static void magnify(mt_point *points, gsize count, double factor)
{
    for (gsize i = 0; i < count; i++)
        points[i] = (mt_point){points[i].x * factor, points[i].y * factor};
}

static void trace_node(const mt_node *node, mt_point *points, gsize count)
{
    if (node->iop->trace && node->piece.footprint != MT_FOOTPRINT_NONE)
        node->iop->trace(&node->piece, points, count);
    else if (node->iop->coarsen)
        magnify(points, count, node->piece.in.scale / node->piece.out.scale);
}

/* From one stage of the chain back to an earlier one. */
static void trace(const mt_pipe *pipe, int from, int to, mt_point *points, gsize count)
{
    for (int i = from - 1; i >= to; i--)
        trace_node(mt_node_module(mt_pipe_node(pipe, i)), points, count);
}

/* Newton's method, so that a module need only state the direction in which it samples. */
static mt_point project(const mt_pipe *pipe, int origin, int stage, mt_point goal)
{
    enum {
        MOST_ITERATIONS = 20
    };
    const mt_signal *signal = mt_pipe_signal(pipe, stage);
    mt_point at = {signal->width / 2.0, signal->height / 2.0};
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        mt_point p[] = {at, {at.x + 1, at.y}, {at.x, at.y + 1}};
        trace(pipe, stage, origin, p, G_N_ELEMENTS(p));
        const mt_point across = {p[1].x - p[0].x, p[1].y - p[0].y};
        const mt_point down = {p[2].x - p[0].x, p[2].y - p[0].y};
        const mt_point miss = {goal.x - p[0].x, goal.y - p[0].y};
        const double area = across.x * down.y - across.y * down.x;
        const mt_point move = {(miss.x * down.y - miss.y * down.x) / area,
                               (across.x * miss.y - across.y * miss.x) / area};
        if (!isfinite(move.x + move.y))
            break;
        at = (mt_point){at.x + move.x, at.y + move.y};
        if (hypot(move.x, move.y) < 1e-3)
            break;
    }
    return at;
}

/* The mask of a module that blends lies on that module's output. */
void mt_piece_trace(const mt_piece *piece, const mt_piece *origin, mt_point *points, gsize count)
{
    const mt_node *node = mt_node_of(piece), *first = mt_node_of(origin);
    if (node->inner)
        trace_node(node->inner, points, count);
    trace(node->pipe, node->stage, first ? first->stage + (first->inner != NULL) : 0, points,
          count);
}

void mt_piece_add_clone(mt_piece *piece, mt_clone clone)
{
    clone.piece = piece;
    g_array_append_val(mt_node_of(piece)->clones, clone);
}

GArray *mt_piece_list_clones(const mt_piece *piece, const mt_piece *origin)
{
    const mt_node *last = mt_node_of(piece);
    GArray *all = g_array_new(FALSE, FALSE, sizeof(mt_clone));
    for (int i = mt_node_of(origin)->stage + 1; i <= last->stage; i++) {
        const mt_node *node = mt_node_module(i < last->stage ? mt_pipe_node(last->pipe, i) : last);
        g_array_append_vals(all, node->clones->data, node->clones->len);
    }
    return all;
}

mt_point mt_piece_project(const mt_piece *piece, mt_point on_sensor)
{
    const mt_node *node = mt_node_of(piece);
    return project(node->pipe, 0, node->stage, on_sensor);
}

mt_point mt_pipe_to_sensor(const mt_pipe *pipe, mt_point in_picture)
{
    trace(pipe, mt_pipe_end(pipe), 0, &in_picture, 1);
    return (mt_point){in_picture.x / pipe->source.width, in_picture.y / pipe->source.height};
}

mt_point mt_pipe_from_sensor(const mt_pipe *pipe, mt_point share)
{
    return project(pipe, 0, mt_pipe_end(pipe),
                   (mt_point){share.x * pipe->source.width, share.y * pipe->source.height});
}

void mt_pipe_trace_to(const mt_pipe *pipe, int stage, mt_point *points, gsize count)
{
    trace(pipe, mt_pipe_end(pipe), stage, points, count);
}

mt_point mt_pipe_project_from(const mt_pipe *pipe, int stage, mt_point point)
{
    return project(pipe, stage, mt_pipe_end(pipe), point);
}
