/* A built-in node between modules that work in RGB and in Lab. */
#pragma once

#include "pipe/pipe.h"

/* Appends the conversion, unless the pipe already ends in that space. */
void mt_pipe_convert(mt_pipe *pipe, gboolean to_lab);
