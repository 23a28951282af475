/* Choosing where the chain is cut and the picture held. Like the size of tiles, it changes speed
 * and memory, never the picture. */
#pragma once

#include "pipe/tiling.h"

/* Sets each node's `holds_input` and `overwrites`, for the least time until the pass `last` is
 * done. Fails, with the amount needed, if no plan meets the memory budget. */
gboolean mt_plan_holding(mt_pipe *pipe, const mt_pass *last, GError **error);
