#pragma once

#include "kernels/pass.h"

MT_INLINE mt_rgb primaries(mt_rgb p, const mt_mat3 *matrix)
{
    return mt_apply(matrix, p);
}
MT_FORMULA_PASS(primaries, mt_mat3)
