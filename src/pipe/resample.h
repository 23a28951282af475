/* Changing the picture's size: two built-in nodes, one for each axis. */
#pragma once

#include "pipe/pipe.h"

int mt_scaled_size(int size, double scale);
gboolean mt_pipe_append_scaling(mt_pipe *pipe, double scale, GError **error);
