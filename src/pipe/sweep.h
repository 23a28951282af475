/* The scheduler: a pass's tiles, shared among threads or given to the device. */
#pragma once

#include "pipe/plan.h"

/* Fills `pixels` with the pass of an action. */
gboolean mt_sweep_into(mt_pipe *pipe, const mt_action *action, const mt_pixels *pixels,
                       GError **error);
/* The same for planes. With `discards_held`, the rows that the pipe holds are freed as soon as no
 * further tile reads them. */
gboolean mt_sweep_into_planes(mt_pipe *pipe, const mt_action *action, mt_image planes,
                              gboolean discards_held, GError **error);
/* Runs a node over its whole input, on the CPU. */
gboolean mt_sweep_in_place(const mt_node *node, mt_image planes, GError **error);
/* Of the rows that the stream has not yet taken. */
mt_pass mt_streaming_pass(const mt_pipe *pipe, const mt_stream *stream);
/* Hands the stream one band of the picture while the next is being computed. */
gboolean mt_sweep_bands(mt_pipe *pipe, const mt_action *action, mt_stream *stream, GError **error);
