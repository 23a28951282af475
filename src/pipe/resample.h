/* Changing the picture's size: two built-in nodes, one for each axis. */
#pragma once

#include "pipe/pipe.h"

int mt_scaled_size(int size, double scale);
gboolean mt_pipe_append_scaling(mt_pipe *pipe, double scale, GError **error);
/* Stretches a sensor's oblong pixels. The result counts as the picture's full size. */
gboolean mt_pipe_append_squaring(mt_pipe *pipe, double pixel_aspect, GError **error);
