/* The scheduler: a pass's tiles, shared among threads or given to the device. */
#pragma once

#include "pipe/tiling.h"

/* Each of these falls back to the CPU, with a warning, if the device fails. */

/* Fills `pixels` from a point of the chain. */
gboolean mt_sweep_into(mt_pipe *pipe, int point, const mt_pixels *pixels, GError **error);
/* If it `uses_up` the planes that the pipe holds, their memory goes as the new ones fill. */
gboolean mt_sweep_into_planes(mt_pipe *pipe, int point, mt_image planes, gboolean uses_up,
                              GError **error);
/* Runs a node over its whole input, on the CPU. */
gboolean mt_sweep_in_place(const mt_node *node, mt_image planes, GError **error);
mt_pass mt_streaming_pass(const mt_pipe *pipe, mt_sample_type type);
/* Hands `take` one band of the picture while the next is being computed. */
gboolean mt_sweep_bands(mt_pipe *pipe, mt_sample_type type, mt_band_func take, void *data,
                        GError **error);
