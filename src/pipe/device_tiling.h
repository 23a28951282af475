/* Choosing the size of tiles for an OpenCL device. */
#pragma once

#include "pipe/tiling.h"

/* FALSE if no tiles fit the device and the budget without much repeated work. The nodes before the
 * pass must be analysed. */
gboolean mt_choose_device_tiling(const mt_pipe *pipe, const mt_pass *pass, const mt_device *device,
                                 mt_tiling *tiling);
