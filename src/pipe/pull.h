/* One tile, pulled through the chain. */
#pragma once

#include "pipe/worker.h"

/* The pixels at a stage of the chain, computed from the nearest held stage before it. What lies
 * past the picture is continued as `edge` says. Give the result back to the worker. */
mt_image mt_pull(mt_worker *worker, int stage, mt_rect rect, mt_edge edge);
/* The part of the held stage that this pull reads on the CPU. */
mt_rect mt_pull_source(const mt_pipe *pipe, int stage, mt_rect rect, mt_edge edge);

typedef struct {
    double work;    /* in CPU cycles, roughly */
    double peak;    /* bytes in use at once */
    double largest; /* bytes in one image between two nodes */
} mt_pull_cost;

/* What that pull would cost. */
mt_pull_cost mt_pull_estimate(const mt_pipe *pipe, int stage, mt_rect rect, gboolean on_cpu);
/* In bytes, for a tile with this input. */
double mt_scratch_size(const mt_piece *piece, mt_rect in, gboolean on_cpu);
