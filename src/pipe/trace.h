/* Points, between the finished picture and an earlier stage of the chain. */
#pragma once

#include "pipe/pipe.h"

void mt_pipe_trace_to(const mt_pipe *pipe, int stage, mt_point *points, gsize count);
mt_point mt_pipe_project_from(const mt_pipe *pipe, int stage, mt_point point);
