/* A node: a module in a pipe, or a conversion or scaling that the pipe adds. */
#pragma once

#include "metol/descriptor.h"
#include "metol/forecast.h"
#include "metol/metol.h"
#include "metol/ports.h"
#include "pipe/key.h"

/* What a node takes for a tile; see cost.h. */
typedef struct {
    double work;           /* nanoseconds for a pixel, of the mean of its input and its output */
    double scratch_planes; /* of its input's size */
    gboolean is_counted;
} mt_cost;

typedef enum {
    MT_NODE_PLAIN,     /* it has no analysis */
    MT_NODE_COMMITTED, /* its analysis is still to run */
    MT_NODE_ANALYSED,
    MT_NODE_BROKEN, /* its analysis failed or was cancelled, and may not run a second time */
} mt_node_state;

typedef struct mt_node {
    mt_piece piece; /* first, so that a piece leads to its node */
    mt_pipe *pipe;
    int stage; /* of its input */
    const mt_iop *iop;
    int instance;
    char *name;            /* for messages */
    char *program;         /* the path of its OpenCL source */
    struct mt_node *inner; /* the module that this node blends */
    GError *refusal;       /* why it could not be committed; such a node is in no chain */
    mt_node_state state;

    GArray *owned;
    GPtrArray *given, *taken; /* of mt_port */
    GArray *clones;           /* of mt_clone */
    mt_forecast forecast;
    mt_cost cost;

    /* See cache.h. */
    mt_key settings;   /* its own */
    mt_key key;        /* its settings, and those of all nodes before it */
    mt_key output_key; /* all that its output depends on */

    gint64 nanoseconds; /* of one thread or device, summed over all */
    gboolean ran_on_device;
} mt_node;

/* What a node is made from. */
typedef struct {
    const mt_iop *iop;
    const char *program;
    int instance;
    const void *params;          /* iop->info.params_size bytes */
    int mask_id;                 /* see mt_piece */
    const mt_blending *blending; /* or NULL */
    double draft_scale;          /* for coarsen(), or 0 */
} mt_node_spec;

/* A committed node for the pipe's end, which is not yet in the chain. Check its `refusal`. */
mt_node *mt_node_new(mt_pipe *pipe, const mt_node_spec *spec);
void mt_node_free(void *node);
/* Runs the analysis of a committed node. */
gboolean mt_node_analyse(mt_node *node, GError **error);

static inline mt_node *mt_node_of(const mt_piece *piece)
{
    return (mt_node *)piece;
}

/* The module that the user sees in it. */
static inline const mt_node *mt_node_module(const mt_node *node)
{
    return node->inner ? node->inner : node;
}

/* Those that it has still to take. */
static inline int mt_node_surveys(const mt_node *node)
{
    return node->state == MT_NODE_COMMITTED ? node->piece.surveys : 0;
}

static inline mt_rect mt_node_input(const mt_node *node, mt_rect out)
{
    return mt_piece_input_for(&node->piece, out);
}
