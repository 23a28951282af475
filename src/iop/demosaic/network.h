/* The layers of the method `learned`: their weights, and running one. */
#pragma once

#include "kernels/learned.h"
#include "metol/tile.h"

/* Hidden layers look around a cell, and decide how far each of a set of linear filters of its own
 * patch applies. The last layer adds those up. */
enum {
    FIRST_LAYER,
    GATES = 6, /* the layers between are the hidden ones */
    FILTERS,
    LAST_LAYER,
    LAYERS,
};

typedef struct {
    learned_layer_args layers[LAYERS];
    mt_image words;
} network;

/* Reads the weights for cells of that side. It refuses any with which a sum could pass 32 bits. */
gboolean network_load(network *net, mt_piece *piece, int side, GError **error);

/* Planes for the layers. Their rows follow each other without a gap, and there is room after the
 * last, so that the CPU can take all of them as one. */
mt_image network_scratch(mt_tile *tile, mt_rect cells, int planes);
/* Fills out.rect. Both images come from network_scratch() for the same cells. */
void network_run_layer(const network *net, int layer, mt_tile *tile, mt_target target, mt_image in,
                       mt_image out);
