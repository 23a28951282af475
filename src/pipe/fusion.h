/* On a device, a run of point modules shares a kernel. Their launches that write the tile in place
 * are collected, and become the links of one kernel that is written for them. Any other launch
 * comes after those before it, so no module knows of this. */
#pragma once

#include "pipe/launch.h"

/* Bracket a run on `image`. Both do nothing where fusing would not pay. */
void mt_fusion_begin(mt_worker *worker, mt_image image);
void mt_fusion_end(mt_worker *worker);

/* These three are for a worker whose `fusion` is set. */

/* Whether the launch was taken. If not, nothing is waiting any more. */
gboolean mt_fusion_take(mt_worker *worker, const mt_launch *launch);
/* Releases a buffer, once no launch that waits can need it. */
void mt_fusion_release(mt_worker *worker, cl_mem buffer);
/* Before scratch is taken, so that the run needs no more memory than its modules do. */
void mt_fusion_make_room(mt_worker *worker);
