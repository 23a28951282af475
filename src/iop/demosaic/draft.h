/* The fast path for small pictures. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/pass.h"
#include "metol/types.h"

/* By how much a draft is smaller than its mosaic. */
static inline int draft_factor(const mt_cfa *cfa)
{
    return cfa->period == 2 ? 2 : 3;
}

mt_rect draft_input(const mt_cfa *cfa, mt_rect out);
void draft_run(mt_tile *tile, mt_target target);
