/* The variables in a watermark's SVG. */
#pragma once

#include "params.h"

/* Replaces them with their values, as text and never as markup. Free with g_free(). */
char *watermark_fill_in(const mt_piece *piece, const params *p, const char *svg);
