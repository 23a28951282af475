/* Built-in nodes that change a signal's range or its number of planes. Each is appended only if
 * the pipe needs it. */
#pragma once

#include "pipe/pipe.h"

/* Scales an ordinary picture's whole numbers to 0..1. */
void mt_pipe_normalise(mt_pipe *pipe);
/* From grey to RGB, or back. A mosaic stays as it is. */
void mt_pipe_set_planes(mt_pipe *pipe, int planes);
