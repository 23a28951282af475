/* Inpaint opposed; kernels/highlights.h explains it. */
#pragma once

#include "kernels/highlights.h"
#include "metol/iop.h"

/* Sets args->chroma. The piece's data must begin with `args`. */
gboolean opposed_measure_chroma(mt_piece *piece, highlights_args *args, GError **error);
void opposed_process(mt_io io, const highlights_args *args);
