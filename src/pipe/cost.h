/* What nodes cost. Nobody counts that by hand: a tile is rehearsed on a stand-in for a device,
 * which computes nothing but adds up the scratch and the pixels of each launch. A module's
 * descriptor gives the measured time for a pixel of each of its passes. */
#pragma once

#include "pipe/tiling.h"
#include "pipe/worker.h"

/* What a node launches for a rectangle of output, as an array of mt_pass_count. */
GArray *mt_count_passes(const mt_node *node, mt_rect out);
/* Sets a node's `cost`: once it is in a chain, and again after its analysis. */
void mt_node_count_cost(mt_node *node);
void mt_pipe_count_costs(mt_pipe *pipe);
/* Runs a tile of each node on a stand-in, as a device would. */
void mt_pipe_rehearse(const mt_pipe *pipe, mt_device *stand_in);

/* In nanoseconds of one core: the most that one of a node's launches may take, and that a pixel
 * takes in the whole node. */
double mt_estimate_launch(const mt_node *node, const mt_pass_count *count);
double mt_node_work(const mt_node *node);

/* In bytes, for a tile with this input. */
double mt_scratch_size(const mt_node *node, mt_rect in, gboolean on_cpu);
/* In nanoseconds of one core, for a node that overwrites its whole input. */
double mt_estimate_in_place(const mt_node *node);

typedef struct {
    double work;    /* in nanoseconds of one core */
    double peak;    /* bytes in use at once */
    double largest; /* bytes in one image between two nodes */
} mt_tile_cost;

/* Of one tile of a pass, with all the nodes that it is pulled through. */
mt_tile_cost mt_estimate_tile(const mt_pipe *pipe, const mt_pass *pass, mt_rect tile,
                              gboolean on_cpu);
/* The scratch of a survey that a module has asked for, in planes of a tile's input. */
double mt_survey_scratch(const mt_pass *pass);
