/* Whether a pipe renders on the device, and how it leaves that for the CPU. */
#pragma once

#include "pipe/tiling.h"

/* Before a render that ends in the pass `last`: with `--device auto`, leaves it to the CPU unless
 * the GPU gains more time than starting it and compiling take. */
void mt_pipe_weigh_device(mt_pipe *pipe, const mt_pass *last);
/* Leaves the pipe's work to the CPU until its chain changes, because no plan suits the device. */
gboolean mt_pipe_leave_device(mt_pipe *pipe, GError **error);
/* Before the CPU goes on: brings down what only the device has. */
gboolean mt_pipe_vacate_device(mt_pipe *pipe, GError **error);

/* Whether a render has failed with `cause` only because its device did. */
gboolean mt_pipe_has_lost_device(const mt_pipe *pipe, const GError *cause);
/* Then all analyses are lost with it. This warns, and makes the chain again for the CPU. */
gboolean mt_pipe_restart_on_cpu(mt_pipe *pipe, GError **error);
