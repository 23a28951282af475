/* A pipe's picture on its way into an encoder. */
#pragma once

#include "imageio/encoder.h"
#include "imageio/samples.h"
#include "pipe/pipe.h"

typedef struct {
    const mt_encoder *encoder;
    mt_writer writer;
    mt_pipe *pipe;
    mt_conversion conversion;
} mt_output;

gboolean mt_output_encode(mt_output *out, GError **error);
