/* While a pass fills the next held picture, the last one gives up the rows that no tile still to
 * come will read. So the two together take little more memory than one. */
#pragma once

#include "pipe/tiling.h"

typedef struct mt_discarder mt_discarder;

/* For a pass over a whole stage, on the CPU. */
mt_discarder *mt_discarder_new(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling);
void mt_discarder_free(mt_discarder *discarder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_discarder, mt_discarder_free)

/* These bracket each tile, on any thread. Tiles are handed out in order; `top` is the first row. */
void mt_discarder_await_tile(mt_discarder *discarder, int top);
void mt_discarder_finish_tile(mt_discarder *discarder, int top);
