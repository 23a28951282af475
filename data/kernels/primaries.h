#pragma once

#include "image.h"

MT_INLINE mt_rgb primaries(mt_rgb p, const mt_mat3 *matrix)
{
    return mt_apply(matrix, p);
}
