/* The bands of a picture on their way from a device to an encoder. While the encoder takes a slice
 * of one band, the next slice comes down, and the device computes the next band. */
#pragma once

#include "pipe/worker.h"

typedef struct {
    mt_pixels pixels; /* without data */
    cl_mem buffer;
    cl_event is_packed;
} mt_device_band;

/* Takes a buffer for tiles to be packed into. */
mt_device_band mt_device_band_new(mt_worker *worker, mt_pixels pixels);
/* After the last of them. */
void mt_device_band_seal(mt_worker *worker, mt_device_band *band);
/* Hands it to the stream. A failure of the device is left in the worker, and sets no error here. */
gboolean mt_device_band_deliver(mt_worker *worker, mt_device_band *band, mt_stream *stream,
                                GError **error);
void mt_device_band_clear(mt_worker *worker, mt_device_band *band);
