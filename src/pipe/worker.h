/* A worker takes tiles through the chain: one CPU thread, or one OpenCL device. It hides which,
 * so that there is one scheduler. Its first error sticks, and makes all further work a no-op. */
#pragma once

#include <setjmp.h>

#include "metol/analysis.h"
#include "pipe/pipe.h"

typedef struct mt_fusion mt_fusion;

typedef struct {
    const mt_iop *iop;
    const char *pass;
    double pixels;
} mt_pass_count;

struct mt_worker {
    const mt_pipe *pipe;
    mt_device *device; /* NULL on the CPU */
    GError *error;
    /* On the CPU, where it jumps with its error if there is no memory for a tile. A hook cannot be
     * told, since it writes to its scratch at once. */
    jmp_buf escape;
    mt_block_pool *blocks; /* on the CPU */
    GArray *scratch;       /* of mt_image: what the running hook has taken */
    gint64 *nanoseconds;   /* for each node, if times are wanted */

    /* The survey under way. On a device the tallies lie in `device_tallies`. */
    mt_tally *tallies;
    int bins;
    cl_mem device_tallies;

    char *host_program;
    GHashTable *programs; /* where a tile's program was looked for -> where it is */
    mt_mirrors *mirrors;  /* on a device the pipe's, and on a stand-in its own */

    GArray *counts; /* of mt_pass_count; if it is set, each launch of a module adds one */

    mt_fusion *fusion; /* during a run of point modules; see fusion.h */
};

mt_worker *mt_worker_new(const mt_pipe *pipe, mt_device *device);
void mt_worker_free(mt_worker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_worker, mt_worker_free)
void mt_worker_reset_times(mt_worker *worker);

mt_image mt_worker_take(mt_worker *worker, mt_rect rect, int planes);
void mt_worker_give_back(mt_worker *worker, mt_image image);

/* A pooled buffer with a copy of `size` bytes, or NULL. */
cl_mem mt_worker_upload(mt_worker *worker, void *data, gsize size);

/* Calls a node's hook for the worker's kind. */
typedef void (*mt_hook)(mt_tile *tile);
void mt_worker_call(mt_worker *worker, const mt_node *callee, mt_hook on_cpu, mt_hook on_device,
                    mt_image in, mt_image out);

/* The worker that is running a hook. */
mt_worker *mt_tile_worker(mt_tile *tile);

/* Bracket a survey. The second adds what this worker counted to `totals`. */
void mt_worker_begin_tallies(mt_worker *worker, int bins);
void mt_worker_end_tallies(mt_worker *worker, mt_tally *totals);
