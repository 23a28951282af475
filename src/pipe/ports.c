#include "pipe/ports.h"

#include "metol/device.h"
#include "pipe/worker.h"

const mt_port *mt_piece_give(mt_piece *piece, const char *name, mt_rect rect, int planes)
{
    mt_port *port = g_new(mt_port, 1);
    *port = (mt_port){name, piece, {.layout.planes = planes, .rect = rect}};
    g_ptr_array_add(mt_node_of(piece)->given, port);
    return port;
}

static mt_port *port_of(const mt_node *node, const char *name)
{
    for (guint i = 0; i < node->given->len; i++) {
        mt_port *port = node->given->pdata[i];
        if (g_str_equal(port->name, name))
            return port;
    }
    return node->inner ? port_of(node->inner, name) : NULL;
}

mt_port *mt_pipe_find_port(const mt_pipe *pipe, const char *name, const char *module, int instance)
{
    mt_port *port = NULL;
    for (int i = mt_pipe_end(pipe) - 1; i >= 0 && !port; i--) {
        const mt_node *giver = mt_node_module(mt_pipe_node(pipe, i));
        if (!module || (g_str_equal(giver->iop->info.name, module) && giver->instance == instance))
            port = port_of(mt_pipe_node(pipe, i), name);
    }
    return port;
}

const mt_port *mt_piece_take(mt_piece *piece, const char *name, const char *module, int instance)
{
    const mt_node *node = mt_node_of(piece);
    mt_port *port = mt_pipe_find_port(node->pipe, name, module, instance);
    if (port)
        g_ptr_array_add(node->taken, port);
    return port;
}

static int connect_node(const mt_node *node, int outdated)
{
    for (guint i = 0; i < node->taken->len; i++) {
        mt_port *port = node->taken->pdata[i];
        if (port->planes.data)
            continue;
        mt_node *giver = mt_node_of(port->giver),
                *in_chain = mt_pipe_node(node->pipe, giver->stage);
        if (in_chain->state == MT_NODE_ANALYSED) {
            outdated = MIN(outdated, giver->stage);
            continue;
        }
        port->planes =
            mt_piece_device_table(&giver->piece, port->planes.rect, port->planes.layout.planes);
        in_chain->piece.surveys++;
    }
    return node->inner ? connect_node(node->inner, outdated) : outdated;
}

int mt_pipe_connect_ports(mt_pipe *pipe)
{
    int outdated = mt_pipe_end(pipe);
    for (int i = 0; i < mt_pipe_end(pipe); i++)
        outdated = connect_node(mt_pipe_node(pipe, i), outdated);
    return outdated;
}

const mt_piece *mt_piece_inner(const mt_piece *piece)
{
    const mt_node *inner = mt_node_of(piece)->inner;
    return inner ? &inner->piece : NULL;
}

void mt_tile_run_inner(mt_tile *tile, mt_image in, mt_image out)
{
    const mt_node *inner = mt_node_of(tile->piece)->inner;
    mt_worker_call(mt_tile_worker(tile), inner, inner->iop->process, inner->iop->process_cl, in,
                   out);
}
