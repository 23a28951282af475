/* Between the host's memory and a worker's planes. */
#pragma once

#include "kernels/host.h"
#include "pipe/worker.h"

/* Fills image.rect from the pipe's latest held stage. The photo's integers keep their values: the
 * modules know what they mean. Only a device takes a rectangle that reaches past the picture, and
 * continues that by `rule`. */
void mt_worker_load(mt_worker *worker, mt_image image, mt_edge_args rule);
/* Stores image.rect. For integer types, 0 to 1 becomes their whole range. */
void mt_worker_store(mt_worker *worker, mt_image image, const mt_pixels *to);
/* The same for planes of floats. Every bit is kept, so that holding a stage changes nothing. */
void mt_worker_store_planes(mt_worker *worker, mt_image image, mt_image to);

static inline mt_pixels mt_plane_pixels(mt_image planes, int plane)
{
    const mt_rect r = planes.rect;
    return (mt_pixels){
        mt_sample(planes, plane, r.x, r.y),  MT_SAMPLE_FLOAT, 1, r.x, r.y, r.width, r.height,
        planes.layout.stride * sizeof(float)};
}
