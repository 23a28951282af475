/* The masks of an edit's modules, as layers of an export. */
#pragma once

#include "imageio/encoder.h"
#include "pipe/pipe.h"

typedef struct mt_mask_layers mt_mask_layers;

/* Gives the writer its layers, which last until the result is freed. */
mt_mask_layers *mt_mask_layers_new(const mt_pipe *pipe, mt_writer *writer, GError **error);
void mt_mask_layers_free(mt_mask_layers *layers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_mask_layers, mt_mask_layers_free)
