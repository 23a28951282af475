/* A picture's alpha. Modules never see it: it takes a pipe of its own, with only the steps that
 * move pixels, and joins the colours on the way out. */
#pragma once

#include "pipe/pipe.h"

/* Fills `pixels`, whose last channel is alpha, from `colours` and the same part of the alpha. */
gboolean mt_alpha_join(mt_pipe *pipe, const mt_pixels *colours, const mt_pixels *pixels,
                       GError **error);
