/* One tile, pulled through the chain. */
#pragma once

#include "pipe/worker.h"

/* The pixels at a stage of the chain, computed from the latest held stage. What lies
 * past the picture is continued as `edge` says. Give the result back to the worker. */
mt_image mt_pull(mt_worker *worker, int stage, mt_rect rect, mt_edge edge);
/* The part of the held stage that this pull reads on the CPU. */
mt_rect mt_pull_source(const mt_pipe *pipe, int stage, mt_rect rect, mt_edge edge);
/* Where the run of nodes that work in place and end at `stage` begins, but not before `from`. */
int mt_start_of_run(const mt_pipe *pipe, int from, int stage);
