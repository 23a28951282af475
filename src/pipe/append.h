/* Adding nodes to the end of a chain. */
#pragma once

#include "pipe/pipe.h"

/* Appends the node from the cache, or else a new one, after any conversion that its module needs.
 * A module for mosaics is passed over if there is none. */
gboolean mt_pipe_append(mt_pipe *pipe, const mt_node_spec *spec, GError **error);
