/* A device's side of transfer.h. */
#pragma once

#include "pipe/transfer.h"

void mt_device_load_tile(mt_worker *worker, mt_image image, mt_edge_args rule);
void mt_device_store_tile(mt_worker *worker, mt_image image, const mt_pixels *to);
/* The first half of that: into a buffer that holds all of `pixels`, without gaps. */
void mt_device_pack_tile(mt_worker *worker, mt_image image, cl_mem buffer, const mt_pixels *pixels);
/* Unless it `keeps_bits`, what is not finite is made so. */
void mt_device_store_planes(mt_worker *worker, mt_image image, mt_image to, gboolean keeps_bits);

/* Whether planes of this many bytes may stay on the pipe's device, and leave room for its tiles. */
gboolean mt_device_can_keep(const mt_pipe *pipe, double size);

static inline mt_host_rows mt_host_planes(mt_image planes)
{
    return mt_host_bytes(planes.data, sizeof(float) * planes.layout.plane * planes.layout.planes);
}
