/* The input that darktable takes for a part of the retouched picture; see mt_piece.exported. */
#pragma once

#include "spot.h"

mt_rect spots_exported(const spot *spots, guint count, double scale, mt_rect out);
