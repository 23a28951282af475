/* Between interleaved pixels in the host's memory and a worker's planes. */
#pragma once

#include "pipe/worker.h"

/* Fills image.rect. Integers keep their values: the modules know what they mean. */
void mt_worker_load(mt_worker *worker, const mt_pixels *from, mt_image image);
/* Stores image.rect. For integer types, 0 to 1 becomes their whole range. */
void mt_worker_store(mt_worker *worker, mt_image image, const mt_pixels *to);
/* The same for planes of floats. Every bit is kept, so that holding a stage changes nothing. */
void mt_worker_load_planes(mt_worker *worker, mt_image from, mt_image image);
void mt_worker_store_planes(mt_worker *worker, mt_image image, mt_image to);
