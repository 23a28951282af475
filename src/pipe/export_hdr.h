/* Exporting with highlights above white. A further pipe renders them, with the tone mapper's peak
 * raised. */
#pragma once

#include "pipe/export_output.h"

/* It gives linear light in the primaries of `cicp`, or if those are 0 keeps the edit's profile.
 * `peak` is a multiple of white. */
mt_pipe *mt_pipe_new_hdr(const mt_pipe *pipe, mt_cicp cicp, double peak, GError **error);
/* As mt_output_encode() for a JPEG, and then adds the gain map. */
gboolean mt_output_encode_with_gain_map(mt_output *out, double peak, GError **error);
