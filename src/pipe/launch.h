/* From the passes of modules and of the host to kernels. */
#pragma once

#include "pipe/worker.h"

typedef struct {
    const char *program, *name;
    mt_rect area;
    mt_io io;
    const void *args;
    gsize args_size;
    int planes;       /* 0, or for how many there are work-items of their own */
    int across, down; /* 0, or the blocks that work-groups take in place of pixels */
    double work;      /* as in mt_kernel_launch */
} mt_launch;

/* It may wait for others to share a kernel with; see fusion.h. */
void mt_worker_launch(mt_worker *worker, const mt_launch *launch);
void mt_worker_launch_now(mt_worker *worker, const mt_launch *launch);
/* For a kernel of kernels/host.cl. `launch` names no program. */
void mt_worker_launch_own(mt_worker *worker, mt_launch launch);

/* An estimate of what a launch over `area` reads or writes of an image: all its planes, once. */
double mt_launch_bytes(mt_image image, mt_rect area);
